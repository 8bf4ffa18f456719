using System.Collections.Generic;
using System.Linq;

namespace Tsuyu
{
    /// <summary>How a synchronized variable is interpolated.</summary>
    public enum SyncMode
    {
        /// <summary>Not at all.</summary>
        None,

        /// <summary>Linearly.</summary>
        Linear,

        /// <summary>Smoothly.</summary>
        Smooth,
    }

    /// <summary>Whether a type can be synchronized.</summary>
    public sealed class SyncSupport : Answer
    {
        internal SyncSupport(Node node)
            : base(node)
        {
            IsSynchronizable = node.Flag("synchronizable");
            Modes = ReadModes(node, "modes");
        }

        /// <summary>In the mode that was asked about.</summary>
        public bool IsSynchronizable { get; }

        /// <summary>All the modes in which it can.</summary>
        public IReadOnlyList<SyncMode> Modes { get; }

        internal static IReadOnlyList<SyncMode> ReadModes(Node node, string name) =>
            node.Texts(name).Select(mode => (SyncMode)Names.IndexOf(Names.SyncModes, mode)).ToArray();
    }

    /// <summary>The four externs of an array type. Indices and lengths are Int32.</summary>
    public sealed class ArrayIntrinsics
    {
        internal ArrayIntrinsics(Node node)
        {
            Constructor = node.Text("constructor");
            Getter = node.Text("getter");
            Setter = node.Text("setter");
            Length = node.Text("length");
        }

        /// <summary>Creates one.</summary>
        public string Constructor { get; }

        /// <summary>Reads an item.</summary>
        public string Getter { get; }

        /// <summary>Writes an item.</summary>
        public string Setter { get; }

        /// <summary>Gives the length.</summary>
        public string Length { get; }
    }

    /// <summary>Whether Udon has an array type.</summary>
    public sealed class ArraySupport : Answer
    {
        internal ArraySupport(Node node)
            : base(node)
        {
            CanBePublic = node.Flag("public");
            Intrinsics = node.Has("intrinsics") ? new ArrayIntrinsics(node.Child("intrinsics")) : null;
        }

        /// <summary>Whether a public field may have the type.</summary>
        public bool CanBePublic { get; }

        /// <summary>Null if Udon lacks the type.</summary>
        public ArrayIntrinsics? Intrinsics { get; }
    }
}
