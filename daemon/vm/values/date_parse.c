/* date_parse.c: dates and spans from text.
 *
 * In a layout each of `field_letters` is a field, and the text may end at a bar.
 */
#include "vm/values/dates.h"

enum { ZONE_HOURS_LIMIT = 14 };

enum field { YEAR, MONTH, DAY, SPAN_DAYS, HOURS, MINUTES, SECONDS, FRACTION, FIELD_COUNT };

static const char field_letters[] = "yodnhmsf";
static const uint8_t most_digits[FIELD_COUNT] = { 4, 2, 2, 7, 2, 2, 2, 7 };

static bool take_field(struct str *text, enum field field, int64_t *number)
{
    size_t most = most_digits[field], count = 0;
    for (; count < MIN(most, text->len) && ascii_is_digit(text->ptr[count]); count++)
        *number = *number * 10 + (text->ptr[count] - '0');
    for (size_t i = count; field == FRACTION && i < most; i++)
        *number *= 10;
    *text = str_skip(*text, count);
    return field == YEAR ? count == most : count > 0;
}

static bool take_mark(struct str *text, char mark)
{
    static const char *const alternatives[] = { "-/", "T ", "+-" };
    bool is_there = text->len && text->ptr[0] == mark;
    for (size_t i = 0; text->len && i < COUNT_OF(alternatives); i++)
        is_there |= alternatives[i][0] == mark && alternatives[i][1] == text->ptr[0];
    *text = str_skip(*text, is_there);
    return is_there;
}

static bool fits(struct str text, const char *layout, int64_t fields[FIELD_COUNT])
{
    memset(fields, 0, FIELD_COUNT * sizeof *fields);
    for (; *layout && (*layout != '|' || text.len); layout++) {
        const char *letter = strchr(field_letters, *layout);
        size_t field = letter ? (size_t)(letter - field_letters) : FIELD_COUNT;
        if (*layout != '|' &&
            !(letter ? take_field(&text, field, &fields[field]) : take_mark(&text, *layout)))
            return false;
    }
    return !text.len;
}

static bool has_any(struct str text, bool (*is_wanted)(char))
{
    for (size_t i = 0; i < text.len; i++) {
        if (is_wanted(text.ptr[i]))
            return true;
    }
    return false;
}

/* No layout of .NET's is without a digit. */
static enum parse_outcome misfit(struct str text)
{
    return has_any(text, ascii_is_digit) ? TEXT_IS_UNKNOWN : TEXT_IS_WRONG;
}

static bool time_ticks(const int64_t *fields, int64_t *ticks)
{
    *ticks = fields[HOURS] * TICKS_PER_HOUR + fields[MINUTES] * TICKS_PER_MINUTE +
             fields[SECONDS] * TICKS_PER_SECOND + fields[FRACTION];
    return fields[HOURS] < 24 && fields[MINUTES] < 60 && fields[SECONDS] < 60;
}

/* Takes Z, +09:00 or -0500 off the end of a time. */
static enum date_kind take_zone(struct str *text, int64_t *offset)
{
    static const char *const layouts[] = { "+h:m", "+hm" };
    int64_t fields[FIELD_COUNT];
    if (str_strip_suffix(text, STR("Z")))
        return DATE_UTC;
    for (size_t i = 0, length = strlen("+00:00"); i < COUNT_OF(layouts) && length < text->len;
         i++, length--) {
        struct str zone = str_skip(*text, text->len - length);
        if (!fits(zone, layouts[i], fields) || !time_ticks(fields, offset) ||
            *offset > ZONE_HOURS_LIMIT * TICKS_PER_HOUR)
            continue;
        *offset *= zone.ptr[0] == '-' ? -1 : 1;
        text->len -= length;
        return DATE_LOCAL;
    }
    *offset = 0;
    return DATE_UNSPECIFIED;
}

enum parse_outcome date_parse(struct str text, struct value *out)
{
    int64_t fields[FIELD_COUNT], day, time, offset = 0;
    text = str_trim(text);
    enum date_kind kind = take_zone(&text, &offset);
    if (!fits(text, "y-o-d|Th:m|:s|.f", fields))
        return kind == DATE_LOCAL ? TEXT_IS_UNKNOWN : misfit(text);
    if (!day_ticks((struct day){ fields[YEAR], fields[MONTH], fields[DAY] }, &day) ||
        !time_ticks(fields, &time))
        return TEXT_IS_WRONG;
    int64_t ticks = day + time - offset;
    if (ticks < 0 || ticks > LAST_DATE_TICKS)
        return TEXT_IS_UNKNOWN;
    out->integer = ticks;
    out->date_kind = (uint8_t)kind;
    return TEXT_IS_READ;
}

enum parse_outcome span_parse(struct str text, struct value *out)
{
    int64_t fields[FIELD_COUNT], ticks;
    text = str_trim(text);
    bool is_negative = str_strip_prefix(&text, STR("-"));
    if (!fits(text, "h:m|:s|.f", fields) && !fits(text, "n|.h:m|:s|.f", fields) &&
        !fits(text, "n:h:m:s|.f", fields))
        return has_any(text, ascii_is_letter) ? TEXT_IS_WRONG : misfit(text);
    if (!time_ticks(fields, &ticks)) /* .NET may then take the hours for days */
        return fields[HOURS] < 24 ? TEXT_IS_WRONG : TEXT_IS_UNKNOWN;
    ticks += fields[SPAN_DAYS] * TICKS_PER_DAY;
    out->integer = is_negative ? -ticks : ticks;
    return TEXT_IS_READ;
}
