using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>A catalog, as it was when it was pinned.</summary>
    public sealed class CatalogStatus
    {
        internal CatalogStatus(Node node)
        {
            Id = node.Text("id");
            Path = node.OptionalText("path");
            UnityVersion = node.Text("unityVersion");
            SdkVersion = node.Text("sdkVersion");
            ExternCount = node.Number("externs");
            Notice = node.OptionalText("notice");
            Problem = node.OptionalText("problem");
            Policy = node.OptionalText("policy");
        }

        /// <summary>The hash of the catalog's content.</summary>
        public string Id { get; }

        /// <summary>Null for the built-in starter catalog, which holds only a part of Udon.</summary>
        public string? Path { get; }

        /// <summary>The Unity that it was made with.</summary>
        public string UnityVersion { get; }

        /// <summary>The VRChat SDK that it describes.</summary>
        public string SdkVersion { get; }

        /// <summary>How many externs it has.</summary>
        public int ExternCount { get; }

        /// <summary>For the user: why the project's SDK gives no catalog, so that another serves.</summary>
        public string? Notice { get; }

        /// <summary>Why the file is unusable now, if the last good catalog serves in its place.</summary>
        public string? Problem { get; }

        /// <summary>Changes with the project's allow and deny lists.</summary>
        internal string? Policy { get; }
    }

    /// <summary>A catalog cut down to some types.</summary>
    public sealed class ExportedCatalog
    {
        internal ExportedCatalog(Node node)
        {
            Json = node.Text("json");
            TypeCount = node.Number("types");
            MemberCount = node.Number("members");
            Dropped = node.Items("dropped", item => $"{item.Text("name")}: {item.Text("reason")}");
            Warnings = node.Texts("warnings");
        }

        /// <summary>A valid format 2 catalog.</summary>
        public string Json { get; }

        /// <summary>How many types it declares.</summary>
        public int TypeCount { get; }

        /// <summary>How many members it declares.</summary>
        public int MemberCount { get; }

        /// <summary>What the project's policy kept out of it, each with the reason.</summary>
        public IReadOnlyList<string> Dropped { get; }

        /// <summary>To be shown to the user.</summary>
        public IReadOnlyList<string> Warnings { get; }
    }
}
