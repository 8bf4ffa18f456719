/* scanner.c: a Windows program that holds a file open as a virus scanner does, and runs a command
 * line. It lets go a moment after a temporary file has appeared in the working directory, and exits
 * as the command does. */
#include <windows.h>

enum { LOOK_INTERVAL_MS = 2, SCAN_MS = 100 };

static BOOL has_temporary_file(void)
{
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA("*.tmp", &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 3;
    HANDLE held = CreateFileA(argv[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    STARTUPINFOA startup = { .cb = sizeof startup };
    PROCESS_INFORMATION command;
    if (held == INVALID_HANDLE_VALUE ||
        !CreateProcessA(NULL, argv[2], NULL, NULL, FALSE, 0, NULL, NULL, &startup, &command))
        return 3;
    while (!has_temporary_file() &&
           WaitForSingleObject(command.hProcess, LOOK_INTERVAL_MS) == WAIT_TIMEOUT)
        continue;
    WaitForSingleObject(command.hProcess, SCAN_MS);
    CloseHandle(held);

    DWORD status;
    WaitForSingleObject(command.hProcess, INFINITE);
    GetExitCodeProcess(command.hProcess, &status);
    return (int)status;
}
