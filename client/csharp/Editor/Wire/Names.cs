using System.IO;

namespace Tsuyu
{
    /// <summary>The protocol's words for each enum, in the order of its values.</summary>
    internal static class Names
    {
        public static readonly string[] RuleSets = Words("sobakasu csharp udonsharp");
        public static readonly string[] QueryKinds = Words("method get set new operator convert");
        public static readonly string[] MemberKinds = Words("method get set new operator event constant type");
        public static readonly string[] Passings = Words("value in out ref");
        public static readonly string[] Roles = Words("instance argument type result");
        public static readonly string[] Directions = Words("in out inout");
        public static readonly string[] ConversionKinds = Words("numeric reference boxing unboxing enum user");
        public static readonly string[] Shapes = Words("void value enum reference");
        public static readonly string[] Categories = Words("class interface struct enum");
        public static readonly string[] SyncModes = Words("none linear smooth");

        public static int IndexOf(string[] names, string name)
        {
            for (int i = 0; i < names.Length; i++)
            {
                if (names[i] == name)
                    return i;
            }
            throw new InvalidDataException($"a reply has the unknown word '{name}'");
        }

        private static string[] Words(string text) => text.Split(' ');
    }
}
