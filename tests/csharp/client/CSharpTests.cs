// What the rules for C# and the check of source files add.
using System;
using System.IO;
using System.Linq;

namespace Tsuyu.Tests
{
    internal static class CSharpTests
    {
        private const string Starter = "configs/starter-catalog.json";

        public static void ALiteralTakesPartInOverloadResolution()
        {
            using TsuyuClient client = World.Client(Starter);
            CatalogSnapshot sdk = client.Pin();
            string? Sum(TypeRef right) => sdk.Resolve(
                new Query(QueryKind.Operator, (TypeRef)"uint", "+", right) { Rules = RuleSet.CSharp }).Selected?.Result;

            Check.Equal("System.Int64", Sum("int"));
            object[] values = { 1, -1, 1u, 1L, 1e20f, -2.5e-7, 'x', "\"" };
            Check.Items(
                "System.UInt32 System.Int64 System.UInt32 System.Int64 " +
                "System.Single System.Double System.UInt32 System.String",
                values.Select(value => Sum(TypeRef.Literal(value))));
            Check.Throws<ArgumentException>(() => TypeRef.Literal(float.NaN));
        }

        public static void UdonSharpsRulesGiveDefaultsAndReplacements()
        {
            using TsuyuClient client = World.Client(Starter);
            CatalogSnapshot sdk = client.Pin();
            Resolution Ask(string text) => sdk.Resolve(new Query(text) { Rules = RuleSet.UdonSharp });

            Selection delayed = Ask("UdonBehaviour.SendCustomEventDelayedSeconds(string, float)").Selected!;
            Check.Items("(3, 0)", delayed.Defaults.Select(omitted => (omitted.Operand, omitted.Value)));
            Check.Contains("in the editor", Ask("GameObject.AddComponent<Light>()").Replacement ?? "");
        }

        public static void UnsavedTextIsCheckedInPlaceOfTheFile()
        {
            string path = World.Scratch("jump.uasm");
            File.WriteAllText(path, ".code_start\nNOP\n.code_end\n");
            using TsuyuClient client = World.Client(Starter);
            Check.Equal(0, client.Check(new SourceFile(path)).Diagnostics.Count);

            SourceReport report =
                client.Check(new SourceFile(path, ".code_start\nPUSH, \"🚪\" JUMP, 扉\n.code_end\n"));
            Check.Items(
                "(unknown-label, True, jump.uasm, 2, 18, 2, 19)",
                report.Diagnostics.Select(
                    d => (d.Code, d.IsError, Path.GetFileName(d.Path), d.Line, d.Column, d.EndLine, d.EndColumn)));
        }
    }
}
