// Whether our parser and Roslyn agree on which texts are C# 9: the given files, and seeded mutants
// of them with one token dropped, doubled, moved or replaced.
//
//   syntax VERDICTS-PROGRAM MUTANTS SEED PATH...
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

[assembly: System.Reflection.AssemblyVersion("1.0")]

namespace Tsuyu.Syntax
{
    internal static class Program
    {
        // A missed error costs less than a false one, so a few are allowed.
        private const double MissedShareLimit = 0.02;
        private const int ShownLimit = 25;

        private static readonly CSharpParseOptions Options = new(LanguageVersion.CSharp9);

        private sealed class Sample
        {
            public Sample(string text, string place)
            {
                Text = text;
                Place = place;
            }

            public string Text { get; }
            public string Place { get; }
        }

        private static int Main(string[] args)
        {
            List<Sample> originals = args.Skip(3)
                .SelectMany(path => Directory.Exists(path)
                    ? Directory.GetFiles(path, "*.cs", SearchOption.AllDirectories)
                    : new[] { path })
                .Select(path => new Sample(File.ReadAllText(path), path)).ToList();
            List<Sample> samples = originals.Concat(Mutants(originals, Number(args[1]), Number(args[2]))).ToList();
            string[] ours = Ask(args[0], samples);

            int wrong = 0, missed = 0, invalid = 0;
            for (int i = 0; i < samples.Count; i++)
            {
                SyntaxTree tree = CSharpSyntaxTree.ParseText(samples[i].Text, Options);
                Diagnostic? theirs = tree.GetDiagnostics().FirstOrDefault(IsError);
                invalid += theirs is null ? 0 : 1;
                if (ours[i].Length > 0 && theirs is null && !IsRefusedLater(tree))
                    Show(++wrong, "false error", samples[i], ours[i]);
                else if (ours[i].Length == 0 && theirs is not null)
                    Show(i < originals.Count ? ++wrong : ++missed, "missed", samples[i], theirs.Id);
            }
            Console.WriteLine($"syntax: {originals.Count} files and {samples.Count - originals.Count} mutants, "
                + $"{invalid} invalid; {wrong} wrong, {missed} missed");
            return wrong == 0 && invalid > 0 && missed <= invalid * MissedShareLimit ? 0 : 1;
        }

        private static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

        private static bool IsError(Diagnostic diagnostic) => diagnostic.Severity == DiagnosticSeverity.Error;

        // Roslyn parses more than the grammar allows, and leaves these errors to its binder.
        private static readonly HashSet<string> LateErrors = new()
        {
            "CS0106", "CS0116", "CS0178", "CS0230", "CS0270", "CS0443", "CS1004", "CS1023", "CS1520", "CS1525", "CS1586", "CS7014", "CS8112", "CS8185", "CS8199", "CS8773", "CS8805",
        };

        private static bool IsRefusedLater(SyntaxTree tree) =>
            CSharpCompilation.Create("Sample", new[] { tree },
                    new[] { MetadataReference.CreateFromFile(typeof(object).Assembly.Location) },
                    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true))
                .GetDiagnostics().Any(diagnostic => LateErrors.Contains(diagnostic.Id));

        private static void Show(int count, string kind, Sample sample, string message)
        {
            if (count <= ShownLimit)
                Console.WriteLine($"{kind}: {message}\n    {sample.Place}");
        }

        private static IEnumerable<Sample> Mutants(List<Sample> originals, int count, int seed)
        {
            var random = new Random(seed);
            var tokensOf = new Dictionary<Sample, SyntaxToken[]>();
            for (int i = 0; i < count; i++)
            {
                Sample sample = originals[random.Next(originals.Count)];
                if (!tokensOf.TryGetValue(sample, out SyntaxToken[]? tokens))
                    tokensOf[sample] = tokens = CSharpSyntaxTree.ParseText(sample.Text, Options).GetRoot().DescendantTokens().ToArray();
                SyntaxToken token = tokens[random.Next(tokens.Length)];
                string other = tokens[random.Next(tokens.Length)].Text;
                string[] replacements = { "", $"{token.Text} {token.Text}", $"{other} {token.Text}", other };
                string before = sample.Text[..token.SpanStart], after = sample.Text[token.Span.End..];
                string replacement = replacements[random.Next(replacements.Length)];
                string place = $"{before[Math.Max(0, before.Length - 40)..]}«{replacement}»{after[..Math.Min(after.Length, 30)]}";
                yield return new Sample(before + replacement + after, place.ReplaceLineEndings(" "));
            }
        }

        private static string[] Ask(string program, List<Sample> samples)
        {
            using Process parser = Process.Start(
                new ProcessStartInfo(program) { RedirectStandardInput = true, RedirectStandardOutput = true })!;
            foreach (Sample sample in samples)
                parser.StandardInput.Write(sample.Text + "\0");
            parser.StandardInput.Close();
            return parser.StandardOutput.ReadToEnd().Split('\n');
        }
    }
}
