/* console.c: a Windows program that runs a command line on a Japanese console of its own, gives it
 * its own input, and prints the first row of the screen in UTF-8. It fails if the command has
 * changed the console's code page by the time that it reads. */
#include <windows.h>

#define HAS_CONSOLE "TSUYU_TEST_HAS_CONSOLE"

enum { SHIFT_JIS = 932, ROW_UNITS = 80, MORE_THAN_A_PIPE_HOLDS = 1 << 16 };

static HANDLE open_screen(SECURITY_ATTRIBUTES *inherited)
{
    SetConsoleOutputCP(SHIFT_JIS);
    return CreateFileA("CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       inherited, OPEN_EXISTING, 0, NULL);
}

/* AllocConsole would want a display. A console without a window comes only with a new process. */
static int run_again_with_a_console(void)
{
    STARTUPINFOA startup = { .cb = sizeof startup,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                             .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE) };
    PROCESS_INFORMATION self;
    DWORD status = 2;
    SetEnvironmentVariableA(HAS_CONSOLE, "1");
    if (CreateProcessA(NULL, GetCommandLineA(), NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL,
                       &startup, &self)) {
        WaitForSingleObject(self.hProcess, INFINITE);
        GetExitCodeProcess(self.hProcess, &status);
    }
    return (int)status;
}

int main(int argc, char **argv)
{
    if (!GetEnvironmentVariableA(HAS_CONSOLE, NULL, 0))
        return run_again_with_a_console();
    static char text[MORE_THAN_A_PIPE_HOLDS], blank[MORE_THAN_A_PIPE_HOLDS];
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE), reading, writing;
    SECURITY_ATTRIBUTES inherited = { .nLength = sizeof inherited, .bInheritHandle = TRUE };
    DWORD length, done;
    if (argc != 2 || !ReadFile(GetStdHandle(STD_INPUT_HANDLE), text, sizeof text, &length, NULL) ||
        !CreatePipe(&reading, &writing, &inherited, 1))
        return 2;
    SetHandleInformation(writing, HANDLE_FLAG_INHERIT, 0);
    HANDLE screen = open_screen(&inherited);
    STARTUPINFOA startup = { .cb = sizeof startup,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = reading,
                             .hStdOutput = screen,
                             .hStdError = screen };
    PROCESS_INFORMATION command;
    if (!CreateProcessA(NULL, argv[1], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &command))
        return 2;

    FillMemory(blank, sizeof blank, '\n');
    WriteFile(writing, blank, sizeof blank, &done, NULL);
    UINT page = GetConsoleOutputCP();
    WriteFile(writing, text, length, &done, NULL);
    CloseHandle(writing);
    WaitForSingleObject(command.hProcess, INFINITE);

    wchar_t row[ROW_UNITS];
    ReadConsoleOutputCharacterW(screen, row, ROW_UNITS, (COORD){ 0, 0 }, &done);
    int size = WideCharToMultiByte(CP_UTF8, 0, row, (int)done, text, sizeof text, NULL, NULL);
    WriteFile(output, text, (DWORD)size, &done, NULL);
    return page != SHIFT_JIS;
}
