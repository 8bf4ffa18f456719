/* explain.c: why a use is not bound, under the codes that the C# compiler gives. */
#include "resolve/csharp/uses.h"
#include "resolve/suggestions.h"

enum { LISTED_OVERLOAD_LIMIT = 5 };

struct failure {
    struct resolver *r;
    const struct query *query;
    const struct cs_bound *bound;
};

static struct cs_explanation PRINTF_LIKE(3, 4)
    say(const struct resolver *r, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str message = arena_vprintf(r->arena, format, args);
    va_end(args);
    return (struct cs_explanation){ code, message, SIZE_MAX };
}

static struct cs_explanation say_unexposed(const struct resolver *r, const char *kind,
                                           const char *what)
{
    return say(r, "not-exposed", "C# would use %s%s, which is not exposed to Udon", kind, what);
}

const char *cs_member_name(const struct resolver *r, member_id member)
{
    return member_text(r, member, STYLE_CSHARP).ptr;
}

/* "int * float", or "-int". */
const char *cs_operation_text(const struct resolver *r, struct str symbol,
                              const struct cs_formal *operands, size_t count)
{
    const char *left = cs_type_name(r, operands[0].type);
    if (count == 1)
        return arena_printf(r->arena, "%.*s%s", STR_ARG(symbol), left).ptr;
    return arena_printf(r->arena, "%s %.*s %s", left, STR_ARG(symbol),
                        cs_type_name(r, operands[1].type))
        .ptr;
}

/* --- Members --- */

/* The namespace of an extension method that would serve, if only it were imported. */
static struct str unimported_namespace(const struct failure *f)
{
    struct resolver *r = f->r;
    member_vec extensions = cs_extensions_named(r, f->query->member);
    for (size_t i = 0; f->query->kind == QUERY_METHOD && i < extensions.count; i++)
        if (cs_extends(r, extensions.items[i], f->query))
            return name_text(r,
                             type_definition(r, member_get(r, extensions.items[i])->owner)->space);
    return STR("");
}

static struct cs_explanation missing_member(const struct failure *f)
{
    struct resolver *r = f->r;
    const struct query *query = f->query;
    const char *type = cs_type_name(r, query->type);
    bool is_known = cs_is_fully_known(r, query->type);

    /* A catalog lists no members of an unexposed type, so there a miss says nothing about C#. */
    if (type_definition(r, query->type) &&
        !cs_has_flag(r, query->type, DEFINITION_IS_EXPOSED | DEFINITION_IS_COMPLETE))
        return say_unexposed(r, "a member of the type ", type);
    if (query->kind == QUERY_NEW)
        return say(r, "CS1729", "%s has no public constructor", type);
    if (query->kind != QUERY_METHOD && query->arguments.count)
        return say(r, "CS0021", "%s has no indexer", type);

    const char *code = query->staticness == STATIC_ONLY ? "CS0117" : "CS1061";
    struct str space = query->staticness == STATIC_ONLY ? STR("") : unimported_namespace(f);
    if (space.len)
        return say(r, code, "'%.*s' is an extension method that needs 'using %s;'",
                   STR_ARG(query->member), space.ptr);

    struct cs_explanation explanation =
        is_known && r->image->knowledge != KNOWLEDGE_CATALOG
            ? say(r, code, "%s has no member '%.*s'", type, STR_ARG(query->member))
            : say(r, code, "the catalog has no member '%.*s' on %s", STR_ARG(query->member), type);
    if (!query->needs_no_advice)
        explanation.suggestions = suggest_member_names(r, query->type, query->member, RULES_CSHARP);
    return explanation;
}

static struct cs_explanation wrong_staticness(const struct failure *f, member_id member)
{
    const char *name = cs_member_name(f->r, member);
    if (f->query->staticness == STATIC_ONLY)
        return say(f->r, "CS0120", "%s needs an instance", name);
    return say(f->r, "CS0176", "%s is reached through its type, not through an instance", name);
}

static struct cs_explanation misused_constant(const struct failure *f)
{
    return say(f->r, f->bound->failure == CS_STATICNESS ? "CS0176" : "CS0131",
               "%s.%.*s is a constant: it can only be read, through its type",
               cs_type_name(f->r, f->query->type), STR_ARG(f->query->member));
}

static struct cs_explanation missing_accessor(const struct failure *f)
{
    struct resolver *r = f->r;
    const struct image_member *record = member_get(r, f->bound->member);
    const char *name = cs_member_name(r, f->bound->member);
    if (record->kind == MEMBER_EVENT)
        return say(r, "CS0070", "%s is an event, which can only be subscribed to", name);
    if (f->query->kind != QUERY_SET)
        return say(r, "CS0154", "%s can only be set", name);
    if (record->flags & MEMBER_IS_CONSTANT)
        return say(r, "CS0131", "%s is a constant", name);
    const char *code = record->kind == MEMBER_PROPERTY_GETTER ? "CS0200"
                       : record->flags & MEMBER_IS_STATIC     ? "CS0198"
                                                              : "CS0191";
    return say(r, code, "%s is read-only", name);
}

/* Where the choice is set, the property is accessible and only this accessor is not. */
static struct cs_explanation inaccessible(const struct failure *f)
{
    member_id member = f->bound->member;
    const struct image_member *record = member_get(f->r, member);
    const char *code = f->bound->choice.member.id != member ? "CS0122"
                       : member_is_setter(record)           ? "CS0272"
                                                            : "CS0271";
    return say(f->r, code, "%s is %s", cs_member_name(f->r, member),
               record->flags & MEMBER_IS_PROTECTED ? "protected" : "private");
}

/* --- Conversions --- */

static struct cs_explanation ambiguous_conversion(const struct resolver *r,
                                                  struct cs_conversion conversion)
{
    return say(r, cs_is_null(r, conversion.from) ? "CS0037" : "CS0457",
               "the conversion from %s to %s is ambiguous between %s and %s",
               cs_type_name(r, conversion.from), cs_type_name(r, conversion.to),
               cs_member_name(r, conversion.method.id), cs_member_name(r, conversion.rival.id));
}

static struct cs_explanation not_assignable(struct resolver *r, const struct argument *value,
                                            type_id to)
{
    const char *source = cs_type_name(r, value->type), *target = cs_type_name(r, to);
    bool is_constant = value->value.form == VALUE_CONSTANT;
    if (cs_is_null(r, value->type))
        return say(r, "CS0037", "%s is a value type, so it cannot be null", target);
    if (cs_cast_value(r, value, to).kind == CS_NONE)
        return say(r, "CS0029", "%s does not convert to %s", source, target);
    if (is_constant && value->type == TYPE_I32 && type_is_integer(to))
        return say(r, "CS0031", "%lld does not fit in %s", (long long)value->value.integer, target);
    if (is_constant && value->type == TYPE_F64 && (to == TYPE_F32 || to == TYPE_DECIMAL))
        return say(r, "CS0664", "a double does not convert to %s; end a literal with '%c'", target,
                   to == TYPE_F32 ? 'f' : 'm');
    return say(r, "CS0266", "%s converts to %s only with a cast", source, target);
}

struct cs_explanation cs_explain_assignment(struct resolver *r, const struct cs_bound *bound)
{
    if (bound->failure == CS_AMBIGUOUS_CONVERSION)
        return ambiguous_conversion(r, bound->conversion);
    return not_assignable(r, bound->arguments.items, bound->conversion.to);
}

/* --- Overloads --- */

/* An extension method's receiver has no number. */
static struct cs_explanation at_argument(const struct failure *f, size_t index,
                                         struct cs_explanation explanation)
{
    if (index >= f->bound->is_extension)
        explanation.argument = index - f->bound->is_extension;
    return explanation;
}

static struct cs_explanation bad_argument(const struct failure *f,
                                          const struct cs_candidate *candidate)
{
    struct resolver *r = f->r;
    size_t number = candidate->first_bad + !f->bound->is_extension;
    const struct argument *argument = &f->bound->arguments.items[candidate->first_bad];
    const struct cs_formal *formal = &candidate->formals[candidate->first_bad];
    const char *source = cs_type_name(r, argument->type), *target = cs_type_name(r, formal->type);
    const char *passing = passing_names[formal->passing];

    if (!number)
        return say(r, "CS1929", "the receiver must be %s, not %s", target, source);
    if (argument->passing == formal->passing && formal->passing != PASSING_VALUE)
        return say(r, "CS1503",
                   "argument %zu is passed with '%s', so it must be exactly %s, not %s", number,
                   passing, target, source);
    if (formal->passing == PASSING_REF || formal->passing == PASSING_OUT)
        return say(r, "CS1620", "argument %zu must be passed with '%s'", number, passing);
    if (argument->passing != PASSING_VALUE)
        return say(r, "CS1615", "argument %zu must not be passed with '%s'", number,
                   passing_names[argument->passing]);
    return say(r, "CS1503", "argument %zu: %s does not convert implicitly to %s", number, source,
               target);
}

static struct cs_explanation bad_name(const struct failure *f, const struct cs_candidate *candidate)
{
    struct str name = f->bound->arguments.items[candidate->first_bad].name;
    if (candidate->verdict == CS_UNKNOWN_NAME)
        return say(f->r, "CS1739", "no parameter is named '%.*s'", STR_ARG(name));
    if (candidate->verdict == CS_NAME_TAKEN)
        return say(f->r, "CS1744", "'%.*s' has an argument already", STR_ARG(name));
    return say(f->r, "CS8323", "'%.*s' is out of its place, so the arguments after it need names",
               STR_ARG(name));
}

/* For the verdicts that have more to say than a fixed phrase. */
static struct cs_explanation fault_of(const struct failure *f, const struct cs_candidate *candidate)
{
    if (candidate->verdict == CS_VIOLATES_CONSTRAINT || candidate->verdict == CS_BAD_PARAMETER_TYPE)
        return say(f->r, candidate->violation.code, "%s", candidate->violation.message.ptr);
    return at_argument(
        f, candidate->first_bad,
        (candidate->verdict == CS_BAD_ARGUMENT ? bad_argument : bad_name)(f, candidate));
}

struct str cs_candidate_reason(struct resolver *r, const struct query *query,
                               const struct cs_bound *bound, const struct cs_candidate *candidate)
{
    static const char *const fixed[CS_HIDDEN + 1] = {
        [CS_APPLICABLE] = "it fits, but no better than another",
        [CS_WORSE] = "it fits, but another fits better",
        [CS_NOT_INFERRED] = "the arguments do not decide its type arguments",
        [CS_TOO_FEW_ARGUMENTS] = "it takes more arguments",
        [CS_TOO_MANY_ARGUMENTS] = "it takes fewer arguments",
        [CS_UNDESCRIBED] = "it is not exposed, and the catalog does not give its parameters",
        [CS_WRONG_ARITY] = "it takes another number of type arguments",
        [CS_HIDDEN] = "it fits, but so does a member of a more derived type",
    };
    if (fixed[candidate->verdict])
        return str_from(fixed[candidate->verdict]);
    if (candidate->verdict == CS_WRONG_STATICNESS)
        return query->staticness == STATIC_ONLY ? STR("it needs an instance") : STR("it is static");
    return fault_of(&(struct failure){ r, query, bound }, candidate).message;
}

static bool is_closer(const struct failure *f, const struct cs_candidate *x,
                      const struct cs_candidate *y)
{
    if (x->verdict != y->verdict)
        return x->verdict < y->verdict;
    if (x->bad_count != y->bad_count)
        return x->bad_count < y->bad_count;
    return cs_member_extern(f->r, y->member.id, f->query->type) == NO_ID &&
           cs_member_extern(f->r, x->member.id, f->query->type) != NO_ID;
}

/* The candidate that came closest, other than `except`. */
static const struct cs_candidate *closest(const struct failure *f,
                                          const struct cs_candidate *except)
{
    const struct cs_candidate *best = NULL;
    for (size_t i = 0; i < f->bound->candidates.count; i++) {
        const struct cs_candidate *candidate = &f->bound->candidates.items[i];
        if (candidate != except && (!best || is_closer(f, candidate, best)))
            best = candidate;
    }
    return best ? best : except;
}

/* "; it takes (int x) or (int x, int y)", of those that can be called. */
static const char *usable_overloads(const struct failure *f)
{
    struct resolver *r = f->r;
    str_vec lists = { 0 };
    for (size_t i = 0; i < f->bound->candidates.count; i++) {
        member_id id = f->bound->candidates.items[i].member.id;
        if (!member_is_declared(r, id) && cs_member_extern(r, id, f->query->type) == NO_ID)
            continue;
        struct str text = member_text(r, id, STYLE_CSHARP);
        vec_push(r->arena, &lists, str_skip(text, MIN(str_find(text, STR("(")), text.len)));
    }
    if (lists.count > LISTED_OVERLOAD_LIMIT) {
        lists.items[LISTED_OVERLOAD_LIMIT - 1] =
            arena_printf(r->arena, "%zu other lists", lists.count - LISTED_OVERLOAD_LIMIT + 1);
        lists.count = LISTED_OVERLOAD_LIMIT;
    }
    struct buf text = { .arena = r->arena };
    buf_puts(&text, lists.count ? "; it takes " : "");
    buf_put_choices(&text, lists.items, lists.count);
    return buf_str(&text).ptr;
}

static struct cs_explanation wrong_count(const struct failure *f, const struct cs_candidate *best)
{
    struct resolver *r = f->r;
    const struct image_member *member = member_get(r, best->member.id);
    const char *type = cs_type_name(r, f->query->type);
    size_t count = f->query->arguments.count;
    if (cs_count(f->bound->candidates, CS_TOO_FEW_ARGUMENTS) == 1) {
        string_id name =
            parameter_get(r, member->parameters.first + (uint32_t)best->first_bad)->name;
        bool lacks_defaults = cs_lacks_defaults(r, best->member.id);
        return say(r, "CS7036", "no argument is given for '%s' of %s%s", name_text(r, name).ptr,
                   cs_member_name(r, best->member.id),
                   lacks_defaults ? "; a catalog has no default values" : "");
    }
    if (member->kind == MEMBER_CONSTRUCTOR)
        return say(r, "CS1729", "no constructor of %s takes %zu argument%s%s", type, count,
                   plural_s(count), usable_overloads(f));
    return say(r, "CS1501", "no overload of %s.%.*s takes %zu argument%s%s", type,
               STR_ARG(f->query->member), count, plural_s(count), usable_overloads(f));
}

static struct cs_explanation no_overload(const struct failure *f)
{
    struct resolver *r = f->r;
    const struct cs_candidate *best = closest(f, NULL);
    const char *name = cs_member_name(r, best->member.id);
    size_t arity = member_get(r, best->member.id)->generic_parameters.count;

    switch (best->verdict) {
    case CS_APPLICABLE:
    case CS_WORSE:
    case CS_HIDDEN:
        return say(r, "CS0121", "the call is ambiguous between %s and %s", name,
                   cs_member_name(r, closest(f, best)->member.id));
    case CS_WRONG_STATICNESS:
        return wrong_staticness(f, best->member.id);
    case CS_NOT_INFERRED:
        return say(r, "CS0411", "the type arguments of %s cannot be inferred; write them out",
                   name);
    case CS_TOO_FEW_ARGUMENTS:
    case CS_TOO_MANY_ARGUMENTS:
        return wrong_count(f, best);
    case CS_UNDESCRIBED:
        return say_unexposed(r, "", name);
    case CS_WRONG_ARITY:
        return say(r, arity ? "CS0305" : "CS0308", "%s takes %zu type argument%s, not %zu", name,
                   arity, plural_s(arity), f->query->type_arguments.count);
    default: {
        struct cs_explanation fault = fault_of(f, best);
        fault.message = arena_printf(r->arena, "%s, in %s", fault.message.ptr, name);
        return fault;
    }
    }
}

/* --- Operators --- */

static struct cs_explanation no_operator(const struct failure *f)
{
    struct resolver *r = f->r;
    struct str symbol = f->query->member;
    struct argument_list operands = f->bound->arguments;
    bool is_unary = operands.count == 1;
    if (f->bound->failure == CS_NOT_AN_OPERATOR)
        return say(r, is_unary ? "CS1019" : "CS1020",
                   "'%.*s' is not an operator with %zu operand%s; for +=, ask about +",
                   STR_ARG(symbol), operands.count, plural_s(operands.count));

    const struct cs_formal given[] = { { .type = operands.items[0].type },
                                       { .type = operands.items[operands.count - 1].type } };
    const char *operation = cs_operation_text(r, symbol, given, operands.count);
    if (f->bound->failure == CS_NO_OPERATOR)
        return say(r, is_unary ? "CS0023" : "CS0019", "C# has no operator for %s", operation);

    struct buf rivals = { .arena = r->arena };
    for (size_t i = 0; i < f->bound->candidates.count; i++) {
        const struct cs_candidate *rival = &f->bound->candidates.items[i];
        if (rival->verdict == CS_APPLICABLE)
            buf_printf(&rivals, "%s%s", rivals.len ? " and " : "",
                       cs_operation_text(r, symbol, rival->formals, operands.count));
    }
    return say(r, is_unary ? "CS0035" : "CS0034", "%s is ambiguous between %s", operation,
               buf_str(&rivals).ptr);
}

/* --- The entry --- */

static struct cs_explanation misused_type(const struct failure *f)
{
    struct resolver *r = f->r;
    type_id type = f->query->type;
    const char *name = cs_type_name(r, type);
    if (f->bound->failure == CS_NO_MEMBERS)
        return say(r, "CS0023", "%s has no members", name);
    if (f->bound->failure == CS_WRONG_RANK)
        return say(r, "CS0022", "%s has one dimension, so it takes one number, not %zu", name,
                   f->query->arguments.count);
    if (f->bound->failure == CS_NO_CONVERSION)
        return say(r, cs_is_null(r, type) ? "CS0037" : "CS0030",
                   "%s does not convert to %s, even with a cast", name,
                   cs_type_name(r, f->bound->conversion.to));
    if (cs_is_static_class(r, type))
        return say(r, "CS0712", "%s is a static class, so it has no instances", name);
    return say(r, "CS0144", "%s is abstract, so it cannot be created", name);
}

static struct cs_explanation misused_member(const struct failure *f)
{
    struct resolver *r = f->r;
    const char *name = cs_member_name(r, f->bound->member);
    if (f->bound->failure == CS_IS_METHOD)
        return say(r, f->query->kind == QUERY_SET ? "CS1656" : "CS0428", "%s is a method; call it",
                   name);
    if (f->bound->failure == CS_IS_INDEXER)
        return say(r, "CS7036", "%s is an indexer; give the index as an argument", name);
    if (f->bound->failure == CS_UNDESCRIBED_MEMBER)
        return say_unexposed(r, "", name);
    if (cs_is_delegate(r, member_get(r, f->bound->member)->result))
        return say_unexposed(r, "the delegate in ", name);
    return say(r, "CS1955", "%s is not a method", name);
}

struct cs_explanation cs_explain(struct resolver *r, const struct query *query,
                                 const struct cs_bound *bound)
{
    const struct failure f = { r, query, bound };
    switch (bound->failure) {
    case CS_NO_FAILURE:
        break;
    case CS_NO_MEMBER:
        return missing_member(&f);
    case CS_INACCESSIBLE:
        return inaccessible(&f);
    case CS_IS_METHOD:
    case CS_IS_NOT_METHOD:
    case CS_IS_INDEXER:
    case CS_UNDESCRIBED_MEMBER:
        return misused_member(&f);
    case CS_NO_ACCESSOR:
        return bound->member == NO_ID ? misused_constant(&f) : missing_accessor(&f);
    case CS_STATICNESS:
        return bound->member == NO_ID ? misused_constant(&f) : wrong_staticness(&f, bound->member);
    case CS_NO_OVERLOAD:
        return no_overload(&f);
    case CS_NO_OPERATOR:
    case CS_AMBIGUOUS_OPERATOR:
    case CS_NOT_AN_OPERATOR:
        return no_operator(&f);
    case CS_AMBIGUOUS_CONVERSION:
        return ambiguous_conversion(r, bound->conversion);
    case CS_NO_CONVERSION:
    case CS_NO_INSTANCES:
    case CS_NO_MEMBERS:
    case CS_WRONG_RANK:
        return misused_type(&f);
    case CS_BAD_INDEX:
        return at_argument(&f, 0, not_assignable(r, bound->arguments.items, TYPE_I32));
    }
    return say(r, "unknown-type", "an operand's type is not known");
}
