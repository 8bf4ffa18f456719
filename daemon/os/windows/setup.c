/* setup.c: making a Windows process speak UTF-8 and leave bytes alone. */
#include "os/process.h"

#include "os/path.h"
#include "os/windows/console.h"
#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <shellapi.h>

enum { OUTPUT_BUFFER_BYTES = 64 << 10 };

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

/* A shell may pass the working directory on as it was typed, and "assets" is not "Assets" to us. */
static void respell_working_directory(void)
{
    struct arena arena = { 0 };
    const char *typed = os_path_absolute(&arena, "."), *stored = os_path_as_stored(&arena, typed);
    if (strcmp(typed, stored) != 0)
        SetCurrentDirectoryW(win32_wide(&arena, str_from(stored)));
    arena_free(&arena);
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
    setvbuf(stdout, NULL, _IOFBF, OUTPUT_BUFFER_BYTES);
    setvbuf(stderr, NULL, _IONBF, 0);
}

void native_end_interrupted(void)
{
    ExitProcess(CONTROL_C_EXIT);
}

/* It has a thread of its own, and the process ends when it returns. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    if (!os_stop_new_writes())
        Sleep(INFINITE);
    return FALSE;
}

void os_process_setup(int *argc, char ***argv)
{
    read_arguments(argc, argv);
    respell_working_directory();
    open_standard_streams();
    console_take_output();
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void os_trim_memory(void)
{
    _heapmin();
}

void os_yield(void)
{
    SwitchToThread();
}

void os_pause(unsigned duration_us)
{
    Sleep((duration_us + 999) / 1000);
}
