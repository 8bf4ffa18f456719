// The two ways for a new compiler process to learn about Udon. tests/bench/csharp.c times them.
//
//   bench parse CATALOG                    reads the whole catalog with Newtonsoft
//   bench batch|each CATALOG CALLS TSUYU   finds the daemon, pins, and resolves each line of CALLS
using System.Collections.Generic;
using System.IO;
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
            return Resolve(catalog, arguments[2], arguments[3], mode == "batch") ? 0 : 1;
        }

        private static bool Parse(string catalog) => JObject.Parse(File.ReadAllText(catalog))["namespaces"]!.HasValues;

        private static bool Resolve(string catalog, string calls, string tsuyu, bool inOneBatch)
        {
            var queries = new List<Query>();
            foreach (string line in File.ReadAllLines(calls))
                queries.Add(new Query(line));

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
