/* member_text.c: members and queries as a person would write them. */
#include "resolve/answer.h"

static void append_passing(struct buf *out, enum passing passing)
{
    if (passing != PASSING_VALUE) {
        buf_puts(out, passing_names[passing]);
        buf_putc(out, ' ');
    }
}

static void append_parameters(struct buf *out, const struct resolver *r, struct range parameters,
                              const char brackets[2], enum type_style style)
{
    buf_putc(out, brackets[0]);
    range_foreach(i, parameters) {
        const struct image_parameter *parameter = parameter_get(r, i);
        if (i > parameters.first)
            buf_puts(out, ", ");
        if (parameter->flags & PARAMETER_IS_PARAMS)
            buf_puts(out, "params ");
        append_passing(out, parameter->passing);
        type_append(out, r, parameter->type, style);
        buf_putc(out, ' ');
        buf_append(out, name_text(r, parameter->name));
    }
    buf_putc(out, brackets[1]);
}

static void append_type_parameters(struct buf *out, const struct resolver *r,
                                   struct range parameters)
{
    range_foreach(i, parameters) {
        buf_puts(out, i == parameters.first ? "<" : ", ");
        buf_append(out, name_text(r, generic_parameter_get(r, i)->name));
    }
    if (parameters.count)
        buf_putc(out, '>');
}

static void append_owner(struct buf *out, const struct resolver *r, type_id owner,
                         enum type_style style)
{
    type_append(out, r, owner, style);
    const struct image_definition *definition = type_definition(r, owner);
    if (definition && style == STYLE_CSHARP)
        append_type_parameters(out, r, definition->generic_parameters);
}

static void append_name(struct buf *out, const struct resolver *r,
                        const struct image_member *member, enum type_style style)
{
    struct str name = name_text(r, member->name);
    struct str symbol = member->kind == MEMBER_OPERATOR ? operator_symbol(name) : STR("");
    append_owner(out, r, member->owner, style);
    buf_puts(out, symbol.len ? ".operator " : ".");
    buf_append(out, symbol.len ? symbol : name);
    append_type_parameters(out, r, member->generic_parameters);
}

void member_append(struct buf *out, const struct resolver *r, member_id id, enum type_style style)
{
    const struct image_member *member = member_get(r, id);
    bool is_setter = member_is_setter(member), is_accessor = is_setter || member_is_getter(member);
    bool has_types = !(member->flags & MEMBER_IS_NAME_ONLY);
    struct range parameters = member->parameters;
    type_id type = member->result;
    if (is_setter && has_types)
        type = parameter_get(r, parameters.first + --parameters.count)->type;

    if (member->kind == MEMBER_CONSTRUCTOR) {
        buf_puts(out, "new ");
        append_owner(out, r, member->owner, style);
    } else {
        if ((member->flags & MEMBER_IS_STATIC) && member->kind != MEMBER_OPERATOR)
            buf_puts(out, "static ");
        if (member->kind == MEMBER_EVENT)
            buf_puts(out, "event ");
        if (has_types) {
            type_append(out, r, type,
                        type == TYPE_VOID && style == STYLE_SHORT ? STYLE_CSHARP : style);
            buf_putc(out, ' ');
        }
        append_name(out, r, member, style);
    }

    if (is_accessor) {
        if (parameters.count)
            append_parameters(out, r, parameters, "[]", style);
        buf_puts(out, is_setter ? " { set; }" : " { get; }");
    } else if (member->kind != MEMBER_EVENT && has_types) {
        append_parameters(out, r, parameters, "()", style);
    }
}

struct str member_text(const struct resolver *r, member_id member, enum type_style style)
{
    struct buf text = { .arena = r->arena };
    member_append(&text, r, member, style);
    return buf_str(&text);
}

struct str member_brief(const struct resolver *r, member_id member)
{
    const struct image_member *record = member_get(r, member);
    struct buf text = { .arena = r->arena };
    if (record->kind == MEMBER_CONSTRUCTOR) {
        buf_puts(&text, "new ");
        append_owner(&text, r, record->owner, STYLE_CSHARP);
    } else {
        append_name(&text, r, record, STYLE_CSHARP);
    }
    if (member_is_getter(record) || member_is_setter(record) || record->kind == MEMBER_EVENT ||
        (record->flags & MEMBER_IS_NAME_ONLY))
        return buf_str(&text);

    buf_putc(&text, '(');
    range_foreach(i, record->parameters) {
        buf_puts(&text, i > record->parameters.first ? ", " : "");
        append_passing(&text, parameter_get(r, i)->passing);
        type_append(&text, r, parameter_get(r, i)->type, STYLE_CSHARP);
    }
    buf_putc(&text, ')');
    return buf_str(&text);
}

enum type_style query_style(const struct query *query)
{
    return query->rules == RULES_SOBAKASU ? STYLE_SHORT : STYLE_CSHARP;
}

/* A part of the arguments, between `before` and `after`. */
static void append_arguments(struct buf *out, const struct resolver *r, const struct query *query,
                             struct range part, const char *before, const char *after)
{
    const struct argument_list *arguments = query->abi ? query->abi : &query->arguments;
    buf_puts(out, before);
    range_foreach(i, part) {
        buf_puts(out, i > part.first ? ", " : "");
        buf_puts(out, arguments->items[i].is_maybe ? "maybe " : "");
        append_passing(out, arguments->items[i].passing);
        type_append(out, r, arguments->items[i].type, query_style(query));
    }
    buf_puts(out, after);
}

static void append_member_use(struct buf *out, const struct resolver *r, const struct query *query,
                              struct range all)
{
    buf_putc(out, '.');
    buf_append(out, query->member);
    if (query->type_arguments.count) {
        buf_putc(out, '<');
        type_append_list(out, r, query->type_arguments, query_style(query));
        buf_putc(out, '>');
    }
    if (query->kind == QUERY_METHOD) {
        append_arguments(out, r, query, all, "(", ")");
        return;
    }
    struct range indices = { 0, all.count - (query->kind == QUERY_SET && all.count) };
    if (indices.count)
        append_arguments(out, r, query, indices, "[", "]");
    if (indices.count < all.count)
        append_arguments(out, r, query, (struct range){ indices.count, 1 }, " = ", "");
}

struct str query_text(const struct resolver *r, const struct query *query)
{
    struct buf out = { .arena = r->arena };
    struct range all = { 0, (uint32_t)(query->abi ? query->abi->count : query->arguments.count) };
    bool is_unary = query->kind == QUERY_OPERATOR && !all.count;
    if (query->kind == QUERY_NEW)
        buf_puts(&out, "new ");
    if (query->kind == QUERY_CONVERT)
        append_arguments(&out, r, query, all, "(", ")");
    if (is_unary)
        buf_append(&out, query->member);
    type_append(&out, r, query->type, query_style(query));

    if (query->kind == QUERY_NEW) {
        append_arguments(&out, r, query, all, "(", ")");
    } else if (query->kind == QUERY_OPERATOR && !is_unary) {
        buf_printf(&out, " %.*s", STR_ARG(query->member));
        append_arguments(&out, r, query, all, " ", "");
    } else if (query->kind <= QUERY_SET) {
        append_member_use(&out, r, query, all);
    }
    return buf_str(&out);
}
