using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace Tsuyu
{
    /// <summary>A project's way to the daemon, for as long as the host runs. It never throws for want of one.</summary>
    internal sealed class UnityProject
    {
        // A build waits for its analyzers, so it loses one short wait at most before it is left alone.
        private static readonly TimeSpan Patience = TimeSpan.FromSeconds(5), Rest = TimeSpan.FromSeconds(30);

        private static readonly ConcurrentDictionary<string, UnityProject> ByRoot = new();
        private static readonly Stopwatch Clock = Stopwatch.StartNew();

        private readonly Lazy<TsuyuClient> client;
        private long restsUntilTicks;

        private UnityProject(string root)
        {
            client = new(() => new TsuyuClient(new TsuyuOptions
            {
                Executable = FindBundled(root) ?? "tsuyu",
                Timeout = Patience,
            }));
        }

        /// <summary>Null for a file outside Assets and Packages, such as one of a package that Unity fetched.</summary>
        public static UnityProject? Around(string file)
        {
            if (file.Length == 0 || file.IndexOfAny(Path.GetInvalidPathChars()) >= 0)
                return null;
            for (string? folder = Path.GetDirectoryName(Path.GetFullPath(file)); folder != null;)
            {
                string name = Path.GetFileName(folder);
                folder = Path.GetDirectoryName(folder);
                if (name is "Assets" or "Packages" && Directory.Exists(Path.Combine(folder, "Assets")))
                    return ByRoot.GetOrAdd(folder, root => new UnityProject(root));
            }
            return null;
        }

        /// <summary>Null if the daemon refuses a file, or cannot be reached.</summary>
        public SourceReport? Check(IEnumerable<SourceFile> files)
        {
            try
            {
                if (Clock.Elapsed.Ticks >= Interlocked.Read(ref restsUntilTicks))
                    return client.Value.Check(files.ToArray());
            }
            catch (TsuyuException error)
            {
                if (error.Failure != TsuyuFailure.Refused) // that is about these files alone
                    Interlocked.Exchange(ref restsUntilTicks, (Clock.Elapsed + Rest).Ticks);
            }
            return null;
        }

        /// <summary>A host loads a copy of an analyzer, so the package is looked for where Unity puts it.</summary>
        private static string? FindBundled(string root)
        {
            var packages = new List<string> { Path.Combine(root, "Packages", TsuyuOptions.PackageName) };
            try
            {
                string cache = Path.Combine(root, "Library", "PackageCache");
                if (Directory.Exists(cache))
                    packages.AddRange(Directory.GetDirectories(cache, TsuyuOptions.PackageName + "@*"));
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                // Unity is rebuilding its cache.
            }
            return packages.Select(TsuyuOptions.BundledExecutable).FirstOrDefault(program => program != null);
        }
    }
}
