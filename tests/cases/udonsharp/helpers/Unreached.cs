using System.Collections.Generic;
using System.Linq;
using UnityEngine;

new static class Unreached
//               ^^^^^^^^^ CS0106
{
    public static int Half(float size) => size / 2;
    //                                    ^^^^^^^^ CS0266
    public static int Count(int[] items) => itmes.Length;
    //                                      ^^^^^ CS0103 did you mean 'items'
    public static void Drop(List<string> all, string[] some) => all.RemoveAll(some.Contains);
    public static string Name(GameObject thing) => thing?.name;

    static int Pick(Unseen.Thing thing) => 0;
    static int Pick(object thing) => 1;
    public static int Picked() => Pick("a");
}
