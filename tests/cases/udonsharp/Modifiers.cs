using UdonSharp;
using UnityEngine.Mathf;
//    ^^^^^^^^^^^^^^^^^ CS0138

abstract class Hidden : UdonSharpBehaviour { }

public enum Flags { A = 1, B = A << 1, A }
//                                     ^ CS0102

public class Modifiers : Hidden
//                       ^^^^^^ CS0060
{
    public virtual int size;
    //                 ^^^^ CS0106
    public private int count;
    //                 ^^^^^ CS0107
    const int Limit;
    //        ^^^^^ CS0145
    virtual void Run() { }
    //           ^^^ CS0621
    public abstract void Stop();
    //                   ^^^^ CS0513
    void Wait();
    //   ^^^^ CS0501
    int Twice() { int n = n * 2; return n; }
    //                    ^ CS0165
}
