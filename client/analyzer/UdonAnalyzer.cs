using System;
using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Tsuyu
{
    /// <summary>
    /// Shows tsuyu's findings wherever Roslyn runs. It holds no rule: it sends each file's text to the
    /// daemon. All are warnings, because an error would keep Unity from loading the project's scripts.
    /// </summary>
    [DiagnosticAnalyzer(LanguageNames.CSharp)]
    public sealed class UdonAnalyzer : DiagnosticAnalyzer
    {
        private static readonly DiagnosticDescriptor Refused = Describe("TSUYU001", "UdonSharp will refuse this");
        private static readonly DiagnosticDescriptor Suspect = Describe("TSUYU002", "This may not work in Udon");

        /// <inheritdoc/>
        public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics =>
            ImmutableArray.Create(Refused, Suspect);

        /// <inheritdoc/>
        public override void Initialize(AnalysisContext context)
        {
            context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.None);
            context.EnableConcurrentExecution();

            context.RegisterCompilationStartAction(start =>
            {
                // Unlike an action on the syntax tree, this runs again when another file changes.
                var findings = new Findings(start.Compilation);
                start.RegisterSemanticModelAction(file => Analyze(file, findings));
            });
        }

        private static DiagnosticDescriptor Describe(string id, string title) =>
            new(id, title, "{0} [{1}]", "Udon", DiagnosticSeverity.Warning, isEnabledByDefault: true);

        private static void Analyze(SemanticModelAnalysisContext context, Findings findings)
        {
            SyntaxTree tree = context.SemanticModel.SyntaxTree;
            SourceText text = tree.GetText(context.CancellationToken);
            foreach (SourceDiagnostic found in findings.In(tree, context.CancellationToken))
            {
                if (IsRoslynsOwn(found.Code))
                    continue;
                int start = Offset(text, found.Line, found.Column), end = Offset(text, found.EndLine, found.EndColumn);
                var place = Location.Create(tree, TextSpan.FromBounds(start, Math.Max(start, end)));
                context.ReportDiagnostic(Microsoft.CodeAnalysis.Diagnostic.Create(
                    found.IsError ? Refused : Suspect, place, found.Message, found.Code));
            }
        }

        /// <summary>The compiler reports those itself, and knows the other unsaved files too.</summary>
        private static bool IsRoslynsOwn(string code) =>
            code.Length > 2 && code.StartsWith("CS", StringComparison.Ordinal) && char.IsDigit(code[2]);

        private static int Offset(SourceText text, int line, int column)
        {
            TextLine row = text.Lines[Math.Min(line, text.Lines.Count) - 1];
            return Math.Min(row.Start + column - 1, row.End);
        }
    }
}
