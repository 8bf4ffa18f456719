#include "resolve/spelling_names.h"

#include "resolve/answer.h"
#include "resolve/replacements.h"

static type_id fail(struct speller *s, const char *code, struct str message)
{
    answer_diagnose(s->r, s->answer, SEVERITY_ERROR, code, "%s", message.ptr);
    return type_special(s->r, KIND_ERROR);
}

static const char *unknown_code(const struct speller *s, enum type_role role)
{
    static const char *const codes[] = {
        [AS_VALUE] = "SBK2015", [AS_RECEIVER] = "SBK2002", [AS_CONSTRUCTED] = "SBK2066"
    };
    return s->rules != RULES_SOBAKASU ? "CS0246" : codes[role];
}

/* What a new UdonSharp script imports. */
static bool is_usual_using(struct str space)
{
    static const char *const usings[] = { "UdonSharp", "UnityEngine", "VRC.SDKBase", "VRC.Udon" };
    return str_index(space, usings, COUNT_OF(usings)) >= 0;
}

/* People mean an exposed type before an unexposed one, System.Type before UI.Image.Type, and in C#
 * UnityEngine.Random before System.Random. */
static int likelihood(const struct speller *s, type_id id, struct str name)
{
    const struct image *image = s->r->image;
    const struct image_definition *definition = &image->definitions[id];
    struct str space = image_str(image, definition->space);
    bool is_outermost = image_str(image, definition->source_name).len <= space.len + 1 + name.len;
    bool is_imported = is_outermost && s->rules != RULES_SOBAKASU && is_usual_using(space);
    return (definition->flags & DEFINITION_IS_EXPOSED ? 8 : 0) + (is_imported ? 4 : 0) +
           (definition->flags & DEFINITION_IS_ADDED ? 0 : 2) + is_outermost;
}

static type_id find_short_name(struct speller *s, struct spelled_name name, size_t arity)
{
    const struct image *image = s->r->image;
    struct range rows =
        IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, name.dotted));
    str_vec choices = { 0 };
    type_id found = NO_ID;
    int best = 0;
    range_foreach(i, rows) {
        type_id id = image->types_by_short_name[i].value;
        int rank = likelihood(s, id, name.dotted);
        if (image->definitions[id].generic_parameters.count != arity || rank < best)
            continue;
        choices.count = rank > best ? 0 : choices.count;
        vec_push(s->r->arena, &choices, image_str(image, image->definitions[id].source_name));
        best = rank;
        found = id;
    }
    if (choices.count <= 1)
        return found;
    struct buf message = { .arena = s->r->arena };
    buf_printf(&message, "'%.*s' is ambiguous; write ", STR_ARG(name.written));
    buf_put_choices(&message, choices.items, choices.count);
    return fail(s, "ambiguous-type", buf_str(&message));
}

/* VRCInstantiate hosts an extern but is no type. */
static type_id find_bare_host(struct resolver *r, struct str name)
{
    type_id type = type_by_token(r, name);
    return type != NO_ID && type_get(r, type).kind == KIND_OPAQUE ? type : NO_ID;
}

static type_id find_simple_name(struct speller *s, struct str name)
{
    const struct map_entry *own = map_find(&s->scope, name);
    s->has_used_scope |= own != NULL;
    if (own)
        return (type_id)own->number;
    return str_is(name, "null") ? type_special(s->r, KIND_NULL) : type_by_alias(name);
}

static type_id find_declared(struct speller *s, struct spelled_name name, size_t arity)
{
    type_id type = type_by_source_name(s->r, name.dotted, arity);
    if (type == NO_ID && str_find(name.written, STR("`")) != STR_NOT_FOUND)
        type = type_by_runtime_name(s->r, name.written);
    return type == NO_ID && s->takes_short_names ? find_short_name(s, name, arity) : type;
}

/* An ambiguous name is a miss too. */
static type_id find_quietly(const struct speller *s, struct str dotted, size_t arity)
{
    struct speller quiet = *s;
    quiet.answer = &(struct resolution){ 0 };
    type_id type = find_declared(&quiet, (struct spelled_name){ dotted, dotted }, arity);
    return type < s->r->image->count.definitions ? type : NO_ID;
}

type_id spell_short_name(const struct speller *s, struct str name)
{
    struct speller lenient = *s;
    lenient.takes_short_names = true;
    return find_quietly(&lenient, name, 0);
}

type_id spell_definition(const struct speller *s, struct spelled_name name, struct str list)
{
    const struct image *image = s->r->image;
    size_t arity = 1;
    for (size_t i = 0; i < list.len; i++)
        arity += list.ptr[i] == ',';
    type_id type = find_quietly(s, name.dotted, arity);
    if (type == NO_ID || image->definitions[type].generic_parameters.count != arity)
        return NO_ID;
    range_foreach(i, image->definitions[type].generic_parameters) {
        struct str written, own = image_str(image, image->generic_parameters[i].name);
        str_cut(list, STR(","), &written, &list);
        if (!str_eq(str_trim(written), own) || map_find(&s->scope, own))
            return NO_ID;
    }
    return type;
}

/* A source name so that it reads back: a generic one with its parameters, as List<T>. */
static struct str with_parameters(const struct resolver *r, struct str source_name)
{
    const struct image *image = r->image;
    if (type_by_source_name(r, source_name, 0) != NO_ID)
        return source_name;
    struct range rows = IMAGE_LOOKUP(image, types_by_name, image_find_string(image, source_name));
    struct range parameters =
        image->definitions[image->types_by_name[rows.first].value].generic_parameters;
    struct buf text = { .arena = r->arena };
    buf_append(&text, source_name);
    range_foreach(i, parameters)
        buf_printf(&text, "%s%s", i == parameters.first ? "<" : ", ",
                   image_str(image, image->generic_parameters[i].name).ptr);
    buf_putc(&text, '>');
    return buf_str(&text);
}

/* People write Space.World or Vector3.up as code would. Empty unless the name is such a member. */
static struct str explain_member(const struct speller *s, struct spelled_name name)
{
    const struct resolver *r = s->r;
    size_t dot = str_find_last(name.dotted, '.');
    type_id host =
        dot == STR_NOT_FOUND ? NO_ID : find_quietly(s, str_slice(name.dotted, 0, dot), 0);
    if (host == NO_ID)
        return STR("");
    struct str member = str_skip(name.dotted, dot + 1);
    member_vec members = members_named(r, host, member);
    type_id value = enum_constant(r, host, member) != NO_ID ? host : NO_ID;
    if (value == NO_ID && !members.count)
        return STR("");
    if (value == NO_ID && member_is_getter(&r->image->members[members.items[0]]))
        value = r->image->members[members.items[0]].result;
    if (value == NO_ID || value == TYPE_VOID)
        return arena_printf(r->arena, "'%.*s' is a member, not a type", STR_ARG(name.written));
    return arena_printf(r->arena, "'%.*s' is a value; write its type, %s", STR_ARG(name.written),
                        type_text(r, value, STYLE_FULL).ptr);
}

static struct str explain_unknown(const struct speller *s, struct spelled_name name, size_t arity)
{
    if (s->is_quiet)
        return STR("");
    struct str as_member = explain_member(s, name);
    if (as_member.len)
        return as_member;
    struct buf message = { .arena = s->r->arena };
    buf_printf(&message, "%s '%.*s'",
               s->r->image->is_partial ? "the starter catalog has no type" : "unknown type",
               STR_ARG(name.written));
    if (arity)
        buf_printf(&message, " with %zu type argument%s", arity, plural_s(arity));

    struct str instead =
        s->r->image->is_partial ? STR("") : replacement_for_name(s->r, name.dotted, s->member);
    if (instead.len && spell_short_name(s, name.dotted) == NO_ID)
        return arena_printf(s->r->arena, "%.*s is not exposed to Udon; %s", STR_ARG(name.written),
                            instead.ptr);

    struct nearest nearest = type_nearest_names(s->r, name.dotted);
    for (size_t i = 0; i < nearest.count; i++)
        nearest.names[i] = with_parameters(s->r, nearest.names[i]);
    if (nearest.count) {
        buf_puts(&message, "; did you mean ");
        buf_put_choices(&message, nearest.names, nearest.count);
        buf_putc(&message, '?');
    } else if (s->rules == RULES_UDONSHARP && !s->r->image->is_partial) {
        buf_puts(&message,
                 "; the catalog lacks it; for a class of your own, write UdonSharpBehaviour");
    } else if (!s->r->image->is_partial) {
        buf_puts(&message, "; the catalog lacks it, so Udon cannot use it");
    }
    return buf_str(&message);
}

type_id spell_name(struct speller *s, struct spelled_name name, struct type_list arguments,
                   enum type_role role)
{
    struct resolver *r = s->r;
    type_id type = find_simple_name(s, name.dotted);
    bool takes_arguments = false;
    if (type == NO_ID) {
        type = find_declared(s, name, arguments.count);
        if (type == NO_ID && role == AS_RECEIVER)
            type = find_bare_host(r, name.written);
        if (type == NO_ID)
            return fail(s, unknown_code(s, role), explain_unknown(s, name, arguments.count));
        if (type >= r->image->count.definitions)
            return type;
        takes_arguments = r->image->definitions[type].generic_parameters.count == arguments.count;
    }
    if (!arguments.count)
        return type;
    if (takes_arguments)
        return type_generic(r, type, arguments);
    return fail(s, s->rules != RULES_SOBAKASU ? "CS0305" : "SBK2121",
                arena_printf(r->arena, "'%.*s' does not take %zu type argument%s",
                             STR_ARG(name.written), arguments.count, plural_s(arguments.count)));
}
