using System;
using System.Linq;
using UdonSharp;
using UnityEngine;

[UdonBehaviourSyncMode(BehaviourSyncMode.Manuel)]
//                                       ^^^^^^ CS0117
public class Initializers : UdonSharpBehaviour
{
    int count = 3;
    int[] squares = Enumerable.Range(0, 4).Select(n => n * n).ToArray();
    int[] nested = Enumerable.Range(0, 4).Select(n => new[] { n }.Sum(n => n)).ToArray();
    int[] misspelt = Enumerable.Range(0, 4).Select(n => m * n).ToArray();
    //                                                  ^ CS0103
    int[] early = Enumerable.Range(0, 4).Select(n => n * count).ToArray();
    //                                                   ^^^^^ CS0236
    object typed = new Func<string, bool>((string text) => text > 3);
    //                                                          ^ CS0019
    object block = new Action(delegate
    {
        for (int i = 0; i < 2; i++)
            break;
        int half = 0.5;
        //         ^^^ CS0266
        return;
    });
    Vector3 corner = new Vector3 { x = 1, y = 0.5, w = 2 };
    //                                        ^^^ CS0664
    //                                             ^ CS1061
}
