/* console.c: the code page belongs to the user's console, and changing it resets a Japanese font.
 * So text goes in and out as UTF-16. The C library cannot be given a stream that converts, so its
 * streams write to a pipe, and a thread converts what comes out of that. */
#include "os/windows/console.h"

#include "base/utf8.h"
#include "os/process.h"
#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum { STREAM_COUNT = 3, PIECE_UNITS = 4096, LONGEST_CHARACTER_BYTES = 4, END_OF_INPUT = 0x1A };

static struct {
    HANDLE screen, thread;
    int reading;
    bool takes[STREAM_COUNT]; /* by descriptor */
} relay;

static HANDLE handle_of(int stream)
{
    return uv_get_osfhandle(stream);
}

static bool is_console(int stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool os_is_terminal(int stream)
{
    return relay.takes[stream] || is_console(stream);
}

/* All of the text, less a character that is cut off at its end. */
static size_t whole_length(struct str text)
{
    for (size_t back = 1; back < LONGEST_CHARACTER_BYTES && back <= text.len; back++) {
        unsigned char byte = (unsigned char)text.ptr[text.len - back];
        if (!utf8_is_continuation((char)byte))
            return (size_t)utf8proc_utf8class[byte] > back ? text.len - back : text.len;
    }
    return text.len;
}

static DWORD WINAPI copy_to_screen(void *unused)
{
    (void)unused;
    char bytes[PIECE_UNITS];
    wchar_t units[PIECE_UNITS];
    size_t held = 0;
    for (int got;
         (got = _read(relay.reading, bytes + held, (unsigned)(sizeof bytes - held))) > 0;) {
        held += (size_t)got;
        size_t whole = whole_length((struct str){ bytes, held });
        int count = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)whole, units, PIECE_UNITS);
        DWORD written;
        WriteConsoleW(relay.screen, units, (DWORD)count, &written, NULL);
        held -= whole;
        memmove(bytes, bytes + whole, held);
    }
    return 0;
}

static void finish_output(void)
{
    fflush(stdout);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (relay.takes[stream])
            _close(stream);
    }
    WaitForSingleObject(relay.thread, INFINITE);
}

static bool open_screen(int stream)
{
    DWORD mode;
    HANDLE self = GetCurrentProcess();
    if (!GetConsoleMode(handle_of(stream), &mode))
        return false;
    SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    return DuplicateHandle(self, handle_of(stream), self, &relay.screen, 0, FALSE,
                           DUPLICATE_SAME_ACCESS);
}

/* One pipe serves both streams, which keeps them in order. */
void console_take_output(void)
{
    const int streams[] = { fileno(stdout), fileno(stderr) };
    int ends[2];
    if (!(open_screen(streams[0]) || open_screen(streams[1])) ||
        _pipe(ends, PIECE_UNITS, _O_BINARY | _O_NOINHERIT) != 0)
        return;
    relay.reading = ends[0];
    relay.thread = CreateThread(NULL, 0, copy_to_screen, NULL, 0, NULL);
    if (relay.thread) {
        for (size_t i = 0; i < COUNT_OF(streams); i++)
            relay.takes[streams[i]] = is_console(streams[i]);
        for (size_t i = 0; i < COUNT_OF(streams); i++) {
            if (relay.takes[streams[i]])
                _dup2(ends[1], streams[i]);
        }
        atexit(finish_output);
    }
    _close(ends[1]);
}

bool native_read_console(struct arena *arena, struct str *text)
{
    int stream = fileno(stdin);
    if (!is_console(stream))
        return false;
    VEC(wchar_t) typed = { 0 };
    wchar_t unit;
    DWORD count;
    while (ReadConsoleW(handle_of(stream), &unit, 1, &count, NULL) && count && unit != END_OF_INPUT)
        vec_push(arena, &typed, unit);
    vec_push(arena, &typed, L'\0');
    *text = str_from(win32_utf8(arena, typed.items));
    return true;
}
