// The two ways for a new compiler process to learn about Udon. tests/bench/csharp.c times them.
//
//   bench parse CATALOG                    reads the whole catalog with Newtonsoft
//   bench batch|each CATALOG CALLS TSUYU   finds the daemon, pins, and resolves each line of CALLS
//   bench list CATALOG CALLS TSUYU         prints a warm query's microseconds, by handles and by spellings
//   bench check PROJECT PATH TSUYU         prints the seconds that a warm check of PATH takes
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;

[assembly: System.Reflection.AssemblyVersion("1.0")]

namespace Tsuyu.Bench
{
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            (string mode, string catalog) = (arguments[0], arguments[1]);
            if (mode == "parse")
                return Parse(catalog) ? 0 : 1;
            if (mode == "check")
                return TimeCheck(arguments[1], arguments[2], arguments[3]) ? 0 : 1;
            if (mode == "list")
                return TimeLists(catalog, arguments[2], arguments[3]) ? 0 : 1;
            return Resolve(catalog, arguments[2], arguments[3], mode == "batch") ? 0 : 1;
        }

        private static bool Parse(string catalog) => JObject.Parse(File.ReadAllText(catalog))["namespaces"]!.HasValues;

        private static bool TimeLists(string catalog, string calls, string tsuyu)
        {
            using var client = new TsuyuClient(new TsuyuOptions { Catalog = catalog, Executable = tsuyu });
            using CatalogSnapshot sdk = client.Pin();
            Query[] QueriesBy(Func<string, TypeRef> refer) => File.ReadAllLines(calls).Select(line => line.Split('\t'))
                .Select(parts =>
                    new Query(QueryKind.Method, refer(parts[1]), parts[2], parts.Skip(3).Select(refer).ToArray()))
                .ToArray();

            Query[] byHandles = QueriesBy(name => sdk.FindType(name).Type!), bySpellings = QueriesBy(name => name);
            Console.WriteLine(
                FormattableString.Invariant($"{Microseconds(sdk, byHandles)} {Microseconds(sdk, bySpellings)}"));
            return sdk.ResolveMany(byHandles).Concat(sdk.ResolveMany(bySpellings)).All(plan => plan.Signature != null);
        }

        private static double Microseconds(CatalogSnapshot sdk, Query[] queries) =>
            Seconds(2000, () => sdk.ResolveMany(queries)) * 1e6 / queries.Length;

        private static bool TimeCheck(string project, string path, string tsuyu)
        {
            using var client = new TsuyuClient(new TsuyuOptions { Project = project, Executable = tsuyu });
            var file = new SourceFile(path);
            Console.WriteLine(FormattableString.Invariant($"{Seconds(60, () => client.Check(file))}"));
            return client.Check(file).Notices.Count == 0;
        }

        /// <summary>The median of the later rounds; the earlier ones let the runtime finish compiling.</summary>
        private static double Seconds(int rounds, Action work)
        {
            var times = new double[rounds];
            for (int i = 0; i < rounds; i++)
            {
                long start = Stopwatch.GetTimestamp();
                work();
                times[i] = (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
            }
            return times.Skip(rounds / 2).OrderBy(time => time).ElementAt(rounds / 4);
        }

        private static bool Resolve(string catalog, string calls, string tsuyu, bool inOneBatch)
        {
            var queries = new List<Query>();
            foreach (string line in File.ReadAllLines(calls))
                queries.Add(new Query(line.Substring(0, line.IndexOf('\t'))));

            using var client = new TsuyuClient(new TsuyuOptions { Catalog = catalog, Executable = tsuyu });
            using CatalogSnapshot sdk = client.Pin();
            IReadOnlyList<Resolution> answers = inOneBatch ? sdk.Resolve(queries) : queries.ConvertAll(sdk.Resolve);
            foreach (Resolution answer in answers)
            {
                if (answer.Selected == null)
                    return false;
            }
            return true;
        }
    }
}
