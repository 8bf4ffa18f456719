using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>What a thing is to someone who would use it.</summary>
    public enum MemberKind
    {
        /// <summary>A method.</summary>
        Method,

        /// <summary>The getter of a property or a field.</summary>
        Get,

        /// <summary>The setter of a property or a field.</summary>
        Set,

        /// <summary>A constructor.</summary>
        New,

        /// <summary>An operator or a conversion.</summary>
        Operator,

        /// <summary>An event, which Udon never exposes.</summary>
        Event,

        /// <summary>An enum's constant; only in a search.</summary>
        Constant,

        /// <summary>A type; only in a search.</summary>
        Type,
    }

    /// <summary>How an argument is passed.</summary>
    public enum Passing
    {
        /// <summary>By value.</summary>
        Value,

        /// <summary>With in.</summary>
        In,

        /// <summary>With out.</summary>
        Out,

        /// <summary>With ref.</summary>
        Ref,
    }

    /// <summary>A parameter as it is declared.</summary>
    public sealed class Parameter
    {
        internal Parameter(Node node)
        {
            Name = node.Text("name");
            Type = node.Text("type");
            Passing = node.Has("passing") ? (Passing)node.Choice("passing", Names.Passings) : Passing.Value;
            IsParams = node.Flag("params");
        }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>Its type, in full.</summary>
        public string Type { get; }

        /// <summary>How it is passed.</summary>
        public Passing Passing { get; }

        /// <summary>Whether it is a params array.</summary>
        public bool IsParams { get; }
    }

    /// <summary>A type parameter and its constraints.</summary>
    public sealed class TypeParameter
    {
        internal TypeParameter(Node node)
        {
            Name = node.Text("name");
            NeedsReferenceType = node.Flag("referenceType");
            NeedsValueType = node.Flag("valueType");
            NeedsDefaultConstructor = node.Flag("defaultConstructor");
            Constraints = node.Texts("constraints");
        }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary><c>where T : class</c>.</summary>
        public bool NeedsReferenceType { get; }

        /// <summary><c>where T : struct</c>.</summary>
        public bool NeedsValueType { get; }

        /// <summary><c>where T : new()</c>.</summary>
        public bool NeedsDefaultConstructor { get; }

        /// <summary>The types that it must extend or implement.</summary>
        public IReadOnlyList<string> Constraints { get; }
    }

    /// <summary>A member as it is declared.</summary>
    public class Member
    {
        internal Member(Node node)
        {
            Declaration = node.Text("declaration");
            Signature = node.OptionalText("signature");
            Owner = node.Text("owner");
            Name = node.Text("name");
            Kind = (MemberKind)node.Choice("kind", Names.MemberKinds);
            IsStatic = node.Flag("static");
            IsInferred = node.Flag("inferred");
            TypeParameters = node.Items("typeParameters", item => new TypeParameter(item));
            Parameters = node.Items("parameters", item => new Parameter(item));
            ReturnType = node.OptionalText("returns");
        }

        /// <summary>For people to read.</summary>
        public string Declaration { get; }

        /// <summary>The extern that reaches it from the type in question; null if there is none.</summary>
        public string? Signature { get; }

        /// <summary>The declaring type.</summary>
        public string Owner { get; }

        /// <summary>Its name; "new" for a constructor, and .NET's for an operator.</summary>
        public string Name { get; }

        /// <summary>Its kind.</summary>
        public MemberKind Kind { get; }

        /// <summary>Constructors and operators are static too.</summary>
        public bool IsStatic { get; }

        /// <summary>Whether it is a guess from a bare signature's text.</summary>
        public bool IsInferred { get; }

        /// <summary>Those of a generic method.</summary>
        public IReadOnlyList<TypeParameter> TypeParameters { get; }

        /// <summary>A setter's end with its value.</summary>
        public IReadOnlyList<Parameter> Parameters { get; }

        /// <summary>Null if a format 1 catalog does not say.</summary>
        public string? ReturnType { get; }

        /// <inheritdoc/>
        public override string ToString() => Declaration;
    }

    /// <summary>The members under one name. A miss has neither candidates nor rejected ones.</summary>
    public sealed class MemberGroup : Answer
    {
        internal MemberGroup(Node node)
            : base(node)
        {
            Candidates = node.Items("candidates", item => new Member(item));
            Rejected = node.Items("rejected", item => new Member(item));
        }

        /// <summary>The exposed ones, nearest first.</summary>
        public IReadOnlyList<Member> Candidates { get; }

        /// <summary>Those that .NET has and Udon lacks.</summary>
        public IReadOnlyList<Member> Rejected { get; }
    }

    /// <summary>Operators with exactly the given types. It succeeds if there is just one.</summary>
    public sealed class ExactOperators : Answer
    {
        internal ExactOperators(Node node)
            : base(node)
        {
            Signatures = node.Texts("signatures");
        }

        /// <summary>Their externs.</summary>
        public IReadOnlyList<string> Signatures { get; }
    }
}
