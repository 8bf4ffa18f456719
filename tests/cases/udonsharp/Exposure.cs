using System;
using System.Collections.Generic;
using UdonSharp;
using UnityEngine;

public class Exposure : UdonSharpBehaviour
{
    Coroutine fading;
//  ^^^^^^^^^ type-not-exposed

    void Start()
    {
        var queue = new Queue<int>();
        //              ^^^^^^^^^^ not-exposed
        PlayerPrefs.SetInt("runs", 1);
        //          ^^^^^^ not-exposed
        Invoke(nameof(Start), 1);
//      ^^^^^^ not-exposed
        int[] items = { 2, 1 };
        Ledger.Record(items[0]);
//      ^^^^^^ not-exposed
        uint count = 7;
        count = count % 3u + 7u % 3u;
        //            ^ not-exposed
        Debug.Log(System.Threading.Timeout.Infinite);
        //               ^^^^^^^^^ maybe-not-exposed
        return;
        Application.Quit();
        //          ^^^^ not-exposed
    }
}
