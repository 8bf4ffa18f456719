// One generated question, in both of its forms: a C# method for Roslyn and a query for tsuyu.
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Tsuyu.Tests.Roslyn
{
    /// <summary>A null <see cref="Type"/> is the literal null.</summary>
    internal sealed record Argument(ITypeSymbol? Type, RefKind Passing = RefKind.None)
    {
        /// <summary>A constant of the type, as C# writes it, in place of a variable.</summary>
        public string? Literal { get; init; }

        /// <summary>The parameter's name, if the call gives it.</summary>
        public string? Name { get; init; }

        public string Modifier => Passing switch
        {
            RefKind.Ref => "ref ",
            RefKind.Out => "out ",
            RefKind.In => "in ",
            _ => "",
        };

        public override string ToString() =>
            (Name == null ? "" : Name + ": ") + Modifier + (Literal ?? Call.Spell(Type));

        public string ToCode(string variable) =>
            (Name == null ? "" : $"@{Name}: ") + Modifier + (Literal ?? (Type == null ? "null" : variable));
    }

    internal sealed record Call(QueryKind Kind, ITypeSymbol? Type, string Member, IReadOnlyList<Argument> Arguments)
    {
        private static readonly SymbolDisplayFormat Plain = new(
            typeQualificationStyle: SymbolDisplayTypeQualificationStyle.NameAndContainingTypesAndNamespaces,
            genericsOptions: SymbolDisplayGenericsOptions.IncludeTypeParameters,
            miscellaneousOptions: SymbolDisplayMiscellaneousOptions.ExpandNullable |
                                  SymbolDisplayMiscellaneousOptions.ExpandValueTuple);

        public bool IsStatic { get; init; }

        /// <summary>A constant in place of an operator's first operand.</summary>
        public string? Literal { get; init; }

        public IReadOnlyList<ITypeSymbol> TypeArguments { get; init; } = new List<ITypeSymbol>();

        /// <summary>As both C# and tsuyu write it.</summary>
        public static string Spell(ITypeSymbol? type) => type?.ToDisplayString(Plain) ?? "null";

        public Query ToQuery() => new(Kind, Literal ?? Spell(Type), Member, Arguments.Select(a => a.ToString()).ToArray())
        {
            Rules = RuleSet.CSharp,
            IsStatic = Kind is QueryKind.Method or QueryKind.Get or QueryKind.Set ? IsStatic : null,
            TypeArguments = TypeArguments.Select(Spell).ToArray(),
        };

        /// <summary>Operands are parameters, so that only a literal is a constant.</summary>
        public string ToMethod(string name)
        {
            var parameters = Arguments.Prepend(new Argument(IsStatic || Kind == QueryKind.New ? null : Type))
                .Select((argument, i) => argument.Type == null ? null : $"{Spell(argument.Type)} a{i}")
                .OfType<string>();
            return $"static void {name}({string.Join(", ", parameters)}) {{ {Statements()} }}";
        }

        private string Statements()
        {
            string self = Literal ?? (IsStatic || Type == null ? Spell(Type) : "a0");
            string[] values = Arguments.Select((argument, i) => argument.ToCode($"a{i + 1}")).ToArray();
            string all = string.Join(", ", values);
            string generics = TypeArguments.Count == 0 ? "" : $"<{string.Join(", ", TypeArguments.Select(Spell))}>";
            string Place(string[] indices) =>
                indices.Length == 0 ? $"{self}.@{Member}" : $"{self}[{string.Join(", ", indices)}]";

            return Kind switch
            {
                QueryKind.Method => $"{self}.@{Member}{generics}({all});",
                QueryKind.New => $"new {Spell(Type)}({all});",
                QueryKind.Get => $"object value = {Place(values)};",
                QueryKind.Set => $"{Place(values[..^1])} = {values[^1]};",
                QueryKind.Operator when values.Length == 0 => $"object value = {Member}{self};",
                QueryKind.Operator => $"object value = {self} {Member} {all};",
                _ => $"{Arguments[0]} value = {self}; {Arguments[0]} cast = ({Arguments[0]}){self};",
            };
        }
    }
}
