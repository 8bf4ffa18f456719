using System;
using System.ComponentModel;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Tsuyu
{
    /// <summary>
    /// A Unix socket through the C library. Mono's own Socket first compiles an XML parser to read
    /// machine.config, which takes as long as all the rest of a compilation's queries.
    /// </summary>
    internal sealed class LinuxSocket : Transport
    {
        private const int AF_UNIX = 1, SOCK_STREAM = 1, SOCK_CLOEXEC = 0x80000;
        private const int SOL_SOCKET = 1, SO_RCVTIMEO = 20, SO_SNDTIMEO = 21, MSG_NOSIGNAL = 0x4000;
        private const int EINTR = 4, EAGAIN = 11;

        private readonly Descriptor descriptor;

        private LinuxSocket(int number)
        {
            descriptor = new Descriptor(number);
        }

        public static LinuxSocket Connect(string path, int timeoutMs)
        {
            int number = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
            var transport = new LinuxSocket(number >= 0 ? number : throw LastError());
            try
            {
                transport.Reach(path, timeoutMs);
                return transport;
            }
            catch
            {
                transport.Dispose();
                throw;
            }
        }

        public override int Read(byte[] buffer, int offset, int count)
        {
            nint received;
            do
                received = recv(descriptor, ref buffer[offset], count, 0);
            while (WasInterrupted(received));
            return (int)received;
        }

        public override void Write(byte[] bytes)
        {
            for (int offset = 0; offset < bytes.Length;)
            {
                nint sent = send(descriptor, ref bytes[offset], bytes.Length - offset, MSG_NOSIGNAL);
                offset += WasInterrupted(sent) ? 0 : (int)sent;
            }
        }

        public override void Dispose() => descriptor.Dispose();

        private static Exception LastError()
        {
            int code = Marshal.GetLastWin32Error();
            return code == EAGAIN
                ? new TimeoutException()
                : new IOException($"{new Win32Exception(code).Message} (errno {code})");
        }

        /// <summary>Throws on any other failure.</summary>
        private static bool WasInterrupted(nint result) =>
            result < 0 && (Marshal.GetLastWin32Error() == EINTR ? true : throw LastError());

        [DllImport("libc", SetLastError = true)]
        private static extern int socket(int domain, int type, int protocol);

        [DllImport("libc", SetLastError = true)]
        private static extern int setsockopt(Descriptor socket, int level, int name, nint[] value, int length);

        [DllImport("libc", SetLastError = true)]
        private static extern int connect(Descriptor socket, byte[] address, int length);

        [DllImport("libc", SetLastError = true)]
        private static extern nint recv(Descriptor socket, ref byte buffer, nint length, int flags);

        [DllImport("libc", SetLastError = true)]
        private static extern nint send(Descriptor socket, ref byte buffer, nint length, int flags);

        [DllImport("libc")]
        private static extern int close(int descriptor);

        private void Reach(string path, int timeoutMs)
        {
            nint[] timeval = { timeoutMs / 1000, timeoutMs % 1000 * 1000 };
            if (setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, timeval, 2 * IntPtr.Size) < 0 ||
                setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, timeval, 2 * IntPtr.Size) < 0)
                throw LastError();

            // A sockaddr_un: the family in two bytes, then the path.
            byte[] address = Encoding.UTF8.GetBytes("\0\0" + path + "\0");
            BitConverter.GetBytes((short)AF_UNIX).CopyTo(address, 0);
            while (WasInterrupted(connect(descriptor, address, address.Length)))
                continue;
        }

        private sealed class Descriptor : SafeHandle
        {
            public Descriptor(int number)
                : base(new IntPtr(-1), ownsHandle: true)
            {
                SetHandle(new IntPtr(number));
            }

            public override bool IsInvalid => handle.ToInt32() < 0;

            protected override bool ReleaseHandle() => close(handle.ToInt32()) == 0;
        }
    }
}
