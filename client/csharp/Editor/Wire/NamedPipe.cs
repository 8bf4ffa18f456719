using System;
using System.IO;
using System.IO.Pipes;
using System.Security.Principal;
using System.Threading.Tasks;

namespace Tsuyu
{
    /// <summary>
    /// A pipe has no timeouts, so each operation is started and then waited for. Closing the pipe
    /// cancels one that is still pending.
    /// </summary>
    internal sealed class NamedPipe : Transport
    {
        // Connecting waits for the pipe to appear, though no daemon may be coming.
        private const int ConnectLimitMs = 1000;

        private readonly NamedPipeClientStream pipe;
        private readonly int timeoutMs;

        private NamedPipe(string name, int timeoutMs)
        {
            // Identification lets the daemon see who calls, but not act as them.
            pipe = new NamedPipeClientStream(
                ".", name, PipeDirection.InOut, PipeOptions.Asynchronous, TokenImpersonationLevel.Identification);
            this.timeoutMs = timeoutMs;
        }

        public static NamedPipe Connect(string name, int timeoutMs)
        {
            NamedPipe? transport = null;
            try
            {
                transport = new NamedPipe(name, timeoutMs);
                transport.pipe.Connect(Math.Min(timeoutMs, ConnectLimitMs));
                return transport;
            }
            catch (SystemException error)
            {
                transport?.Dispose();
                throw new IOException($"{name}: {error.Message}", error);
            }
        }

        public override int Read(byte[] buffer, int offset, int count)
        {
            Task<int> reading = pipe.ReadAsync(buffer, offset, count);
            Await(reading);
            return reading.Result;
        }

        public override void Write(byte[] bytes) => Await(pipe.WriteAsync(bytes, 0, bytes.Length));

        public override void Dispose() => pipe.Dispose();

        private void Await(Task operation)
        {
            try
            {
                if (!operation.Wait(timeoutMs))
                    throw new TimeoutException();
            }
            catch (AggregateException error)
            {
                throw new IOException(error.GetBaseException().Message, error);
            }
        }
    }
}
