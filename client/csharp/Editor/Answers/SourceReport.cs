using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>A finding in a source file. Lines and columns count from 1, and columns in UTF-16 units.</summary>
    public sealed class SourceDiagnostic : Diagnostic
    {
        internal SourceDiagnostic(Node node)
            : base(node)
        {
            Path = node.Text("path");
            Line = node.Number("line");
            Column = node.Number("column");
            EndLine = node.Number("endLine");
            EndColumn = node.Number("endColumn");
        }

        /// <summary>The file.</summary>
        public string Path { get; }

        /// <summary>Where it starts.</summary>
        public int Line { get; }

        /// <summary>Of its first character.</summary>
        public int Column { get; }

        /// <summary>Where it ends.</summary>
        public int EndLine { get; }

        /// <summary>Just after its last character.</summary>
        public int EndColumn { get; }
    }

    /// <summary>What <c>tsuyu check</c> would say.</summary>
    public sealed class SourceReport
    {
        internal SourceReport(Node node)
        {
            Diagnostics = node.Items("diagnostics", item => new SourceDiagnostic(item));
            Notices = node.Texts("notices");
        }

        /// <summary>By file, and in order within each.</summary>
        public IReadOnlyList<SourceDiagnostic> Diagnostics { get; }

        /// <summary>For the user: what is amiss with the project, such as a missing SDK.</summary>
        public IReadOnlyList<string> Notices { get; }
    }
}
