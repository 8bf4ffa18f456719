/* setup.c: making a Windows process speak UTF-8 and leave bytes alone. */
#include "os/process.h"

#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <shellapi.h>
#include <stdlib.h>

enum { OUTPUT_BUFFER_BYTES = 64 << 10 };

static UINT former_input_page, former_output_page;

static void read_arguments(int *argc, char ***argv)
{
    static struct arena arena; /* the arguments last as long as the process */
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide)
        return;
    *argc = count;
    *argv = arena_array(&arena, char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        (*argv)[i] = win32_utf8(&arena, wide[i]);
    LocalFree(wide);
}

/* A detached process starts without them. */
static void open_standard_streams(void)
{
    FILE *const streams[] = { stdin, stdout, stderr };
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        bool is_open = fileno(streams[i]) >= 0 && _get_osfhandle(fileno(streams[i])) >= 0;
        if (is_open || freopen("NUL", streams[i] == stdin ? "rb" : "wb", streams[i]))
            _setmode(fileno(streams[i]), _O_BINARY);
    }
    /* Left alone, a console gets one byte at a time, which is slow and splits characters. */
    setvbuf(stdout, NULL, _IOFBF, OUTPUT_BUFFER_BYTES);
    setvbuf(stderr, NULL, _IONBF, 0);
}

/* The code pages belong to the console, which outlives us. */
static void restore_console(void)
{
    fflush(stdout);
    SetConsoleCP(former_input_page);
    SetConsoleOutputCP(former_output_page);
}

static void prepare_console(void)
{
    const DWORD outputs[] = { STD_OUTPUT_HANDLE, STD_ERROR_HANDLE };
    bool has_console = false;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        DWORD mode;
        if (!GetConsoleMode(GetStdHandle(outputs[i]), &mode))
            continue;
        SetConsoleMode(GetStdHandle(outputs[i]), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        has_console = true;
    }
    if (!has_console)
        return;
    former_input_page = GetConsoleCP();
    former_output_page = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

void os_process_setup(int *argc, char ***argv)
{
    read_arguments(argc, argv);
    open_standard_streams();
    prepare_console();
}

void os_trim_memory(void)
{
    _heapmin();
}
