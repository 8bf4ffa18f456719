// A behaviour that only names a type needs no file of its own.
using UdonSharp;

namespace Jukebox
{
    public enum repeat { off, all }

    public class Song : UdonSharpBehaviour
    {
        public static Song New(string title) => (Song)(object)new object[] { title };
    }

    public static class SongExtensions
    {
        public static string Title(this Song song) => (string)((object[])(object)song)[0];
        public static bool IsOn(this repeat mode) => mode != repeat.off;
    }
}
