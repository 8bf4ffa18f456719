using UdonSharp;
using UnityEngine;

public class Fixes : UdonSharpBehaviour
{
    VRCPlayerApi player;
//  ^^^^^^^^^^^^ CS0246
    float pace = 0.5;
    //           ^^^ CS0664

    public override void Start()
    //                   ^^^^^ CS0115
    {
        transform.Position = new Vector3(0, -1.5, 0);
        //        ^^^^^^^^ CS1061
        //                                  ^^^^ CS1503
        int whole = pace;
        //          ^^^^ CS0266
        Pace = whole;
//      ^^^^ CS0103
    }
}
