/* capture.c: a Windows program that runs a command line with its output on a pipe, as an editor or
 * a build tool does. It succeeds if the pipe has no writer left once the command has exited. */
#include <windows.h>

int main(int argc, char **argv)
{
    HANDLE reading, writing;
    SECURITY_ATTRIBUTES inherited = { .nLength = sizeof inherited, .bInheritHandle = TRUE };
    if (argc != 2 || !CreatePipe(&reading, &writing, &inherited, 0))
        return 2;
    STARTUPINFOA startup = { .cb = sizeof startup,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdOutput = writing,
                             .hStdError = writing };
    PROCESS_INFORMATION command;
    if (!CreateProcessA(NULL, argv[1], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &command))
        return 2;
    CloseHandle(writing);
    WaitForSingleObject(command.hProcess, INFINITE);

    char byte;
    for (DWORD waiting; PeekNamedPipe(reading, NULL, 0, NULL, &waiting, NULL);)
        if (!waiting || !ReadFile(reading, &byte, 1, &waiting, NULL))
            return 1;
    return GetLastError() != ERROR_BROKEN_PIPE;
}
