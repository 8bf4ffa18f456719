/* dates.h: DateTime and TimeSpan, which count ticks of 100 ns. Local time is UTC here. */
#ifndef VM_DATES_H
#define VM_DATES_H

#include "vm/machine.h"

#define TICKS_PER_MILLISECOND INT64_C(10000)
#define TICKS_PER_SECOND (1000 * TICKS_PER_MILLISECOND)
#define TICKS_PER_MINUTE (60 * TICKS_PER_SECOND)
#define TICKS_PER_HOUR (60 * TICKS_PER_MINUTE)
#define TICKS_PER_DAY (24 * TICKS_PER_HOUR)
#define TICKS_OF_1970 (719162 * TICKS_PER_DAY)
#define LAST_DATE_TICKS (3652059 * TICKS_PER_DAY - 1)

#define DATE_EXAMPLE "2030-01-31T20:00:00"

enum date_kind { DATE_UNSPECIFIED, DATE_UTC, DATE_LOCAL };

struct day {
    int64_t year, month, day;
};

struct day day_of(int64_t ticks);
bool day_ticks(struct day day, int64_t *ticks); /* false if there is no such day */
int days_in_month(int64_t year, int64_t month);

struct value date_value(const struct machine *m, int64_t ticks, enum date_kind kind);
struct value date_of_binary(const struct machine *m, int64_t binary);

/* So many units, to the millisecond. False if that is not a TimeSpan. */
bool span_of(double count, int64_t unit_ticks, int64_t *ticks);

/* .NET reads many more layouts than these do, so a text may be neither read nor known as wrong. */
enum parse_outcome { TEXT_IS_READ, TEXT_IS_WRONG, TEXT_IS_UNKNOWN };

/* 2031-04-05, 2031/4/5 20:30 or 2031-04-05T20:30:00.5+09:00; and 1.02:03:04.5 or a part of that.
 * Each leaves the value's type, and leaves all of it unless the text is read. */
enum parse_outcome date_parse(struct str text, struct value *out);
enum parse_outcome span_parse(struct str text, struct value *out);

/* ToString(format) in the invariant culture. False if the format is wrong or not built in. */
bool date_format(struct buf *out, const struct value *date, struct str format);
bool span_format(struct buf *out, int64_t ticks, struct str format);

#endif
