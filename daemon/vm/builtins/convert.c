/* convert.c: System.Convert, Parse and TryParse between the primitives and from strings. */
#include "vm/builtins/builtins.h"
#include "vm/numbers.h"
#include "vm/text.h"

static void convert_primitive(const struct op *op, struct runner *runner, int64_t horizon)
{
    const char *problem = number_convert(op->v[0], op->v[1]);
    if (problem)
        step_halt(op, runner, "%s", problem);
    else
        NEXT_STEP();
}

static const char *parse_string(struct machine *m, const struct value *string, struct value *out)
{
    struct units units = units_of(string);
    if (string->type == TYPE_VOID)
        return "The text is null";
    if (out->type != TYPE_CHAR)
        return number_parse(units_to_utf8(&m->spare, units), out);
    if (units.len != 1)
        return "The text is not one character";
    out->integer = units.ptr[0];
    return NULL;
}

static bool parse(const struct call *call)
{
    const char *problem = parse_string(call->m, call->v[0], call->result);
    return !problem || halt(call->m, "%s", problem);
}

static bool try_parse(const struct call *call)
{
    call->result->integer = !parse_string(call->m, call->v[0], call->v[1]);
    return true;
}

static bool convert_object(const struct call *call)
{
    struct machine *m = call->m;
    struct value from = *call->v[0];
    if (from.type == TYPE_VOID)
        return call->result->type != TYPE_CHAR ||
               call->callee->plan.operands[0].type == TYPE_OBJECT || halt_on_null(call, 0);
    if (from.type == TYPE_STRING)
        return parse(call);
    if (!type_is_primitive(from.type) && form_of(m, from.type) == FORM_INTEGER)
        from.type = enum_underlying(m, from.type);
    if (!type_is_primitive(from.type))
        return halt(m, "A %s does not convert to a %s", type_name(m, from.type),
                    type_name(m, call->result->type));
    const char *problem = number_convert(&from, call->result);
    return !problem || halt(m, "%s", problem);
}

#define CONVERSIONS(T)                                                                             \
    { "Convert.To" #T " primitive " #T, .step = convert_primitive, .is_pure = true },              \
        { "Convert.To" #T " String " #T, convert_object },                                         \
    {                                                                                              \
        "Convert.To" #T " Object " #T, convert_object                                              \
    }

const struct builtin convert_builtins[] = {
    CONVERSIONS(Boolean),
    CONVERSIONS(Char),
    CONVERSIONS(SByte),
    CONVERSIONS(Byte),
    CONVERSIONS(Int16),
    CONVERSIONS(UInt16),
    CONVERSIONS(Int32),
    CONVERSIONS(UInt32),
    CONVERSIONS(Int64),
    CONVERSIONS(UInt64),
    CONVERSIONS(Single),
    CONVERSIONS(Double),
    { "primitive.Parse String primitive", parse },
    { "primitive.TryParse String primitive Boolean", try_parse },
    { 0 },
};
