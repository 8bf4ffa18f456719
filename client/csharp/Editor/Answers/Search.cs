using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>A type, a member or a constant.</summary>
    public sealed class SearchHit
    {
        internal SearchHit(Node node)
        {
            Declaration = node.Text("declaration");
            Kind = (MemberKind)node.Choice("kind", Names.MemberKinds);
            Name = node.Text("name");
            Type = node.Text("type");
            IsExposed = node.Flag("exposed");
            Member = node.Has("owner") ? new Member(node) : null;
            Copies = node.Number("copies");
        }

        /// <summary>For people to read.</summary>
        public string Declaration { get; }

        /// <summary>What it is.</summary>
        public MemberKind Kind { get; }

        /// <summary>Its own name.</summary>
        public string Name { get; }

        /// <summary>The type that it is, or that it was found on.</summary>
        public string Type { get; }

        /// <summary>Whether Udon has it.</summary>
        public bool IsExposed { get; }

        /// <summary>Null for a type or a constant.</summary>
        public Member? Member { get; }

        /// <summary>How many more externs, on other types, it stands for.</summary>
        public int Copies { get; }

        /// <inheritdoc/>
        public override string ToString() => Declaration;
    }

    /// <summary>Some hits, best first.</summary>
    public sealed class SearchPage : Answer
    {
        internal SearchPage(Node node)
            : base(node)
        {
            Total = node.Number("total");
            Hits = node.Items("hits", item => new SearchHit(item));
        }

        /// <summary>How many there are on all pages.</summary>
        public int Total { get; }

        /// <summary>Those on this page.</summary>
        public IReadOnlyList<SearchHit> Hits { get; }
    }
}
