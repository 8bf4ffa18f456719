using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tsuyu
{
    /// <summary>
    /// A Unix socket through the C library of Linux or macOS. Mono's own Socket first compiles an XML
    /// parser to read machine.config, which takes as long as all the rest of a compilation's queries.
    /// </summary>
    internal sealed class UnixSocket : Transport
    {
        private const int AF_UNIX = 1, SOCK_STREAM = 1, EINTR = 4;
        private const int SOCK_CLOEXEC = 0x80000, SO_PEERCRED = 17, MSG_NOSIGNAL = 0x4000; // on Linux
        private const int FIOCLEX = 0x20006601, SO_NOSIGPIPE = 0x1022; // on macOS

        private static readonly bool IsLinux = RuntimeInformation.IsOSPlatform(OSPlatform.Linux);
        private static readonly int SOL_SOCKET = IsLinux ? 1 : 0xffff, EAGAIN = IsLinux ? 11 : 35;
        private static readonly int SO_RCVTIMEO = IsLinux ? 20 : 0x1006, SO_SNDTIMEO = IsLinux ? 21 : 0x1005;

        private readonly Descriptor descriptor;

        public UnixSocket(string path, int timeoutMs)
        {
            descriptor = new Descriptor(Check(socket(AF_UNIX, SOCK_STREAM | (IsLinux ? SOCK_CLOEXEC : 0), 0)));
            try
            {
                if (!IsLinux)
                {
                    Check(ioctl(descriptor, FIOCLEX));
                    SetOption(SO_NOSIGPIPE, 1);
                }
                SetOption(SO_RCVTIMEO, timeoutMs / 1000, timeoutMs % 1000 * 1000);
                SetOption(SO_SNDTIMEO, timeoutMs / 1000, timeoutMs % 1000 * 1000);

                // A sockaddr_un: the family in two bytes, or on macOS in the second, then the path.
                byte[] address = Encoding.UTF8.GetBytes("\0\0" + path + "\0");
                address[IsLinux ? 0 : 1] = AF_UNIX;
                while (WasInterrupted(connect(descriptor, address, address.Length)))
                    continue;
            }
            catch
            {
                Dispose();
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

        public override void Dispose() => descriptor.Dispose();

        protected override int WriteSome(byte[] buffer, int offset, int count)
        {
            nint sent = send(descriptor, ref buffer[offset], count, IsLinux ? MSG_NOSIGNAL : 0);
            return WasInterrupted(sent) ? 0 : (int)sent;
        }

        protected override bool IsServedByThisUser()
        {
            var peer = new uint[3]; // a ucred: the process, the user and the group
            int size = peer.Length * sizeof(uint);
            Check(IsLinux
                ? getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, peer, ref size)
                : getpeereid(descriptor, out peer[1], out peer[2]));
            return peer[1] == geteuid();
        }

        private static Exception LastError()
        {
            int code = Marshal.GetLastWin32Error();
            return code == EAGAIN ? new TimeoutException() : Failure(code);
        }

        private static int Check(int result) => result >= 0 ? result : throw LastError();

        /// <summary>Throws on any other failure.</summary>
        private static bool WasInterrupted(nint result) =>
            result < 0 && (Marshal.GetLastWin32Error() == EINTR ? true : throw LastError());

        [DllImport("libc", SetLastError = true)]
        private static extern int socket(int domain, int type, int protocol);

        [DllImport("libc", SetLastError = true)]
        private static extern int ioctl(Descriptor socket, nint request);

        [DllImport("libc", SetLastError = true)]
        private static extern int setsockopt(Descriptor socket, int level, int name, nint[] value, int length);

        [DllImport("libc", SetLastError = true)]
        private static extern int getsockopt(Descriptor socket, int level, int name, [Out] uint[] value, ref int size);

        [DllImport("libc", SetLastError = true)]
        private static extern int getpeereid(Descriptor socket, out uint user, out uint group);

        [DllImport("libc")]
        private static extern uint geteuid();

        [DllImport("libc", SetLastError = true)]
        private static extern int connect(Descriptor socket, byte[] address, int length);

        [DllImport("libc", SetLastError = true)]
        private static extern nint recv(Descriptor socket, ref byte buffer, nint length, int flags);

        [DllImport("libc", SetLastError = true)]
        private static extern nint send(Descriptor socket, ref byte buffer, nint length, int flags);

        [DllImport("libc")]
        private static extern int close(int descriptor);

        private void SetOption(int name, params nint[] value) =>
            Check(setsockopt(descriptor, SOL_SOCKET, name, value, value.Length * IntPtr.Size));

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
