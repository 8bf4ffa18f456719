/* ascii.h: classes of bytes. Unlike <ctype.h>, these take any char and ignore the locale. */
#ifndef BASE_ASCII_H
#define BASE_ASCII_H

#include <stdbool.h>
#include <stdint.h>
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

/* In any base up to 36. What is no digit gets a value that no base has. */
static inline unsigned ascii_digit_value(char c)
{
    if (ascii_is_digit(c))
        return (unsigned)(c - '0');
    return ascii_is_letter(c) ? (unsigned)(ascii_lower(c) - 'a' + 10) : UINT8_MAX;
}

/* The byte that two hexadecimal digits spell, or -1. */
static inline int ascii_hex_byte(const char digits[2])
{
    unsigned high = ascii_digit_value(digits[0]), low = ascii_digit_value(digits[1]);
    return high < 16 && low < 16 ? (int)(high << 4 | low) : -1;
}

#endif
