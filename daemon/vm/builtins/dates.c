/* dates.c: the members of DateTime and TimeSpan. */
#include "vm/values/dates.h"
#include "vm/builtins/formulas.h"
#include "vm/values/numbers.h"
#include "vm/values/text.h"

#include <math.h>

static bool out_of_range(const struct call *call)
{
    return halt(call->m, "The result is outside the range of a %s",
                type_short_name(call->m, result_type(call)));
}

static bool give_date(const struct call *call, int64_t ticks, int64_t kind)
{
    if (ticks < 0 || ticks > LAST_DATE_TICKS || (uint64_t)kind > DATE_LOCAL)
        return out_of_range(call);
    *call->result = date_value(call->m, ticks, (enum date_kind)kind);
    return true;
}

/* A DateTime keeps the kind of the first operand, unless the call names one. */
static bool give_ticks(const struct call *call, int64_t ticks)
{
    if (result_type(call) != call->m->known[KNOWN_DATE_TIME])
        return give(call, ticks);
    const struct value *named = enum_input(call), *first = call->v[0];
    int64_t kept = first->type == result_type(call) ? first->date_kind : DATE_UNSPECIFIED;
    return give_date(call, ticks, named ? named->integer : kept);
}

static bool change_kind(const struct call *call)
{
    return give_date(call, call->v[0]->integer, variant_of(call));
}

static bool keep_ticks(const struct call *call)
{
    return give_ticks(call, call->v[0]->integer);
}

static bool span_from(const struct call *call)
{
    return span_of(call->v[0]->f64, variant_of(call), &call->result->integer) || out_of_range(call);
}

static bool get_total(const struct call *call)
{
    const int64_t most_ms = INT64_MAX / TICKS_PER_MILLISECOND;
    double total = (double)call->v[0]->integer * (1 / (double)variant_of(call));
    call->result->f64 = fmax(-(double)most_ms, fmin(total, (double)most_ms));
    return true;
}

static bool get_field(const struct call *call)
{
    static const int64_t units[] = { TICKS_PER_MILLISECOND, TICKS_PER_SECOND, TICKS_PER_MINUTE,
                                     TICKS_PER_HOUR, TICKS_PER_DAY };
    int64_t ticks = call->v[0]->integer, unit = variant_of(call);
    for (size_t i = 0; i + 1 < COUNT_OF(units); i++) {
        if (units[i] == unit)
            ticks %= units[i + 1];
    }
    return give(call, ticks / unit);
}

static bool add_ticks(const struct call *call, int64_t added)
{
    int64_t ticks;
    return __builtin_add_overflow(call->v[0]->integer, added, &ticks) ? out_of_range(call)
                                                                      : give_ticks(call, ticks);
}

static bool add_span(const struct call *call)
{
    return add_ticks(call, call->v[1]->integer);
}

static bool add_units(const struct call *call)
{
    int64_t added;
    return span_of(call->v[1]->f64, variant_of(call), &added) ? add_ticks(call, added)
                                                              : out_of_range(call);
}

static bool subtract(const struct call *call)
{
    int64_t ticks;
    return __builtin_sub_overflow(call->v[0]->integer, call->v[1]->integer, &ticks)
               ? out_of_range(call)
               : give_ticks(call, ticks);
}

static bool add_months(const struct call *call)
{
    struct day day = day_of(call->v[0]->integer);
    int64_t months = day.year * 12 + day.month - 1 + call->v[1]->integer * variant_of(call), ticks;
    day.year = months / 12;
    day.month = months % 12 + 1;
    day.day = MIN(day.day, days_in_month(day.year, day.month));
    return day_ticks(day, &ticks) ? give_ticks(call, ticks + call->v[0]->integer % TICKS_PER_DAY)
                                  : out_of_range(call);
}

/* ([days,] hours, minutes, seconds [, milliseconds]) */
static bool construct_span(const struct call *call)
{
    static const int64_t units_ms[] = { 86400000, 3600000, 60000, 1000, 1 };
    int64_t milliseconds = 0;
    for (size_t i = 0; i < input_count(call); i++)
        milliseconds += call->v[i]->integer * units_ms[i + (input_count(call) == 3)];
    return !__builtin_mul_overflow(milliseconds, TICKS_PER_MILLISECOND, &call->result->integer) ||
           out_of_range(call);
}

/* (year, month, day [, hour, minute, second [, millisecond]] [, kind]) */
static bool construct_date(const struct call *call)
{
    static const int64_t units[] = { TICKS_PER_DAY, TICKS_PER_HOUR, TICKS_PER_MINUTE,
                                     TICKS_PER_SECOND, TICKS_PER_MILLISECOND };
    struct value *const *v = call->v;
    int64_t ticks;
    if (!day_ticks((struct day){ v[0]->integer, v[1]->integer, v[2]->integer }, &ticks))
        return halt(call->m, "There is no such day");
    for (size_t i = 3; operand_type(call, i) == TYPE_I32; i++) {
        if (!require_up_to(call, i, (size_t)(units[i - 3] / units[i - 2] - 1)))
            return false;
        ticks += v[i]->integer * units[i - 2];
    }
    return give_ticks(call, ticks);
}

static bool get_date(const struct call *call)
{
    return give_ticks(call, call->v[0]->integer - call->v[0]->integer % TICKS_PER_DAY);
}

static bool get_kind(const struct call *call)
{
    return give(call, call->v[0]->date_kind);
}

static bool get_limit(const struct call *call)
{
    return give_date(call, variant_of(call), DATE_UNSPECIFIED);
}

/* The variant is the letter of a standard format. */
static bool to_text(const struct call *call)
{
    const char format[] = { (char)variant_of(call), '\0' };
    return text_add_value(call->m, call->v[0], str_from(format)) &&
           text_finish(call->m, call->result);
}

/* Parse or TryParse. A date with a zone becomes local. */
static bool parse(const struct call *call)
{
    bool is_try = is_called(call, "TryParse");
    struct value *out = call->v[call->count - 1 - is_try];
    struct str text = text_operand(call, 0);
    if (!require_invariant(call))
        return false;
    enum parse_outcome outcome =
        (out->type == call->m->known[KNOWN_DATE_TIME] ? date_parse : span_parse)(text, out);
    if (outcome == TEXT_IS_UNKNOWN)
        return stop(call->m, "Reading a %s like \"%s\" is not built in",
                    type_short_name(call->m, out->type), text.ptr);
    out->date_kind = out->date_kind == DATE_UNSPECIFIED ? DATE_UNSPECIFIED : DATE_LOCAL;
    return is_try ? give(call, outcome == TEXT_IS_READ)
                  : outcome == TEXT_IS_READ || halt(call->m, MALFORMED_TEXT);
}

static int32_t day_of_year(int64_t ticks)
{
    int64_t first = 0;
    day_ticks((struct day){ day_of(ticks).year, 1, 1 }, &first);
    return (int32_t)((ticks - first) / TICKS_PER_DAY) + 1;
}

static bool get_weekday(const struct call *call)
{
    return give(call, (call->v[0]->integer / TICKS_PER_DAY + 1) % 7);
}

#define NO_DATE FAIL("There is no such year or month")
#define NEGATED (a == INT64_MIN ? FAIL("The result is outside the range of a TimeSpan") : -a)

/* clang-format off */
#define COMPARISONS(X, T) \
    X(2, T, op_Equality,    T, T, Boolean, a == b) X(2, T, op_Inequality,         T, T, Boolean, a != b) \
    X(2, T, op_LessThan,    T, T, Boolean, a < b)  X(2, T, op_LessThanOrEqual,    T, T, Boolean, a <= b) \
    X(2, T, op_GreaterThan, T, T, Boolean, a > b)  X(2, T, op_GreaterThanOrEqual, T, T, Boolean, a >= b)

#define FORMULAS(X) \
    COMPARISONS(X, TimeSpan) COMPARISONS(X, DateTime) \
    X(0, TimeSpan, get_Zero,     TimeSpan, 0) \
    X(0, TimeSpan, get_MinValue, TimeSpan, INT64_MIN) \
    X(0, TimeSpan, get_MaxValue, TimeSpan, INT64_MAX) \
    X(1, TimeSpan, Negate,           TimeSpan, TimeSpan, NEGATED) \
    X(1, TimeSpan, op_UnaryNegation, TimeSpan, TimeSpan, NEGATED) \
    X(1, TimeSpan, Duration,         TimeSpan, TimeSpan, a < 0 ? NEGATED : a) \
    X(1, DateTime, get_TimeOfDay, DateTime, TimeSpan, a % TICKS_PER_DAY) \
    X(1, DateTime, get_Year,      DateTime, Int32, (int32_t)day_of(a).year) \
    X(1, DateTime, get_Month,     DateTime, Int32, (int32_t)day_of(a).month) \
    X(1, DateTime, get_Day,       DateTime, Int32, (int32_t)day_of(a).day) \
    X(1, DateTime, get_DayOfYear, DateTime, Int32, day_of_year(a)) \
    X(1, DateTime, IsLeapYear,    integer, Boolean, a < 1 || a > 9999 ? NO_DATE : days_in_month(a, 2) == 29) \
    X(2, DateTime, DaysInMonth,   integer, integer, Int32, a < 1 || a > 9999 || b < 1 || b > 12 ? NO_DATE : days_in_month(a, b))

FORMULAS(DEFINE_STEP)

#define UNIT_ROWS(Unit, ticks) \
    { "TimeSpan.get_TicksPer" #Unit " Int64",          give_variant, .variant = (ticks) }, \
    { "TimeSpan.From" #Unit "s Double TimeSpan",       span_from,    .variant = (ticks) }, \
    { "TimeSpan.get_Total" #Unit "s TimeSpan Double",  get_total,    .variant = (ticks) }, \
    { "DateTime.Add" #Unit "s ...",                    add_units,    .variant = (ticks) }, \
    { "DateTime|TimeSpan.get_" #Unit "|get_" #Unit "s ...", get_field, .variant = (ticks) }

const struct builtin date_builtins[] = {
    FORMULAS(TABLE_ROW)
    UNIT_ROWS(Day, TICKS_PER_DAY),
    UNIT_ROWS(Hour, TICKS_PER_HOUR),
    UNIT_ROWS(Minute, TICKS_PER_MINUTE),
    UNIT_ROWS(Second, TICKS_PER_SECOND),
    UNIT_ROWS(Millisecond, TICKS_PER_MILLISECOND),
    { "DateTime|TimeSpan.ctor Int64 ...", keep_ticks },
    { "DateTime|TimeSpan.get_Ticks|FromTicks|op_UnaryPlus|SpecifyKind ...", keep_ticks },
    { "DateTime|TimeSpan.op_Addition|Add|AddTicks ...", add_span },
    { "DateTime|TimeSpan.op_Subtraction|Subtract ...", subtract },
    { "DateTime|TimeSpan.Parse|TryParse String DateTime|TimeSpan ...", parse },
    { "DateTime|TimeSpan.Parse|TryParse String IFormatProvider DateTime|TimeSpan ...", parse },
    { "TimeSpan.ctor Int32 ...", construct_span },
    { "DateTime.ctor Int32 ...", construct_date },
    { "DateTime.get_Date ...", get_date },
    { "DateTime.get_Kind ...", get_kind },
    { "DateTime.get_DayOfWeek ...", get_weekday },
    { "DateTime.AddMonths ...", add_months, .variant = 1 },
    { "DateTime.AddYears ...", add_months, .variant = 12 },
    { "DateTime.ToUniversalTime ...", change_kind, .variant = DATE_UTC },
    { "DateTime.ToLocalTime ...", change_kind, .variant = DATE_LOCAL },
    { "DateTime.get_MinValue ...", get_limit, .variant = 0 },
    { "DateTime.get_MaxValue ...", get_limit, .variant = LAST_DATE_TICKS },
    { "DateTime.ToLongDateString ...", to_text, .variant = 'D' },
    { "DateTime.ToShortDateString ...", to_text, .variant = 'd' },
    { "DateTime.ToLongTimeString ...", to_text, .variant = 'T' },
    { "DateTime.ToShortTimeString ...", to_text, .variant = 't' },
    { 0 },
};
/* clang-format on */
