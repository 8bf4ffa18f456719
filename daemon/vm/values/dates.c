#include "vm/values/dates.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { LAST_YEAR = 9999, FRACTION_DIGITS = 7, KIND_SHIFT = 62 };

int days_in_month(int64_t year, int64_t month)
{
    bool is_leap = year % 4 == 0 && (year % 100 || year % 400 == 0);
    return month == 2 ? 28 + is_leap : 30 + (int)((month + month / 8) % 2);
}

static int64_t days_before(int64_t year)
{
    return 365 * (year - 1) + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

struct day day_of(int64_t ticks)
{
    int64_t days = ticks / TICKS_PER_DAY;
    struct day day = { days / 366 + 1, 1 };
    while (days_before(day.year + 1) <= days)
        day.year++;
    for (days -= days_before(day.year); days >= days_in_month(day.year, day.month); day.month++)
        days -= days_in_month(day.year, day.month);
    day.day = days + 1;
    return day;
}

bool day_ticks(struct day day, int64_t *ticks)
{
    if (day.year < 1 || day.year > LAST_YEAR || day.month < 1 || day.month > 12 || day.day < 1 ||
        day.day > days_in_month(day.year, day.month))
        return false;
    int64_t days = days_before(day.year) + day.day - 1;
    while (--day.month)
        days += days_in_month(day.year, day.month);
    *ticks = days * TICKS_PER_DAY;
    return true;
}

struct value date_value(const struct machine *m, int64_t ticks, enum date_kind kind)
{
    return (struct value){ .integer = ticks,
                           .date_kind = (uint8_t)kind,
                           .type = m->known[KNOWN_DATE_TIME] };
}

struct value date_of_binary(const struct machine *m, int64_t binary)
{
    uint64_t kind = (uint64_t)binary >> KIND_SHIFT;
    return date_value(m, MIN(binary & (INT64_MAX >> 1), LAST_DATE_TICKS), MIN(kind, DATE_LOCAL));
}

bool span_of(double count, int64_t unit_ticks, int64_t *ticks)
{
    const int64_t unit_ms = unit_ticks / TICKS_PER_MILLISECOND,
                  most_ms = INT64_MAX / TICKS_PER_MILLISECOND;
    double milliseconds = count * (double)unit_ms + (count >= 0 ? 0.5 : -0.5);
    if (!(fabs(milliseconds) <= (double)most_ms))
        return false;
    *ticks = (int64_t)milliseconds * TICKS_PER_MILLISECOND;
    return true;
}

static bool put_number(struct buf *out, int64_t number, size_t width)
{
    buf_printf(out, "%0*" PRId64, (int)width, number);
    return true;
}

/* With F, zeros at the end are left out. */
static bool put_fraction(struct buf *out, uint64_t ticks, char letter, size_t count)
{
    char digits[FRACTION_DIGITS + 1];
    if (count > FRACTION_DIGITS)
        return false;
    snprintf(digits, sizeof digits, "%07u", (unsigned)(ticks % 10000000));
    while (letter == 'F' && count && digits[count - 1] == '0')
        count--;
    buf_append(out, (struct str){ digits, count });
    return true;
}

static bool put_name(struct buf *out, const char *name, size_t count)
{
    buf_append(out, (struct str){ name, count == 3 ? 3 : strlen(name) });
    return true;
}

static bool put_date_field(struct buf *out, const struct value *date, char letter, size_t count)
{
    static const char *const weekdays[] = { "Monday", "Tuesday",  "Wednesday", "Thursday",
                                            "Friday", "Saturday", "Sunday" };
    static const char *const months[] = { "January",   "February", "March",    "April",
                                          "May",       "June",     "July",     "August",
                                          "September", "October",  "November", "December" };
    static const char *const zones[] = {
        [DATE_UNSPECIFIED] = "", [DATE_UTC] = "Z", [DATE_LOCAL] = "+00:00"
    };
    int64_t ticks = date->integer, hour = ticks / TICKS_PER_HOUR % 24;
    struct day day = day_of(ticks);
    size_t start = out->len;
    switch (letter) {
    case 'y':
        return put_number(out, count <= 2 ? day.year % 100 : day.year, count);
    case 'M':
        return count <= 2 ? put_number(out, day.month, count)
                          : put_name(out, months[day.month - 1], count);
    case 'd':
        return count <= 2 ? put_number(out, day.day, count)
                          : put_name(out, weekdays[ticks / TICKS_PER_DAY % 7], count);
    case 'H':
    case 'h':
        return put_number(out, letter == 'H' ? hour : (hour + 11) % 12 + 1, MIN(count, 2));
    case 'm':
    case 's':
        return put_number(out, ticks / (letter == 'm' ? TICKS_PER_MINUTE : TICKS_PER_SECOND) % 60,
                          MIN(count, 2));
    case 't':
        buf_append(out, (struct str){ hour < 12 ? "AM" : "PM", MIN(count, 2) });
        return true;
    case 'f':
    case 'F':
        if (!put_fraction(out, (uint64_t)ticks, letter, count))
            return false;
        out->len -= out->len == start && start && out->ptr[start - 1] == '.';
        return true;
    case 'K':
        buf_puts(out, zones[date->date_kind]);
        return count == 1;
    default:
        for (size_t i = 0; i < count; i++)
            buf_putc(out, letter);
        return letter != 'z' && letter != 'g';
    }
}

static bool put_span_field(struct buf *out, const struct value *span, char letter, size_t count)
{
    uint64_t ticks = span->integer < 0 ? 0 - (uint64_t)span->integer : (uint64_t)span->integer;
    int64_t seconds = (int64_t)(ticks / TICKS_PER_SECOND);
    if (letter == 'd')
        return count <= 8 && put_number(out, seconds / 86400, count);
    if (ascii_lower(letter) == 'f')
        return put_fraction(out, ticks, letter, count);
    if (count > 2)
        return false;
    if (letter == 'h')
        return put_number(out, seconds / 3600 % 24, count);
    if (letter == 'm')
        return put_number(out, seconds / 60 % 60, count);
    return letter == 's' && put_number(out, seconds % 60, count);
}

/* A run of one letter is a field. A NUL follows the format. */
static bool put_fields(struct buf *out, const struct value *value, const char *format,
                       bool (*put_field)(struct buf *, const struct value *, char, size_t))
{
    for (const char *at = format; *at;) {
        const char run[] = { *at, 0 };
        size_t count = strspn(at, run);
        if (*at == '\'' || *at == '"') {
            count = strcspn(at + 1, run) + 2;
            if (!at[count - 1])
                return false;
            buf_append(out, (struct str){ at + 1, count - 2 });
        } else if (*at == '\\' || *at == '%') {
            count = 2;
            if (!at[1] || (*at == '%' && (at[1] == '%' || !put_field(out, value, at[1], 1))))
                return false;
            buf_append(out, (struct str){ at + 1, *at == '\\' });
        } else if (!put_field(out, value, *at, count)) {
            return false;
        }
        at += count;
    }
    return true;
}

bool date_format(struct buf *out, const struct value *date, struct str format)
{
    static const char *const standard[][2] = {
        { "G", "MM/dd/yyyy HH:mm:ss" },
        { "g", "MM/dd/yyyy HH:mm" },
        { "d", "MM/dd/yyyy" },
        { "D", "dddd, dd MMMM yyyy" },
        { "f", "dddd, dd MMMM yyyy HH:mm" },
        { "FU", "dddd, dd MMMM yyyy HH:mm:ss" },
        { "t", "HH:mm" },
        { "T", "HH:mm:ss" },
        { "Mm", "MMMM dd" },
        { "Yy", "yyyy MMMM" },
        { "s", "yyyy-MM-ddTHH:mm:ss" },
        { "u", "yyyy-MM-dd HH:mm:ssZ" },
        { "Oo", "yyyy-MM-ddTHH:mm:ss.fffffffK" },
        { "Rr", "ddd, dd MMM yyyy HH:mm:ss 'GMT'" },
    };
    if (format.len > 1)
        return put_fields(out, date, format.ptr, put_date_field);
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        if (!format.len || ascii_is_one_of(format.ptr[0], standard[i][0]))
            return put_fields(out, date, standard[i][1], put_date_field);
    }
    return false;
}

bool span_format(struct buf *out, int64_t ticks, struct str format)
{
    static const struct {
        const char *letters;
        const char *days, *time, *fraction; /* the first and the last only if there are any */
    } standard[] = {
        { "ctT", "d\\.", "hh\\:mm\\:ss", "\\.fffffff" },
        { "g", "d\\:", "h\\:mm\\:ss", "\\.FFFFFFF" },
        { "G", "", "d\\:hh\\:mm\\:ss\\.fffffff", "" },
    };
    struct value span = integer_value(TYPE_I64, ticks);
    if (format.len > 1)
        return put_fields(out, &span, format.ptr, put_span_field);
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        if (format.len && !ascii_is_one_of(format.ptr[0], standard[i].letters))
            continue;
        buf_puts(out, ticks < 0 ? "-" : "");
        return put_fields(out, &span, ticks / TICKS_PER_DAY ? standard[i].days : "",
                          put_span_field) &&
               put_fields(out, &span, standard[i].time, put_span_field) &&
               put_fields(out, &span, ticks % TICKS_PER_SECOND ? standard[i].fraction : "",
                          put_span_field);
    }
    return false;
}
