using UdonSharp;
using UnityEngine;

public class Caller : UdonSharpBehaviour
{
    void Start()
    {
        Debug.Log(Tools.Outer());
        //              ^^^^^ failing-helper
        Debug.Log("a".Joined("b", "c"));
        //            ^^^^^^ miscompiled
        Tools.Name<int>();
        Tools.Name<Caller>();
        Debug.Log(Counter.Limit);
        var record = new Record();
        //               ^^^^^^ unsupported-use
    }
}
