// Variables that are named like their types.
using UdonSharp;
using UnityEngine;

namespace Jukebox
{
    public abstract class Dial : UdonSharpBehaviour
    {
        public static int Level(int steps) => steps * 2;
        public int Level() => 1;
    }

    public class Namesakes : UdonSharpBehaviour
    {
        public repeat repeat = repeat.all;
        public Dial Dial;
        int level = Dial.Level(1);
        Song Song { get; set; }

        static int Loudest() => Dial.Level(10);
        static int LevelOf(Dial Dial) => Dial.Level();

        void Start()
        {
            Song = Song.New("intro");
            if (repeat == repeat.off || repeat.IsOn())
                Debug.Log(Song.Title());
            level = Dial.Level() + Dial.Level(level) + Loudest() + LevelOf(Dial);
        }
    }
}
