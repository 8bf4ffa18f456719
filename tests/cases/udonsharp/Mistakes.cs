using System;
using UdonSharp;
using UnityEngine;

enum Secret { None }

public class Mistakes : UdonSharpBehaviour
{
    public Secret secret;
    //     ^^^^^^ CS0052
    public Accepted garden;
    //     ^^^^^^^^ CS0246
    public Miscompiled other;
    readonly int limit = 1;
    int twice = limit * 2;
    //          ^^^^^ CS0236
    int limit;
    //  ^^^^^ CS0102

    int Members(Vector3[] points)
    //  ^^^^^^^ CS0161
    {
        transform.Teleport(Vector3.zero);
        //        ^^^^^^^^ CS1061
        transform.position.y = 1;
//      ^^^^^^^^^^^^^^^^^^ CS1612
        other.Start();
        //    ^^^^^ CS0122
        other.Length(1);
        //    ^^^^^^ CS1501
        Object.Destroy(gameObject);
//      ^^^^^^ CS0104
        Debug.Log(Vector3(1, 2, 3));
        //        ^^^^^^^ CS1955
        Debug.Log(Start);
        //        ^^^^^ CS0428
        Debug.Log(nameof(Strat));
        //               ^^^^^ CS0103
        foreach (var point in points) point.x = 0;
        //                            ^^^^^ CS1654
        if (enabled) return 1;
    }

    void Start()
    {
        int count;
        if (enabled) count = 1;
        count++;
//      ^^^^^ CS0165
        byte small = 256;
        //           ^^^ CS0031
        int ratio = 1;
        ratio += 0.5f;
        //       ^^^^ CS0266
        early = 1;
//      ^^^^^ CS0841
        int early = int.MaxValue + 1;
        //                       ^ CS0220
        for (int count = 0; ; ) { break; }
        //       ^^^^^ CS0136
        var nothing = null;
        //  ^^^^^^^ CS0815
        count == 1;
//      ^^^^^^^^^^ CS0201
        switch (count)
        {
            case 1:
//          ^^^^^^^ CS0163
                count = 2;
            case 1:
            //   ^ CS0152
                continue;
//              ^^^^^^^^ CS0139
            case small:
            //   ^^^^^ CS0150
                return count;
//              ^^^^^^ CS0127
        }
    }

    static void Fill(out int value) { Debug.Log(this); }
    //          ^^^^ CS0177
    //                                          ^^^^ CS0026
}
