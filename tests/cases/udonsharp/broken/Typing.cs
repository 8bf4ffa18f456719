// A statement that is being typed does not hide the others, nor make them fail.
using UdonSharp;
using UnityEngine;

public class Typing : UdonSharpBehaviour
{
    int Start()
    {
        transform.Teleport();
        //        ^^^^^^^^ CS1061
        int count = transform.;
        //                    ^ CS1001
        Debug.Log(count);
    }
}
