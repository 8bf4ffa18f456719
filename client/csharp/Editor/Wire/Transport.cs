using System;
using System.IO;
using System.IO.Pipes;
using System.Net.Sockets;
using System.Security.Principal;
using System.Threading.Tasks;

namespace Tsuyu
{
    /// <summary>
    /// A blocking byte stream to the daemon, with no thread of its own. Every operation throws
    /// <see cref="TimeoutException"/> or <see cref="IOException"/> when it fails.
    /// </summary>
    internal abstract class Transport : IDisposable
    {
        private const string PipePrefix = @"\\.\pipe\";

        public static Transport Open(string endpoint, int timeoutMs) =>
            endpoint.StartsWith(PipePrefix, StringComparison.Ordinal)
                ? NamedPipe.Connect(endpoint.Substring(PipePrefix.Length), timeoutMs)
                : UnixSocket.Connect(endpoint, timeoutMs);

        /// <summary>Gives at least one byte, or none once the daemon has closed its end.</summary>
        public abstract int Read(byte[] buffer, int offset, int count);

        public abstract void Write(byte[] bytes);

        public abstract void Dispose();

        private sealed class UnixSocket : Transport
        {
            private readonly Socket socket = new(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);

            public static UnixSocket Connect(string path, int timeoutMs)
            {
                var transport = new UnixSocket();
                try
                {
                    transport.socket.SendTimeout = transport.socket.ReceiveTimeout = timeoutMs;
                    transport.socket.Connect(new UnixDomainSocketEndPoint(path));
                    return transport;
                }
                catch (Exception error) when (error is SocketException or ArgumentException)
                {
                    transport.Dispose();
                    throw new IOException(error.Message, error);
                }
            }

            public override int Read(byte[] buffer, int offset, int count)
            {
                int received = socket.Receive(buffer, offset, count, SocketFlags.None, out SocketError error);
                Check(error);
                return received;
            }

            public override void Write(byte[] bytes)
            {
                for (int sent = 0; sent < bytes.Length;)
                {
                    sent += socket.Send(bytes, sent, bytes.Length - sent, SocketFlags.None, out SocketError error);
                    Check(error);
                }
            }

            public override void Dispose() => socket.Dispose();

            private static void Check(SocketError error)
            {
                if (error is SocketError.TimedOut or SocketError.WouldBlock)
                    throw new TimeoutException();
                if (error != SocketError.Success)
                    throw new IOException(new SocketException((int)error).Message);
            }
        }

        /// <summary>
        /// A pipe has no timeouts, so each operation is started and then waited for. Closing the pipe
        /// cancels one that is still pending.
        /// </summary>
        private sealed class NamedPipe : Transport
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
                var transport = new NamedPipe(name, timeoutMs);
                try
                {
                    transport.pipe.Connect(Math.Min(timeoutMs, ConnectLimitMs));
                    return transport;
                }
                catch (Exception error) when (error is SystemException)
                {
                    transport.Dispose();
                    throw new IOException(error.Message, error);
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
}
