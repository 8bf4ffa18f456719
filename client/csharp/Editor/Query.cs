using System;
using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>Whose overload resolution applies.</summary>
    public enum RuleSet
    {
        /// <summary>Sobakasu's.</summary>
        Sobakasu,

        /// <summary>The C# language's.</summary>
        CSharp,

        /// <summary>C#'s, with UdonSharp's verdict and its choice of extern.</summary>
        UdonSharp,
    }

    /// <summary>What an expression does.</summary>
    public enum QueryKind
    {
        /// <summary>Calls a method.</summary>
        Method,

        /// <summary>Reads a property, a field or a constant; under C#'s rules an indexer too, as Item.</summary>
        Get,

        /// <summary>Writes one; the value is the last argument.</summary>
        Set,

        /// <summary>Calls a constructor.</summary>
        New,

        /// <summary>Applies the operator whose symbol is the member; the type is its first operand.</summary>
        Operator,

        /// <summary>Converts the type to the only argument, under C#'s rules.</summary>
        Convert,
    }

    /// <summary>An expression, with types where the code has values.</summary>
    public sealed class Query
    {
        private static readonly string[] MemberPrefixes = { "", "get:", "set:", "new", "", "as" }; // by QueryKind

        private readonly QueryKind kind;
        private readonly string? text, member;
        private readonly TypeRef? type;
        private readonly TypeRef[] arguments = Array.Empty<TypeRef>();

        /// <param name="kind">What the expression does.</param>
        /// <param name="type">The host or the receiver; an operator's first operand.</param>
        /// <param name="member">A name or an operator's symbol; ignored for New and Convert.</param>
        /// <param name="arguments">Their types; under the rules for C# also literals, ref T and out T.</param>
        public Query(QueryKind kind, string type, string? member, params string[] arguments)
            : this(kind, new TypeRef(type), member, Array.ConvertAll(arguments, name => new TypeRef(name)))
        {
        }

        /// <summary>The same, where any of the types may be a handle.</summary>
        public Query(QueryKind kind, TypeRef type, string? member, params TypeRef[] arguments)
        {
            this.kind = kind;
            this.type = type;
            this.member = member;
            this.arguments = arguments;
        }

        /// <summary>As the command line takes it: <c>Mathf.Clamp(f32, f32, f32)</c>.</summary>
        public Query(string text)
        {
            this.text = text;
        }

        /// <summary>The rule set; Sobakasu's by default.</summary>
        public RuleSet Rules { get; set; }

        /// <summary>Whether the receiver names a type; null admits both.</summary>
        public bool? IsStatic { get; set; }

        /// <summary>A generic method's explicit type arguments.</summary>
        public IReadOnlyList<string>? TypeArguments { get; set; }

        /// <summary>The names in the query that the source code declares.</summary>
        public SourceScope? Scope { get; set; }

        /// <summary>Sobakasu's exact parameter list, such as <c>i32</c>, <c>maybe out string</c>.</summary>
        public IReadOnlyList<string>? Abi { get; set; }

        /// <summary>Sobakasu's <c>maybe extern</c>.</summary>
        public bool IsMaybe { get; set; }

        /// <summary>The return type of the Sobakasu function being bound, without its Maybe.</summary>
        public string? DeclaredResult { get; set; }

        /// <summary>Whether <see cref="Answer.Types"/> is to describe the types that the answer mentions.</summary>
        public bool WantsTypes { get; set; }

        private bool HasOptions =>
            IsStatic != null || TypeArguments != null || Abi != null || IsMaybe || DeclaredResult != null;

        /// <summary>What a list states once for all its queries.</summary>
        internal Fields SharedFields() => new Fields()
            .Add("rules", Rules == RuleSet.Sobakasu ? null : Names.RuleSets[(int)Rules])
            .Add("scope", Scope?.ToFields());

        internal bool SharesFieldsWith(Query other) => Rules == other.Rules && Scope == other.Scope;

        internal Fields ToFields() => AddOptions(SharedFields())
            .Add("query", text)
            .Add("kind", kind == QueryKind.Method ? null : Names.QueryKinds[(int)kind])
            .Add("type", type)
            .Add("member", member)
            .Add("arguments", arguments.Length > 0 ? arguments : null, (json, argument) => argument.WriteTo(json))
            .AddIf("shapes", WantsTypes);

        /// <summary>As an item of a list: [type, member, argument..., options].</summary>
        internal void WriteTo(JsonText json)
        {
            if (type is not TypeRef host)
            {
                json.Quoted(HasOptions ? throw new ArgumentException($"In a list, '{text}' takes no options") : text);
                return;
            }
            host.WriteTo(json.Raw('[')).Raw(",\"").Raw(MemberPrefixes[(int)kind]);
            json.Escaped(kind is QueryKind.New or QueryKind.Convert ? "" : member ?? "").Raw('"');
            foreach (TypeRef argument in arguments)
                argument.WriteTo(json.Raw(','));
            if (HasOptions)
                json.Raw(",{").Raw(AddOptions(new Fields()).Text).Raw('}');
            json.Raw(']');
        }

        private Fields AddOptions(Fields fields) => fields
            .Add("static", IsStatic)
            .Add("typeArguments", TypeArguments)
            .Add("abi", Abi)
            .Add("declaredResult", DeclaredResult)
            .AddIf("maybe", IsMaybe);
    }
}
