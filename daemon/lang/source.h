/* source.h: source files on disk, and lines and columns in their text. */
#ifndef LANG_SOURCE_H
#define LANG_SOURCE_H

#include "lang/language.h"

/* Reads a file into the arena, without its byte order mark. It does not check the encoding. */
enum status source_read(struct arena *arena, const char *path, struct source *out,
                        struct error *err);

/* Replaces the file that `old` was read from, keeping its byte order mark. It refuses if the file
 * has changed since. */
enum status source_write(struct arena *arena, struct source old, struct str text,
                         struct error *err);

/* Whether the path lies in Sobakasu's or VRChat's package, or in Unity's cache of packages. An
 * update replaces such a file, so tsuyu does not edit it. */
bool source_is_installed(struct arena *arena, const char *path);

bool source_is_within(const char *path, const char *folder);

/* The offset of the first byte that is not UTF-8, or STR_NOT_FOUND. */
size_t source_find_bad_byte(struct str text);

static inline bool source_is_compiled(const struct language *language, const struct analysis *a)
{
    return !language->is_compiled || language->is_compiled(a);
}

/* The language's diagnostics, in order of place; or one error if the text is not UTF-8. It leaves
 * out the project's disabled codes, and those that a comment `tsuyu-ignore CODE` names at the end
 * of their line or alone on the line above. */
diagnostic_vec source_diagnose(const struct language *language, const struct analysis *a);

bool source_code_is_disabled(const struct environment *environment, const char *code);

/* Whether any of the text's `tsuyu-ignore` comments names the code. */
bool source_ignores_somewhere(const struct language *language, struct str text, const char *code);

diagnostic_vec source_encoding_error(struct arena *arena, struct span span); /* that one error */
diagnostic_vec source_check_encoding(struct arena *arena, struct str text);  /* it, or none */
extern const struct code encoding_code;

/* That some language has it. */
enum status source_check_suffix(const char *path, struct error *err);

/* Not if it is hidden, its name ends in "~", or it is a Unity project's Library, Temp or Logs. */
struct os_entry;
bool source_folder_is_searched(struct arena *arena, const struct os_entry *folder);

/* Adds `path` if it is a file, or the source files below it in sorted order, in the folders that
 * are searched. Each result is a C string that starts with `path`. */
enum status source_find_files(struct arena *arena, const char *path, str_vec *out,
                              struct error *err);

/* The same for several paths, with each file once. Finding none is a failure. */
enum status source_find_all(struct arena *arena, str_vec paths, str_vec *out, struct error *err);

enum column_unit { COLUMN_BYTES, COLUMN_UTF16, COLUMN_CHARACTERS, COLUMN_UNIT_COUNT };

extern const char *const column_unit_names[COLUMN_UNIT_COUNT]; /* the encodings that count so */

/* Both count from 0. */
struct position {
    uint32_t line, column;
};

/* Turns offsets into positions and back. It remembers where it was last, so a run of nearby places
 * costs one pass and no memory. LF, CRLF and CR each end a line. Start one as { text, unit }, with
 * a NUL after the text. */
struct line_cursor {
    struct str text;
    enum column_unit unit;
    uint32_t line, line_start, next_line_start; /* the last is 0 until it is known */
    uint32_t column, column_bytes;              /* the last place that was counted to */
};

struct position line_cursor_position(struct line_cursor *cursor, uint32_t offset);

/* Clamps: past a line's end to that end, past the last line to the text's end, and inside a
 * character to its start. */
uint32_t line_cursor_offset(struct line_cursor *cursor, struct position position);

/* The line that holds `offset`, without its line end. */
struct span source_line_at(struct str text, uint32_t offset);

/* How the text's first line ends, else "\n": for edits that add lines. */
struct str source_line_end(struct str text);

#endif
