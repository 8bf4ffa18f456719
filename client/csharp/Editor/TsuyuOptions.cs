using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Tsuyu
{
    /// <summary>Where the daemon and the catalog are. A client copies these when it is made.</summary>
    public sealed class TsuyuOptions
    {
        internal const string PackageName = "dev.tsuyu.client";

        private string? executable;

        /// <summary>The tsuyu program: by default the one in this package, else the one on PATH.</summary>
        public string Executable
        {
            // In Unity's editor, Path.GetFullPath leads from Packages to where a package really is.
            get => executable ??= BundledExecutable(Path.GetFullPath("Packages/" + PackageName)) ?? "tsuyu";
            set => executable = value;
        }

        /// <summary>
        /// The daemon's socket or pipe. If null, <c>tsuyu start</c> tells; otherwise that runs only
        /// when nothing listens there.
        /// </summary>
        public string? Endpoint { get; set; }

        /// <summary>A udon-api-catalog.json. If null, the project's; without one, the starter.</summary>
        public string? Catalog { get; set; } = Environment.GetEnvironmentVariable("TSUYU_CATALOG");

        /// <summary>A Unity project's folder, or the folder of a tsuyu.json, whose policy applies.</summary>
        public string? Project { get; set; }

        /// <summary>The longest wait for the daemon to start, or to take or give more bytes.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>The program for this system in a copy of the package, if it is there.</summary>
        internal static string? BundledExecutable(string package)
        {
            bool isWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);
            if (!isWindows && !RuntimeInformation.IsOSPlatform(OSPlatform.Linux))
                return null;
            string program = isWindows ? "windows/tsuyu.exe" : "linux/tsuyu";
            string path = Path.GetFullPath(Path.Combine(package, "Bin~", program));
            return File.Exists(path) ? path : null;
        }
    }
}
