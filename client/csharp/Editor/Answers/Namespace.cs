using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>What lies directly in a namespace. Both lists are empty if there is no such namespace.</summary>
    public sealed class NamespaceContent
    {
        internal NamespaceContent(Node node)
        {
            Namespaces = node.Texts("namespaces");
            Types = node.Texts("types");
        }

        /// <summary>By their full names.</summary>
        public IReadOnlyList<string> Namespaces { get; }

        /// <summary>By their full names too.</summary>
        public IReadOnlyList<string> Types { get; }
    }
}
