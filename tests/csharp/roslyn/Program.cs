// roslyn CATALOG COUNT SEED: puts seeded calls to Roslyn and to tsuyu's csharp rules, and fails
// unless each gets the same member and plan, or the same kind of error, from both.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Newtonsoft.Json.Linq;

[assembly: System.Reflection.AssemblyVersion("1.0")]

namespace Tsuyu.Tests.Roslyn
{
    internal static class Program
    {
        private const int CallsPerFile = 500;
        private const int ReportLimit = 40;
        private const double LeastCompared = 0.95;

        private static readonly CSharpParseOptions UnityCSharp = new(LanguageVersion.CSharp9);

        private static int Main(string[] arguments)
        {
            string catalog = arguments[0];
            int count = int.Parse(arguments[1], CultureInfo.InvariantCulture);
            int seed = int.Parse(arguments[2], CultureInfo.InvariantCulture);

            var supplement = new Supplement(seed);
            var declarations = new Declarations(JObject.Parse(File.ReadAllText(catalog)), supplement);
            SyntaxTree api = CSharpSyntaxTree.ParseText(declarations.ToString(), UnityCSharp);
            if (api.GetDiagnostics().FirstOrDefault() is { } broken)
                throw new InvalidDataException("The declarations do not parse: " + broken);
            var compilation =
                CSharpCompilation.Create("api", new[] { api }, options: new(OutputKind.DynamicallyLinkedLibrary));

            List<Call> calls = Generate(new CallGenerator(compilation, declarations, seed), count);
            List<Verdict> expected = AskRoslyn(compilation, calls);
            List<Verdict> actual = AskTsuyu(MakeProject(catalog, supplement), compilation, calls);

            var compared = Enumerable.Range(0, count).Where(i => !actual[i].IsUndeclared).ToList();
            var differing = compared.Where(i => !expected[i].Agrees(actual[i])).ToList();
            foreach (int i in differing.Take(ReportLimit))
                Console.WriteLine($"{calls[i].ToMethod("Call")}\n    Roslyn: {expected[i]}\n    tsuyu:  {actual[i]}");

            int planned = actual.Count(verdict => verdict.Plan != null);
            var errors = expected.Where(verdict => verdict.IsError).ToList();
            var accepted = compared.Where(i => !expected[i].IsError).ToList();
            int withLiterals = accepted.Count(i => calls[i].Arguments.Any(argument => argument.Literal != null));
            int named = accepted.Count(i => calls[i].Arguments.Any(argument => argument.Name != null));
            int omitting = accepted.Count(i => expected[i].OmitsArguments);
            Console.WriteLine(
                $"{Path.GetFileName(catalog)}: {differing.Count} of {compared.Count} distinct calls differ. " +
                $"Roslyn accepts {count - errors.Count}, of which tsuyu plans {planned}, " +
                $"and rejects {errors.Count} in {errors.Distinct().Count()} ways. " +
                $"Of those it accepts, {withLiterals} have a literal, {named} a name and {omitting} an omitted argument.");
            // A tsuyu that knew no type, or refused every call, would otherwise pass.
            if (compared.Count < count * LeastCompared || new[] { planned, errors.Count, withLiterals, omitting }.Contains(0))
                throw new InvalidDataException($"Only {compared.Count} of {count} calls were compared, {planned} with a plan.");
            return differing.Count == 0 ? 0 : 1;
        }

        private static List<Call> Generate(CallGenerator generator, int count) => Enumerable
            .Range(0, int.MaxValue).Select(_ => generator.Next())
            .DistinctBy(call => call.ToMethod("")).Take(count).ToList();

        private static List<Verdict> AskRoslyn(Compilation api, List<Call> calls)
        {
            var files = calls.Chunk(CallsPerFile).Select((chunk, number) =>
            {
                var methods = chunk.Select((call, i) => call.ToMethod($"Call{i}"));
                string source = $"static class Calls{number} {{\n{string.Join('\n', methods)}\n}}";
                return (chunk, tree: CSharpSyntaxTree.ParseText(source, UnityCSharp));
            }).ToList();
            Compilation compilation = api.AddSyntaxTrees(files.Select(file => file.tree));

            return files.AsParallel().AsOrdered().SelectMany(file =>
            {
                SemanticModel model = compilation.GetSemanticModel(file.tree);
                var errors = model.GetMethodBodyDiagnostics()
                    .Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)
                    .ToLookup(error => error.Location.GetLineSpan().StartLinePosition.Line - 1);
                return file.tree.GetRoot().DescendantNodes().OfType<MethodDeclarationSyntax>()
                    .Select((method, i) => RoslynVerdict.Of(file.chunk[i], model, method, errors[i]));
            }).ToList();
        }

        private static string MakeProject(string catalog, Supplement supplement)
        {
            string folder = Environment.GetEnvironmentVariable("TSUYU_TEST_SCRATCH")!;
            File.WriteAllText(Path.Combine(folder, "supplement.json"), supplement.ToString());
            var settings = new JObject { ["catalog"] = Path.GetFullPath(catalog), ["supplement"] = "supplement.json" };
            File.WriteAllText(Path.Combine(folder, "tsuyu.json"), settings.ToString());
            return folder;
        }

        private static List<Verdict> AskTsuyu(string project, Compilation api, List<Call> calls)
        {
            using var client = new TsuyuClient(new TsuyuOptions { Project = project });
            using CatalogSnapshot snapshot = client.Pin();
            return calls.Zip(snapshot.Resolve(calls.Select(call => call.ToQuery())),
                (call, answer) => TsuyuVerdict.Of(call, answer, api)).ToList();
        }
    }
}
