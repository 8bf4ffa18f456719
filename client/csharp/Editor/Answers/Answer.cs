using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>A finding about a query, for the compiler to report at its own position.</summary>
    public class Diagnostic
    {
        internal Diagnostic(Node node)
        {
            Code = node.Text("code");
            IsError = node.Text("severity") == "error";
            Message = node.Text("message");
        }

        /// <summary>Such as SBK2085, CS1503 or not-exposed.</summary>
        public string Code { get; }

        /// <summary>False for a warning or a hint.</summary>
        public bool IsError { get; }

        /// <summary>What is wrong, and often what to write instead.</summary>
        public string Message { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{Code}: {Message}";
    }

    /// <summary>What every answer to a query has.</summary>
    public class Answer
    {
        private static readonly Dictionary<string, UdonType> NoTypes = new();

        internal Answer(Node node)
        {
            Diagnostics = node.Items("diagnostics", item => new Diagnostic(item));
            Types = node.Has("shapes")
                ? node.Child("shapes").Entries(type => new UdonType(type, type.OptionalType("handle")))
                : NoTypes;
        }

        /// <summary>Each type that the answer mentions, by its spelling; empty unless they were asked for.</summary>
        public IReadOnlyDictionary<string, UdonType> Types { get; }

        /// <summary>In the order in which to report them.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        /// <summary>Whether no diagnostic is an error.</summary>
        public bool Succeeded
        {
            get
            {
                for (int i = 0; i < Diagnostics.Count; i++)
                {
                    if (Diagnostics[i].IsError)
                        return false;
                }
                return true;
            }
        }
    }
}
