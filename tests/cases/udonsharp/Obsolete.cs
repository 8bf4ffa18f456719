using System;
using UdonSharp;

public class Obsolete : UdonSharpBehaviour
{
    void Start()
    {
        Ring();
//      ^^^^ CS0619 use Chime
        Hum();
        int tone = (int)OldTone.Low + (int)Pitch.Flat;
        //              ^^^^^^^ CS0619
        //                                       ^^^^ CS0619
    }

    [Obsolete("use Chime", true)]
    void Ring() { }

    [Obsolete("use Chime")]
    void Hum() => Ring();
}

[Obsolete("use Pitch", error: true)]
public enum OldTone { Low }

public enum Pitch { Natural, [Obsolete("use Natural", true)] Flat }
