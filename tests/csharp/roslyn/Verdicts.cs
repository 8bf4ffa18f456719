// What Roslyn and tsuyu each make of a call, reduced to texts that must be equal.
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Tsuyu.Tests.Roslyn
{
    /// <param name="Choice">A member, one of C#'s own operators, or an error.</param>
    /// <param name="Plan">The result, the params array and the user-defined conversions; null where
    /// Udon cannot run the choice, so that tsuyu has no plan.</param>
    internal sealed record Verdict(string Choice, string? Plan = null)
    {
        /// <summary>
        /// Codes that mean one kind of failure. Between them Roslyn chooses by which candidate it
        /// happens to report, or by what a catalog does not record.
        /// </summary>
        private static readonly string[][] Kinds =
        {
            new[] { "CS1503", "CS1615", "CS1620", "CS9194" },
            new[] { "CS1739", "CS1744", "CS8323" },
            new[] { "CS0305", "CS0308" },
            new[] { "CS0019", "CS9047" },
            new[] { "CS0191", "CS0198", "CS0131" },
        };

        /// <summary>One of C#'s own operators as tsuyu names it when there is no extern to show.</summary>
        public string? Spelling { get; init; }

        /// <summary>The member is a bare signature or a built-in one, of which Roslyn was told nothing.</summary>
        public bool IsUndeclared { get; init; }

        public bool OmitsArguments { get; init; }

        public bool IsError => Choice.StartsWith("error ", System.StringComparison.Ordinal);

        public static Verdict Error(string code) =>
            new("error " + (Kinds.FirstOrDefault(kind => kind.Contains(code))?[0] ?? code));

        public bool Agrees(Verdict tsuyu) =>
            tsuyu.Plan == null
                ? tsuyu.Choice == Choice || tsuyu.Choice == Spelling
                : tsuyu.Choice == Choice && tsuyu.Plan == Plan;

        public override string ToString() => $"{Choice} {Spelling} {Plan}";

        public static string Describe(string owner, string name, int arity, IEnumerable<string> parameters) =>
            $"{owner}.{name}`{arity}({string.Join(", ", parameters)})";

        public static string DescribePlan(string result, int? paramsLength, IEnumerable<string> conversions) =>
            $"{result}; params {paramsLength}; via {string.Join(", ", conversions)}";
    }

    internal static class RoslynVerdict
    {
        private static readonly SymbolDisplayFormat Short = new(
            typeQualificationStyle: SymbolDisplayTypeQualificationStyle.NameAndContainingTypes,
            genericsOptions: SymbolDisplayGenericsOptions.IncludeTypeParameters,
            miscellaneousOptions: SymbolDisplayMiscellaneousOptions.ExpandNullable |
                                  SymbolDisplayMiscellaneousOptions.UseSpecialTypes);

        public static Verdict Of(Call call, SemanticModel model, MethodDeclarationSyntax method,
            IEnumerable<Microsoft.CodeAnalysis.Diagnostic> errors)
        {
            SyntaxList<StatementSyntax> statements = method.Body!.Statements;
            string? ErrorIn(StatementSyntax statement) => errors
                .Where(error => statement.Span.IntersectsWith(error.Location.SourceSpan))
                .Select(error => error.Id).FirstOrDefault();

            // A conversion is tried as an assignment, and then as a cast.
            bool isCast = call.Kind == QueryKind.Convert && ErrorIn(statements[0]) is string first &&
                !IsAmbiguousImplicitly(call, model, first, statements[0]);
            StatementSyntax statement = statements[isCast ? 1 : 0];
            if (ErrorIn(statement) is string code)
                return Verdict.Error(code);

            ExpressionSyntax expression = statement is ExpressionStatementSyntax plain
                ? plain.Expression
                : ValueOf(statement);
            if (call.Kind == QueryKind.Convert)
            {
                IOperation root = model.GetOperation(statement)!;
                return new Verdict(isCast ? "explicit" : "implicit", Plan(call.Arguments[0].Type, root));
            }

            IOperation operation = model.GetOperation(expression)!;
            IOperation target = operation is IAssignmentOperation assignment ? assignment.Target : operation;
            ITypeSymbol? result = call.Kind == QueryKind.Set
                ? model.Compilation.GetSpecialType(SpecialType.System_Void)
                : operation.Type;
            var symbol = model.GetSymbolInfo(expression).Symbol as IMethodSymbol;
            bool isPredefined = call.Kind == QueryKind.Operator && symbol?.MethodKind != MethodKind.UserDefinedOperator;
            return new Verdict(Choice(call, target, symbol), Plan(result, operation))
            {
                Spelling = isPredefined ? SpellPredefined(call, symbol) : null,
                OmitsArguments = operation.Descendants().OfType<IArgumentOperation>()
                    .Any(argument => argument.ArgumentKind == ArgumentKind.DefaultValue),
            };
        }

        private static ExpressionSyntax ValueOf(StatementSyntax statement) =>
            ((LocalDeclarationStatementSyntax)statement).Declaration.Variables[0].Initializer!.Value;

        private static bool IsAmbiguousImplicitly(
            Call call, SemanticModel model, string code, StatementSyntax statement) =>
            code == "CS0457" && model.ClassifyConversion(ValueOf(statement), call.Arguments[0].Type!).IsImplicit;

        private static string Choice(Call call, IOperation operation, IMethodSymbol? symbol) => operation switch
        {
            IInvocationOperation invocation => Describe(invocation.TargetMethod),
            IObjectCreationOperation { Constructor: { IsImplicitlyDeclared: true } } => "value",
            IObjectCreationOperation creation => Describe(creation.Constructor!),
            IPropertyReferenceOperation { Property: var property } =>
                DescribeAccessor(call, property, property.Parameters),
            IFieldReferenceOperation { Field: { HasConstantValue: true } } => "value",
            IFieldReferenceOperation field => DescribeAccessor(call, field.Field, Enumerable.Empty<IParameterSymbol>()),
            IArrayElementReferenceOperation => "element",
            IBinaryOperation { OperatorMethod: IMethodSymbol method }
                when method.ContainingType.SpecialType != SpecialType.System_String => Describe(method),
            IUnaryOperation { OperatorMethod: IMethodSymbol method } => Describe(method),
            IBinaryOperation { IsLifted: true } or IUnaryOperation { IsLifted: true } => "lifted",
            IBinaryOperation when call.Member is "==" or "!=" &&
                call.Arguments.Select(a => a.Type).Append(call.Type).Any(IsNullable) => "lifted",
            IBinaryOperation when call.Member is "&&" or "||" => "predefined System.Boolean, System.Boolean",
            _ => DescribePredefined(call, symbol),
        };

        private static bool IsNullable(ITypeSymbol? type) =>
            type?.OriginalDefinition.SpecialType == SpecialType.System_Nullable_T;

        /// <summary>Roslyn has no symbol for the conditional operators, nor for null == null.</summary>
        private static string SpellPredefined(Call call, IMethodSymbol? method)
        {
            if (method == null)
                return call.Member is "&&" or "||"
                    ? $"the operator bool {call.Member} bool"
                    : $"the operator object {call.Member} object";
            var types = method.Parameters.Select(parameter => parameter.Type.ToDisplayString(Short)).ToList();
            return "the operator " + (types.Count == 1
                ? call.Member + types[0]
                : $"{types[0]} {call.Member} {types[1]}");
        }

        /// <summary>By the types that it computes in, which is what its extern shows.</summary>
        private static string DescribePredefined(Call call, IMethodSymbol? method)
        {
            if (method == null)
                return "predefined System.Object, System.Object";
            var types = method.Parameters.Select(parameter => parameter.Type).ToList();
            if (types.OfType<INamedTypeSymbol>().Select(type => type.EnumUnderlyingType).OfType<ITypeSymbol>()
                .FirstOrDefault() is ITypeSymbol underlying)
            {
                string computed = underlying.SpecialType < SpecialType.System_Int32
                    ? "System.Int32"
                    : Call.Spell(underlying);
                return "predefined " + string.Join(", ", types.Select(_ => computed));
            }
            bool concatenates = call.Member == "+" && types.Any(type => type.SpecialType == SpecialType.System_Object);
            return "predefined " + string.Join(
                ", ", types.Select(type => concatenates ? "System.Object" : Call.Spell(type)));
        }

        private static string Describe(IMethodSymbol method) => Verdict.Describe(
            Call.Spell(method.ContainingType),
            method.MethodKind == MethodKind.Constructor ? "new" : method.Name,
            method.Arity,
            method.OriginalDefinition.Parameters.Select(Describe));

        private static string Describe(IParameterSymbol parameter) =>
            Regex.Replace(new Argument(parameter.Type, parameter.RefKind).ToString(), @"\[,+\]", "[]");

        private static string DescribeAccessor(Call call, ISymbol member, IEnumerable<IParameterSymbol> indices)
        {
            // An override may leave one accessor to its base.
            if (member is IPropertySymbol property)
            {
                while ((call.Kind == QueryKind.Get ? property.GetMethod : property.SetMethod) == null)
                    property = property.OverriddenProperty!;
                member = property;
            }
            return Verdict.Describe(
                Call.Spell(member.ContainingType), indices.Any() ? "Item" : member.Name, 0, indices.Select(Describe));
        }

        private static string Plan(ITypeSymbol? result, IOperation operation)
        {
            var all = operation.DescendantsAndSelf().ToList();
            IArgumentOperation? expanded = all.OfType<IArgumentOperation>()
                .FirstOrDefault(argument => argument.ArgumentKind == ArgumentKind.ParamArray);
            return Verdict.DescribePlan(
                Call.Spell(result),
                (expanded?.Value as IArrayCreationOperation)?.Initializer!.ElementValues.Length,
                all.OfType<IConversionOperation>().Select(conversion => conversion.OperatorMethod)
                    .OfType<IMethodSymbol>()
                    .Select(method => $"{Call.Spell(method.Parameters[0].Type)} to {Call.Spell(method.ReturnType)}"));
        }
    }

    internal static class TsuyuVerdict
    {
        private static readonly string[] Primitives =
            "Int32 UInt32 Int64 UInt64 Single Double Decimal Boolean String Object".Split(' ');

        public static Verdict Of(Call call, Resolution answer, Compilation api)
        {
            bool IsBuiltIn(Member? member) => member is { Owner: "System.Linq.Enumerable" } &&
                api.GetTypeByMetadataName(member.Owner) == null;
            if (answer.Candidates.Any(IsBuiltIn))
                return new Verdict("") { IsUndeclared = true };

            Diagnostic? error = answer.Diagnostics.FirstOrDefault(diagnostic => diagnostic.IsError);
            if (error?.Code == "CS0619") // the built-in supplement knows what is obsolete, and a catalog does not
                return new Verdict("") { IsUndeclared = true };
            if (error != null && error.Code != "not-exposed")
                return Verdict.Error(error.Code);

            Selection? selected = answer.Selected;
            string? plan = selected == null ? null : Plan(selected);
            if (call.Kind == QueryKind.Convert)
                return new Verdict(
                    answer.Diagnostics.Any(diagnostic => diagnostic.Code == "CS0266") ? "explicit" : "implicit", plan);
            if (call.Type is IArrayTypeSymbol && call.Member == "Item")
                return new Verdict("element", plan);

            Member? member = selected != null ? selected.Member : answer.Candidates.Count > 0
                ? answer.Candidates[0]
                : null;
            if (call.Kind == QueryKind.Operator &&
                (member == null || IsPrimitive(member.Owner) || IsConversion(member)))
                return new Verdict(DescribePredefined(selected, error), plan);
            return new Verdict(member == null ? "value" : Describe(member), plan)
            {
                IsUndeclared = member is { IsInferred: true },
            };
        }

        private static bool IsConversion(Member member) =>
            member.Name is "op_Implicit" or "op_Explicit" || member.Owner == "System.Convert";

        private static bool IsPrimitive(string type) => Primitives.Any(name => type == "System." + name);

        private static string DescribePredefined(Selection? selected, Diagnostic? error)
        {
            if (selected?.Member is Member member && !IsConversion(member))
                return "predefined " + string.Join(", ", member.Parameters.Select(parameter => parameter.Type));
            if (selected != null)
                return "predefined " + selected.Result; // unary plus
            if (error!.Message.Contains("nullable", System.StringComparison.Ordinal))
                return "lifted";

            return Regex.Match(error.Message, "the operator .*?(?= with |, which )").Value;
        }

        private static string Describe(Member member)
        {
            var parameters = member.Parameters.SkipLast(member.Kind == MemberKind.Set ? 1 : 0).ToList();
            bool isIndexer = member.Kind is MemberKind.Get or MemberKind.Set && parameters.Count > 0;
            return Verdict.Describe(
                member.Owner,
                isIndexer ? "Item" : member.Name,
                member.TypeParameters.Count,
                parameters.Select(
                    p => (p.Passing == Passing.Value ? "" : p.Passing.ToString().ToLowerInvariant() + " ") + p.Type));
        }

        private static string Plan(Selection selected)
        {
            var conversions = selected.Conversions.Where(step => step.Kind == ConversionKind.User)
                .Select(step => $"{step.From} to {step.To}");
            if (selected.Member is { Name: "op_Implicit" or "op_Explicit", Owner: not "System.Decimal" } principal)
                conversions = conversions.Append($"{principal.Parameters[0].Type} to {principal.ReturnType}");
            return Verdict.DescribePlan(selected.Result, selected.Params?.Length, conversions);
        }
    }
}
