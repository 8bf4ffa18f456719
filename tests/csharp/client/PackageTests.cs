// What Unity asks of a package that it cannot write to.
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json.Linq;

namespace Tsuyu.Tests
{
    internal static class PackageTests
    {
        private const string Root = "client/csharp";

        /// <summary>Unity ignores a file without one. To add one, copy a neighbour's and change the guid.</summary>
        public static void EveryEntryHasAMetaFileWithItsOwnGuid()
        {
            var entries = Directory.GetFileSystemEntries(Root, "*", SearchOption.AllDirectories)
                .ToLookup(path => path.EndsWith(".meta", StringComparison.Ordinal));
            var expected = entries[false].Select(path => path + ".meta").ToList();
            Check.Items("", expected.Except(entries[true]).Concat(entries[true].Except(expected)));

            var guids = expected.Select(path => Regex.Match(File.ReadAllText(path), "(?m)^guid: [0-9a-f]{32}$").Value);
            Check.Equal(expected.Count, guids.Where(guid => guid.Length > 0).Distinct().Count());
        }

        public static void TheBundledProgramGoesBeforeThePath()
        {
            string program = Platform.IsWindows ? "windows/tsuyu.exe" : "linux/tsuyu";
            string bundled = World.Scratch("unity/Packages/dev.tsuyu.client/Bin~/" + program);
            Directory.CreateDirectory(Path.GetDirectoryName(bundled));
            File.WriteAllText(bundled, "");

            string home = Environment.CurrentDirectory;
            Environment.CurrentDirectory = World.Scratch("unity");
            string inUnity = new TsuyuOptions().Executable;
            Environment.CurrentDirectory = home;
            Check.Equal((bundled, "tsuyu"), (inUnity, new TsuyuOptions().Executable));
        }

        public static void AProgramInTheWorkingDirectoryNeverRuns()
        {
            string home = Environment.CurrentDirectory;
            Environment.CurrentDirectory = Directory.CreateDirectory(World.Scratch("planted")).FullName;
            File.WriteAllText(Platform.IsWindows ? "planted.exe" : "planted", "");
            using var client = new TsuyuClient(new TsuyuOptions { Executable = "planted" });
            string refusal = Check.Fails(TsuyuFailure.Unavailable, () => client.Pin());
            Environment.CurrentDirectory = home;
            Check.Contains("not on PATH", refusal);
        }

        public static void VersionsAgreeWithTheDaemon()
        {
            string version = World.StartDaemon().Version;
            Check.Equal(version, (string?)JObject.Parse(File.ReadAllText(Root + "/package.json"))["version"]);
            Check.Equal(version, typeof(TsuyuClient).Assembly.GetName().Version.ToString(3));
        }
    }
}
