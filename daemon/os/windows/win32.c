#include "os/windows/win32.h"

wchar_t *win32_wide(struct arena *arena, struct str text)
{
    wchar_t *wide = arena_array(arena, wchar_t, text.len + 1);
    MultiByteToWideChar(CP_UTF8, 0, text.ptr, (int)text.len, wide, (int)text.len);
    return wide;
}

char *win32_utf8(struct arena *arena, const wchar_t *text)
{
    enum { BYTES_PER_UNIT = 3 };
    size_t size = wcslen(text) * BYTES_PER_UNIT + 1;
    char *utf8 = arena_array(arena, char, size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, (int)size, NULL, NULL);
    return utf8;
}

enum status win32_open(const char *path, DWORD access, DWORD disposition, HANDLE *file,
                       struct error *err)
{
    struct arena arena = { 0 };
    *file = CreateFileW(win32_wide(&arena, str_from(path)), access,
                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                        FILE_ATTRIBUTE_NORMAL, NULL);
    enum status status = *file == INVALID_HANDLE_VALUE ? win32_fail(err, path) : STATUS_OK;
    arena_free(&arena);
    return status;
}

PSID win32_user_of(struct arena *arena, HANDLE process)
{
    HANDLE token;
    if (!OpenProcessToken(process, TOKEN_QUERY, &token))
        return NULL;
    DWORD size = sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE;
    TOKEN_USER *user = arena_alloc(arena, size);
    bool is_known = GetTokenInformation(token, TokenUser, user, size, &size);
    CloseHandle(token);
    return is_known ? user->User.Sid : NULL;
}

bool win32_is_own_process(ULONG process_id)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process_id);
    if (!process)
        return false;
    struct arena arena = { 0 };
    PSID theirs = win32_user_of(&arena, process);
    PSID ours = win32_user_of(&arena, GetCurrentProcess());
    bool is_own = theirs && ours && EqualSid(theirs, ours);
    arena_free(&arena);
    CloseHandle(process);
    return is_own;
}
