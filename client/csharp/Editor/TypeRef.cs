using System;
using System.Globalization;

namespace Tsuyu
{
    /// <summary>
    /// A type in a query: a spelling, or a handle, which is shorter to send and needs no look-up. A
    /// string and a <see cref="UdonType"/> both convert to one. A handle is good for its own catalog only.
    /// </summary>
    public readonly struct TypeRef : IEquatable<TypeRef>
    {
        private readonly string? spelling;
        private readonly long handle; // if there is no spelling

        /// <param name="spelling">A type; as an argument, also <c>ref T</c>, <c>out T</c> or a C# literal.</param>
        public TypeRef(string spelling)
        {
            this.spelling = spelling ?? throw new ArgumentNullException(nameof(spelling));
            handle = 0;
        }

        internal TypeRef(long handle)
        {
            spelling = null;
            this.handle = handle;
        }

        /// <summary>By its spelling.</summary>
        public static implicit operator TypeRef(string spelling) => new(spelling);

        /// <summary>By its handle, if it has one.</summary>
        public static implicit operator TypeRef(UdonType type) => type.Reference;

        /// <summary>Whether both are the same handle, or the same spelling.</summary>
        public static bool operator ==(TypeRef left, TypeRef right) => left.Equals(right);

        /// <summary>The opposite.</summary>
        public static bool operator !=(TypeRef left, TypeRef right) => !left.Equals(right);

        /// <summary>
        /// An argument that is a constant. Its value takes part in overload resolution under the
        /// rules for C#: 255 fits a byte, and 0 an enum.
        /// </summary>
        /// <param name="value">Null, a bool, a char, a string, or a finite number that C# has literals for.</param>
        public static TypeRef Literal(object? value) => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            char => "'a'",
            string => "\"\"",
            int => Spell(value, ""),
            uint => Spell(value, "u"),
            long => Spell(value, "L"),
            ulong => Spell(value, "UL"),
            decimal => Spell(value, "m"),
            float number when number - number == 0 => Spell(value, "f"),
            double number when number - number == 0 => Spell(value, "d"),
            _ => throw new ArgumentException($"C# has no literal for this {value.GetType().Name}", nameof(value)),
        };

        /// <inheritdoc/>
        public bool Equals(TypeRef other) => spelling == other.spelling && handle == other.handle;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is TypeRef other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => spelling?.GetHashCode() ?? handle.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => spelling ?? Spell(handle, "");

        internal JsonText WriteTo(JsonText text) => spelling == null ? text.Number(handle) : text.Quoted(spelling);

        private static string Spell(object number, string suffix) =>
            Convert.ToString(number, CultureInfo.InvariantCulture) + suffix;
    }
}
