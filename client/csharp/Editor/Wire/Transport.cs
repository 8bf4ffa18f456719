using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Tsuyu
{
    /// <summary>
    /// A blocking byte stream to the daemon, with no thread of its own. Every operation throws
    /// <see cref="TimeoutException"/> or <see cref="IOException"/> when it fails.
    /// </summary>
    internal abstract class Transport : IDisposable
    {
        private const string PipePrefix = @"\\.\pipe\";

        public static Transport Open(string endpoint, int timeoutMs)
        {
            if (endpoint.StartsWith(PipePrefix, StringComparison.Ordinal))
                return NamedPipe.Connect(endpoint.Substring(PipePrefix.Length), timeoutMs);
            if (RuntimeInformation.IsOSPlatform(OSPlatform.Linux))
                return LinuxSocket.Connect(endpoint, timeoutMs);

            // On macOS, a pipe whose name is an absolute path is that socket.
            return NamedPipe.Connect(endpoint, timeoutMs);
        }

        /// <summary>Gives at least one byte, or none once the daemon has closed its end.</summary>
        public abstract int Read(byte[] buffer, int offset, int count);

        public abstract void Write(byte[] bytes);

        public abstract void Dispose();
    }
}
