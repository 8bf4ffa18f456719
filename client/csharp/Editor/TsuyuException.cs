using System;

namespace Tsuyu
{
    /// <summary>Why a call could not be answered.</summary>
    public enum TsuyuFailure
    {
        /// <summary>The daemon could not be started or reached, or the connection broke twice.</summary>
        Unavailable,

        /// <summary>The daemon did not answer in time. The next call reconnects.</summary>
        Timeout,

        /// <summary>The catalog or the project's tsuyu.json is missing or invalid.</summary>
        UnusableCatalog,

        /// <summary>The pinned catalog cannot be had any more. Start the compilation again.</summary>
        SnapshotGone,

        /// <summary>The daemon refused the request; the message says why.</summary>
        Refused,

        /// <summary>The other end does not speak the protocol.</summary>
        Protocol,
    }

    /// <summary>
    /// A failure to get an answer. A query that matches nothing is an answer, and does not throw.
    /// </summary>
    public sealed class TsuyuException : Exception
    {
        internal TsuyuException(TsuyuFailure failure, string message, Exception? cause = null)
            : base(message, cause)
        {
            Failure = failure;
        }

        /// <summary>The kind of failure.</summary>
        public TsuyuFailure Failure { get; }
    }
}
