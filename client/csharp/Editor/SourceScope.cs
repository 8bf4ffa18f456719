using System;
using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>The type names that the code being compiled declares itself.</summary>
    public sealed class SourceScope
    {
        /// <summary>Type parameters of the enclosing declarations.</summary>
        public ICollection<string> TypeParameters { get; } = new List<string>();

        /// <summary>Type parameters that may pass to a generic extern unchecked.</summary>
        public ICollection<string> Forwardable { get; } = new List<string>();

        /// <summary>Structs and enums that are bound to no .NET type.</summary>
        public ICollection<string> Aggregates { get; } = new List<string>();

        /// <summary>Types that are bound to a .NET type, with its spelling.</summary>
        public IDictionary<string, string> Aliases { get; } =
            new SortedDictionary<string, string>(StringComparer.Ordinal);

        internal Fields ToFields()
        {
            var aliases = new Fields();
            foreach (KeyValuePair<string, string> alias in Aliases)
                aliases.Add(alias.Key, alias.Value);
            return new Fields()
                .Add("typeParameters", TypeParameters)
                .Add("forwardable", Forwardable)
                .Add("aggregates", Aggregates)
                .Add("aliases", aliases);
        }
    }
}
