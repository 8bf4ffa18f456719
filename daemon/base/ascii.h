/* ascii.h: classes of bytes. Unlike <ctype.h>, these take any char and ignore the locale. */
#ifndef BASE_ASCII_H
#define BASE_ASCII_H

#include <stdbool.h>
#include <string.h>

static inline bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool ascii_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_letter(char c)
{
    return ascii_is_lower((char)(c | ('a' - 'A')));
}

/* What an identifier starts with, and what it goes on with. */
static inline bool ascii_starts_name(char c)
{
    return ascii_is_letter(c) || c == '_';
}

static inline bool ascii_continues_name(char c)
{
    return ascii_starts_name(c) || ascii_is_digit(c);
}

static inline bool ascii_is_control(char c)
{
    return (unsigned char)c < ' ' || c == 0x7F;
}

static inline bool ascii_ends_line(char c)
{
    return c == '\n' || c == '\r';
}

/* NUL is in no set. */
static inline bool ascii_is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set != '\0';
}

static inline char ascii_lower(char c)
{
    return (char)(ascii_is_upper(c) ? c - 'A' + 'a' : c);
}

/* The value of a hexadecimal digit, or -1. */
static inline int ascii_hex_value(char c)
{
    c = ascii_lower(c);
    return ascii_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

#endif
