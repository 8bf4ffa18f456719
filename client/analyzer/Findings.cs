using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Microsoft.CodeAnalysis;

namespace Tsuyu
{
    /// <summary>
    /// What the daemon says of one compilation's files. Each request makes it look over the whole
    /// project for changes, so the more files a host has asked about, the more are sent ahead:
    /// a build needs few requests, and an editor pays for little beyond its open files.
    /// </summary>
    internal sealed class Findings
    {
        // Both keep a request well within the daemon's limit and the analyzer's patience.
        private const int MostFiles = 256, MostCharacters = 2 << 20;

        private const int Growth = 4;

        private readonly Dictionary<SyntaxTree, SourceDiagnostic[]> byTree = new(); // also the lock
        private readonly Queue<SyntaxTree> ahead;
        private int askedCount;

        public Findings(Compilation compilation)
        {
            ahead = new Queue<SyntaxTree>(compilation.SyntaxTrees);
        }

        public SourceDiagnostic[] In(SyntaxTree tree, CancellationToken cancellation)
        {
            if (UnityProject.Around(tree.FilePath) is not UnityProject project)
                return Array.Empty<SourceDiagnostic>();
            lock (byTree)
            {
                askedCount++;
                if (!byTree.ContainsKey(tree) && !TryCheck(project, WithOthers(tree, project), cancellation))
                {
                    ahead.Clear(); // one of the others may be at fault
                    if (!TryCheck(project, new List<SyntaxTree> { tree }, cancellation))
                        return Array.Empty<SourceDiagnostic>();
                }
                return byTree[tree];
            }
        }

        private List<SyntaxTree> WithOthers(SyntaxTree tree, UnityProject project)
        {
            var trees = new List<SyntaxTree> { tree };
            int length = tree.Length, most = Math.Min(Growth * (askedCount - 1), MostFiles);
            while (ahead.Count > 0 && trees.Count < most && length < MostCharacters)
            {
                SyntaxTree other = ahead.Dequeue();
                if (other == tree || byTree.ContainsKey(other) || UnityProject.Around(other.FilePath) != project)
                    continue;
                trees.Add(other);
                length += other.Length;
            }
            return trees;
        }

        private bool TryCheck(UnityProject project, List<SyntaxTree> trees, CancellationToken cancellation)
        {
            SourceReport? report = project.Check(
                trees.Select(tree => new SourceFile(tree.FilePath, tree.GetText(cancellation).ToString())));
            if (report == null)
                return false;
            ILookup<string, SourceDiagnostic> byPath = report.Diagnostics.ToLookup(found => found.Path);
            foreach (SyntaxTree tree in trees)
                byTree[tree] = byPath[Path.GetFullPath(tree.FilePath)].ToArray();
            return true;
        }
    }
}
