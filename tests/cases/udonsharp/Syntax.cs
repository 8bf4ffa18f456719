using System;
using UdonSharp;
using UnityEngine;

public class Syntax : UdonSharpBehaviour
{
    public GameObject target;
    object thing;

    void Start()
    {
        try { Debug.Log(1); }
//      ^^^ unsupported-syntax
        catch (Exception e) { Debug.Log(e); }
        lock (thing) { }
//      ^^^^ unsupported-syntax
        target?.SetActive(true);
        //    ^ unsupported-syntax
        if (thing is string text) Debug.Log(text);
        //        ^^ unsupported-syntax
        target = thing as GameObject;
        //             ^^ unsupported-syntax
        int.TryParse("1", out _);
        //                    ^ unsupported-syntax
        var pair = (1, 2);
        //         ^^^^^^ unsupported-syntax
        int? maybe = null;
//      ^^^^ unsupported-syntax
        var grid = new int[2, 2];
        //             ^^^^^^^^^ unsupported-syntax
        var up = new Vector3 { y = 1 };
        //                   ^ unsupported-syntax
        int size = sizeof(int);
        //         ^^^^^^ unsupported-syntax
        size = +size;
        //     ^ unsupported-syntax
        size = unchecked(size * 3);
        //     ^^^^^^^^^ unsupported-syntax
        int Twice(int n) => n * 2;
        //  ^^^^^ unsupported-syntax
        Debug.Log(Twice(size));
        Debug.Log(typeof(Syntax));
        //        ^^^^^^^^^^^^^^ unsupported-use
        foreach (var part in target) { }
        //                   ^^^^^^ unsupported-syntax
        if (size < 0) throw new Exception();
        //            ^^^^^ unsupported-syntax
    }
}
