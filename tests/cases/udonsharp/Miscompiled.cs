using UdonSharp;
using UnityEngine;

public enum Rank { Low, High }

public class Miscompiled : UdonSharpBehaviour
{
    public Miscompiled next;
    Rank rank;

    void Start()
    {
        Debug.Log(rank < Rank.High);
        //             ^ miscompiled
        Debug.Log((int)rank < (int)Rank.High);
        Debug.Log(new Vector3(y: 1, x: 2, z: 3));
        //                    ^ miscompiled
        Debug.Log(new Vector3(x: 1, y: 2, z: 3));
        Fade(to: 1);
        //   ^^ miscompiled
        Fade(to: 1, from: 0);
        switch ((int)rank)
        {
            case 1 when enabled:
//          ^^^^^^^^^^^^^^^^^^^^ miscompiled
                break;
        }
    }

    void Fade(float from = 0, float to = 0) { }
    void Fade(int steps) { Fade(0f, steps); }
    public int Length() => next == null ? 1 : 1 + next.Length();

    int Factorial(int n) => n < 2 ? 1 : n * Factorial(n - 1);
    //                                      ^^^^^^^^^ recursion
    bool IsEven(int n) => n == 0 || IsOdd(n - 1);
    //                              ^^^^^ recursion
    [RecursiveMethod] bool IsOdd(int n) => n != 0 && IsEven(n - 1);

    [RecursiveMethod] void Walk(int depth) { Step(ref depth); }
    //                                       ^^^^ unsupported-use
    void Step(ref int depth) { }
}
