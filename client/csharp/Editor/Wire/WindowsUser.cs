using System.Runtime.InteropServices;

namespace Tsuyu
{
    /// <summary>
    /// Whose a process is. Mono implements neither WindowsIdentity.User nor the Owner that
    /// PipeOptions.CurrentUserOnly needs.
    /// </summary>
    internal static class WindowsUser
    {
        private const int PROCESS_QUERY_LIMITED_INFORMATION = 0x1000, TOKEN_QUERY = 8, TokenUser = 1;
        private const int RecordSize = 128; // a TOKEN_USER, which starts with its SID's address, and that SID

        /// <summary>Whether this user does; false too for a process that may not be asked.</summary>
        public static bool Owns(int processId)
        {
            nint ours = Marshal.AllocHGlobal(2 * RecordSize), theirs = ours + RecordSize;
            nint process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, false, processId);
            bool isOwn = process != 0 && ReadUser(process, theirs) && ReadUser(GetCurrentProcess(), ours) &&
                EqualSid(Marshal.ReadIntPtr(ours), Marshal.ReadIntPtr(theirs));
            if (process != 0)
                CloseHandle(process);
            Marshal.FreeHGlobal(ours);
            return isOwn;
        }

        private static bool ReadUser(nint process, nint record)
        {
            if (!OpenProcessToken(process, TOKEN_QUERY, out nint token))
                return false;
            bool isRead = GetTokenInformation(token, TokenUser, record, RecordSize, out _);
            CloseHandle(token);
            return isRead;
        }

        [DllImport("kernel32")]
        private static extern nint GetCurrentProcess();

        [DllImport("kernel32")]
        private static extern nint OpenProcess(int access, bool isInherited, int processId);

        [DllImport("kernel32")]
        private static extern bool CloseHandle(nint handle);

        [DllImport("advapi32")]
        private static extern bool OpenProcessToken(nint process, int access, out nint token);

        [DllImport("advapi32")]
        private static extern bool GetTokenInformation(nint token, int kind, nint record, int size, out int length);

        [DllImport("advapi32")]
        private static extern bool EqualSid(nint first, nint second);
    }
}
