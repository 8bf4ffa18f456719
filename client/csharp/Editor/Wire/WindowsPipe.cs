using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;
using Microsoft.Win32.SafeHandles;

namespace Tsuyu
{
    /// <summary>
    /// A named pipe through kernel32, overlapped so that a wait can time out. NamedPipeClientStream
    /// needs the thread pool for that, and it waits for a pipe to appear when no daemon is coming.
    /// </summary>
    internal sealed class WindowsPipe : Transport
    {
        private const string Prefix = @"\\.\pipe\";
        private const int TransferLimit = 64 << 10, BusyWaitMs = 100;
        private const uint GENERIC_READ = 0x80000000, GENERIC_WRITE = 0x40000000, OPEN_EXISTING = 3;
        private const uint FILE_FLAG_OVERLAPPED = 0x40000000;
        private const uint SECURITY_SQOS_PRESENT = 0x100000, SECURITY_IDENTIFICATION = 0x10000;
        private const int ERROR_PIPE_BUSY = 231, ERROR_IO_PENDING = 997;

        private readonly SafeFileHandle pipe;
        private readonly ManualResetEvent done;
        private readonly int timeoutMs;

        public WindowsPipe(string name, int timeoutMs)
        {
            pipe = OpenPipe(name, timeoutMs);
            done = new ManualResetEvent(false);
            this.timeoutMs = timeoutMs;
        }

        public override int Read(byte[] buffer, int offset, int count)
        {
            int received;
            do
                received = Transfer(buffer, offset, count, isWrite: false);
            while (received == 0); // after an empty write; the end of a pipe is an error
            return received;
        }

        public override void Dispose()
        {
            pipe.Dispose();
            done.Dispose();
        }

        protected override int WriteSome(byte[] buffer, int offset, int count) =>
            Transfer(buffer, offset, count, isWrite: true);

        protected override bool IsServedByThisUser()
        {
            if (GetNamedPipeServerProcessId(pipe, out int server) && WindowsUser.Owns(server))
                return true;

            // A daemon that has just left is no stranger.
            return PeekNamedPipe(pipe, 0, 0, 0, 0, 0) ? false : throw Failure(Marshal.GetLastWin32Error());
        }

        private static SafeFileHandle OpenPipe(string name, int timeoutMs)
        {
            // Never a file or another machine. `tsuyu start` tells which pipe such a name stands for.
            if (!name.StartsWith(Prefix, StringComparison.Ordinal))
                throw new IOException($"{name} is no local pipe");

            // Whoever serves the pipe may learn who we are, but not act as us.
            const uint Flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
            for (var clock = Stopwatch.StartNew(); clock.ElapsedMilliseconds <= timeoutMs;)
            {
                SafeFileHandle opened = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, 0, OPEN_EXISTING, Flags, 0);
                int code = Marshal.GetLastWin32Error();
                if (!opened.IsInvalid)
                    return opened;
                if (code != ERROR_PIPE_BUSY)
                    throw Failure(code);
                WaitNamedPipeW(name, BusyWaitMs); // briefly, because the wait does not end when a daemon exits
            }
            throw new TimeoutException();
        }

        [DllImport("kernel32", CharSet = CharSet.Unicode, SetLastError = true)]
        private static extern SafeFileHandle CreateFileW(
            string name, uint access, uint sharing, nint security, uint disposition, uint flags, nint template);

        [DllImport("kernel32", CharSet = CharSet.Unicode)]
        private static extern bool WaitNamedPipeW(string name, int timeoutMs);

        [DllImport("kernel32")]
        private static extern bool GetNamedPipeServerProcessId(SafeFileHandle pipe, out int process);

        [DllImport("kernel32", SetLastError = true)]
        private static extern bool PeekNamedPipe(
            SafeFileHandle pipe, nint buffer, int size, nint read, nint available, nint left);

        [DllImport("kernel32", SetLastError = true)]
        private static extern bool ReadFile(
            SafeFileHandle file, nint buffer, int size, nint read, ref NativeOverlapped transfer);

        [DllImport("kernel32", SetLastError = true)]
        private static extern bool WriteFile(
            SafeFileHandle file, nint buffer, int size, nint written, ref NativeOverlapped transfer);

        [DllImport("kernel32", SetLastError = true)]
        private static extern bool GetOverlappedResult(
            SafeFileHandle file, ref NativeOverlapped transfer, out int length, bool wait);

        [DllImport("kernel32")]
        private static extern bool CancelIoEx(SafeFileHandle file, ref NativeOverlapped transfer);

        private int Transfer(byte[] buffer, int offset, int count, bool isWrite)
        {
            var transfer = new NativeOverlapped { EventHandle = done.SafeWaitHandle.DangerousGetHandle() };
            var pin = GCHandle.Alloc(buffer, GCHandleType.Pinned);
            bool isPending = false;
            try
            {
                nint start = Marshal.UnsafeAddrOfPinnedArrayElement(buffer, offset);
                int size = Math.Min(count, TransferLimit);
                bool isDone = isWrite
                    ? WriteFile(pipe, start, size, 0, ref transfer)
                    : ReadFile(pipe, start, size, 0, ref transfer);
                int code = Marshal.GetLastWin32Error();
                isPending = !isDone && (code == ERROR_IO_PENDING ? true : throw Failure(code));
                if (isPending && !done.WaitOne(timeoutMs))
                    throw new TimeoutException();
                isPending = false;
                return GetOverlappedResult(pipe, ref transfer, out int length, wait: false)
                    ? length
                    : throw Failure(Marshal.GetLastWin32Error());
            }
            finally
            {
                // The system must be done with the buffer and the record before they go.
                if (isPending)
                {
                    CancelIoEx(pipe, ref transfer);
                    GetOverlappedResult(pipe, ref transfer, out _, wait: true);
                }
                pin.Free();
            }
        }
    }
}
