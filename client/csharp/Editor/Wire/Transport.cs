using System;
using System.ComponentModel;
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
        /// <exception cref="TsuyuException">Another user serves the endpoint, and has been sent nothing.</exception>
        public static Transport Open(string endpoint, int timeoutMs)
        {
            Transport transport = RuntimeInformation.IsOSPlatform(OSPlatform.Windows)
                ? new WindowsPipe(endpoint, timeoutMs)
                : new UnixSocket(endpoint, timeoutMs);
            try
            {
                return transport.IsServedByThisUser()
                    ? transport
                    : throw new TsuyuException(
                        TsuyuFailure.Unavailable, $"The server on {endpoint} belongs to another user");
            }
            catch
            {
                transport.Dispose();
                throw;
            }
        }

        /// <summary>Gives at least one byte, or none once the daemon has closed its end.</summary>
        public abstract int Read(byte[] buffer, int offset, int count);

        public void Write(byte[] bytes, int length)
        {
            for (int offset = 0; offset < length;)
                offset += WriteSome(bytes, offset, length - offset);
        }

        public abstract void Dispose();

        protected static IOException Failure(int code) => new($"{new Win32Exception(code).Message} (error {code})");

        /// <summary>Gives how many bytes it took.</summary>
        protected abstract int WriteSome(byte[] buffer, int offset, int count);

        protected abstract bool IsServedByThisUser();
    }
}
