/* dates.c: the members of DateTime and TimeSpan. */
#include "vm/dates.h"
#include "vm/builtins/formulas.h"
#include "vm/text.h"

#include <math.h>

/* The unit that the member's name mentions. */
static int64_t unit_of(const struct call *call)
{
    return name_has(call, "Day")           ? TICKS_PER_DAY
           : name_has(call, "Hour")        ? TICKS_PER_HOUR
           : name_has(call, "Minute")      ? TICKS_PER_MINUTE
           : name_has(call, "Millisecond") ? TICKS_PER_MILLISECOND
           : name_has(call, "Second")      ? TICKS_PER_SECOND
                                           : 1;
}

static bool out_of_range(const struct call *call)
{
    return halt(call->m, "The result is outside the range of a %s",
                type_short_name(call->m, result_type(call)));
}

/* A DateTime keeps the kind of the first operand, unless the call names one. */
static bool give_ticks(const struct call *call, int64_t ticks)
{
    const struct value *kind = enum_input(call);
    if (result_type(call) != call->m->known[KNOWN_DATE_TIME])
        return give(call, ticks);
    if (ticks < 0 || ticks > LAST_DATE_TICKS || (kind && (uint64_t)kind->integer > DATE_LOCAL))
        return out_of_range(call);
    *call->result = date_value(call->m, ticks,
                               kind                                 ? (enum date_kind)kind->integer
                               : is_called(call, "ToUniversalTime") ? DATE_UTC
                               : is_called(call, "ToLocalTime")     ? DATE_LOCAL
                               : call->v[0]->type == result_type(call) ? call->v[0]->date_kind
                                                                       : DATE_UNSPECIFIED);
    return true;
}

static bool keep_ticks(const struct call *call)
{
    return give_ticks(call, call->v[0]->integer);
}

static bool ticks_per_unit(const struct call *call)
{
    return give(call, unit_of(call));
}

static bool span_from(const struct call *call)
{
    return span_of(call->v[0]->f64, unit_of(call), &call->result->integer) || out_of_range(call);
}

static bool get_total(const struct call *call)
{
    const int64_t most_ms = INT64_MAX / TICKS_PER_MILLISECOND;
    double total = (double)call->v[0]->integer * (1 / (double)unit_of(call));
    call->result->f64 = fmax(-(double)most_ms, fmin(total, (double)most_ms));
    return true;
}

static bool get_field(const struct call *call)
{
    int64_t unit = unit_of(call), count = call->v[0]->integer / unit;
    return give(call, unit == TICKS_PER_DAY ? count
                                            : count % (unit == TICKS_PER_HOUR          ? 24
                                                       : unit == TICKS_PER_MILLISECOND ? 1000
                                                                                       : 60));
}

static bool add_or_subtract(const struct call *call)
{
    int64_t a = call->v[0]->integer, b = call->v[1]->integer, ticks;
    if (operand_type(call, 1) == TYPE_F64 && !span_of(call->v[1]->f64, unit_of(call), &b))
        return out_of_range(call);
    bool overflows = name_has(call, "Subtract") ? __builtin_sub_overflow(a, b, &ticks)
                                                : __builtin_add_overflow(a, b, &ticks);
    return overflows ? out_of_range(call) : give_ticks(call, ticks);
}

static bool add_months(const struct call *call)
{
    struct day day = day_of(call->v[0]->integer);
    int64_t months = day.year * 12 + day.month - 1 +
                     call->v[1]->integer * (is_called(call, "AddYears") ? 12 : 1),
            ticks;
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
    *call->result =
        date_value(call->m, name_has(call, "Max") ? LAST_DATE_TICKS : 0, DATE_UNSPECIFIED);
    return true;
}

static bool to_text(const struct call *call)
{
    const char *format = name_has(call, "LongDate") ? "D"
                         : name_has(call, "Date")   ? "d"
                         : name_has(call, "Long")   ? "T"
                                                    : "t";
    return text_add_value(call->m, call->v[0], str_from(format)) &&
           text_finish(call->m, call->result);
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

const struct builtin date_builtins[] = {
    FORMULAS(TABLE_ROW)
    { "DateTime|TimeSpan.ctor Int64 ...", keep_ticks },
    { "DateTime|TimeSpan.get_Ticks|FromTicks|op_UnaryPlus|SpecifyKind|ToUniversalTime|ToLocalTime ...", keep_ticks },
    { "DateTime|TimeSpan.op_Addition|op_Subtraction|Subtract|Add ...", add_or_subtract },
    { "DateTime|TimeSpan.get_Days|get_Hour*|get_Minute*|get_Second*|get_Millisecond* ...", get_field },
    { "TimeSpan.ctor Int32 ...", construct_span },
    { "TimeSpan.get_TicksPer* Int64", ticks_per_unit },
    { "TimeSpan.From* Double TimeSpan", span_from },
    { "TimeSpan.get_Total* TimeSpan Double", get_total },
    { "DateTime.ctor Int32 ...", construct_date },
    { "DateTime.AddMonths|AddYears ...", add_months },
    { "DateTime.Add* ...", add_or_subtract },
    { "DateTime.get_Date ...", get_date },
    { "DateTime.get_Kind ...", get_kind },
    { "DateTime.get_DayOfWeek ...", get_weekday },
    { "DateTime.get_MinValue|get_MaxValue ...", get_limit },
    { "DateTime.ToLong*|ToShort* DateTime String", to_text },
    { 0 },
};
/* clang-format on */
