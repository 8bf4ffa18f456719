using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>Whose overload resolution applies.</summary>
    public enum RuleSet
    {
        /// <summary>Sobakasu's.</summary>
        Sobakasu,

        /// <summary>C#'s, as in UdonSharp.</summary>
        CSharp,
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
        private readonly QueryKind kind;
        private readonly string? text, type, member;
        private readonly string[]? arguments;

        /// <param name="kind">What the expression does.</param>
        /// <param name="type">The host or the receiver; an operator's first operand.</param>
        /// <param name="member">A name or an operator's symbol; ignored for New and Convert.</param>
        /// <param name="arguments">Their types; under C#'s rules also null, ref T and out T.</param>
        public Query(QueryKind kind, string type, string? member, params string[] arguments)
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

        internal Fields ToFields()
        {
            var fields = new Fields()
                .Add("query", text)
                .Add("kind", kind == QueryKind.Method ? null : Names.QueryKinds[(int)kind])
                .Add("type", type)
                .Add("member", member)
                .Add("arguments", arguments?.Length > 0 ? arguments : null)
                .Add("rules", Rules == RuleSet.Sobakasu ? null : Names.RuleSets[(int)Rules])
                .Add("typeArguments", TypeArguments)
                .Add("scope", Scope?.ToFields())
                .Add("abi", Abi)
                .Add("declaredResult", DeclaredResult);
            if (IsStatic is bool isStatic)
                fields.Add("static", isStatic);
            return IsMaybe ? fields.Add("maybe", true) : fields;
        }
    }
}
