// What the tests need of Linux and of Windows, each in its own way.
using System;
using System.Diagnostics;
using System.IO;
using System.IO.Pipes;
using System.Net.Sockets;
using System.Runtime.InteropServices;

namespace Tsuyu.Tests
{
    internal static class Platform
    {
        public static readonly bool IsWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);

        private const string PipePrefix = @"\\.\pipe\";

        public static string Endpoint(string name) => IsWindows ? PipePrefix + name : World.Scratch(name);

        /// <summary>For one client. On Linux, a pipe whose name is an absolute path is that socket.</summary>
        public static NamedPipeServerStream Listen(string endpoint) =>
            new(IsWindows ? endpoint[PipePrefix.Length..] : endpoint, PipeDirection.InOut, 1,
                PipeTransmissionMode.Byte, PipeOptions.None, 8192, 8192);

        public static void WhileFrozen(int processId, Action action)
        {
            using var process = Process.GetProcessById(processId);
            const int SIGCONT = 18, SIGSTOP = 19;
            Check.Equal(0, IsWindows ? NtSuspendProcess(process.Handle) : kill(processId, SIGSTOP));
            try
            {
                action();
            }
            finally
            {
                Check.Equal(0, IsWindows ? NtResumeProcess(process.Handle) : kill(processId, SIGCONT));
            }
        }

        public static (int Threads, int Handles) CountResources()
        {
            static int Count(string folder) => Directory.GetFileSystemEntries("/proc/self/" + folder).Length;
            using var process = Process.GetCurrentProcess();
            return IsWindows ? (process.Threads.Count, process.HandleCount) : (Count("task"), Count("fd"));
        }

        /// <summary>Gives the number of bytes that the stranger's one visitor sent.</summary>
        public static int WhileAStrangerServes(string endpoint, Action visit) =>
            IsWindows ? ServeUnidentified(endpoint, visit) : ServeAsNobody(endpoint, visit);

        /// <summary>A socket belongs to whoever called listen.</summary>
        private static int ServeAsNobody(string endpoint, Action visit)
        {
            const uint Nobody = 65534;
            Check.SkipUnless(geteuid() == 0, "only root can act as another user");
            using var listener = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
            listener.Bind(new UnixDomainSocketEndPoint(endpoint));
            try
            {
                Check.Equal(0, seteuid(Nobody));
                listener.Listen(1);
                Check.Equal(0, seteuid(0));
                visit();
                using Socket visitor = listener.Accept();
                return visitor.Receive(new byte[1]);
            }
            finally
            {
                File.Delete(endpoint);
            }
        }

        /// <summary>Wine has one user. As with another's process, nobody may ask whose this one is.</summary>
        private static int ServeUnidentified(string endpoint, Action visit)
        {
            static void Admit(byte[]? list)
            {
                const int CurrentProcess = -1, SE_KERNEL_OBJECT = 6, DACL_SECURITY_INFORMATION = 4;
                Check.Equal(
                    0, SetSecurityInfo(CurrentProcess, SE_KERNEL_OBJECT, DACL_SECURITY_INFORMATION, 0, 0, list, 0));
            }

            using NamedPipeServerStream server = Listen(endpoint);
            Admit(new byte[] { 2, 0, 8, 0, 0, 0, 0, 0 }); // an access list with no entry
            try
            {
                visit();
            }
            finally
            {
                Admit(null);
            }
            return ReadFile(server.SafePipeHandle, new byte[1], 1, out int count, 0) ? count : 0;
        }

        [DllImport("libc")]
        private static extern int kill(int process, int signal);

        [DllImport("libc")]
        private static extern uint geteuid();

        [DllImport("libc")]
        private static extern int seteuid(uint user);

        [DllImport("ntdll")]
        private static extern int NtSuspendProcess(nint process);

        [DllImport("ntdll")]
        private static extern int NtResumeProcess(nint process);

        [DllImport("kernel32")]
        private static extern bool ReadFile(SafeHandle file, byte[] buffer, int size, out int count, nint overlapped);

        [DllImport("advapi32")]
        private static extern int SetSecurityInfo(
            nint handle, int kind, int parts, nint owner, nint group, byte[]? access, nint audit);
    }
}
