/* aggregates.c: building structs and variants, and inferring their type arguments. */
#include "lang/sobakasu/check/checker.h"

/* One value in the making. */
struct construction {
    const struct decl *decl; /* the struct or the enum */
    type_id type;            /* its bare definition while the arguments are inferred */
    type_id *arguments;      /* NO_ID where one is not known yet; NULL if none is inferred */
    size_t argument_count;
    type_id vague; /* of a value that kept an argument from being inferred; or 0 */
    bool is_constant, is_conflicting, has_misfit;
};

static struct construction start_construction(struct checker *c, const struct decl *decl,
                                              type_id type, type_id expected)
{
    struct construction made = { decl, type, .is_constant = true };
    if (!decl->generics || decl->value || sbk_type(c->types, type).parts.count)
        return made;
    made.argument_count = sbk_decl_count(decl->generics);
    made.arguments = arena_alloc(c->arena, made.argument_count * sizeof(type_id));
    struct sbk_type wanted = sbk_type(c->types, expected);
    bool is_guided = wanted.definition == type && wanted.parts.count == made.argument_count;
    for (size_t i = 0; i < made.argument_count; i++)
        made.arguments[i] = is_guided ? wanted.parts.items[i] : NO_ID;
    made.vague = expected != NO_ID && sbk_is_vague(expected) ? expected : 0;
    return made;
}

/* Through arrays and generic types, but not through tuples. */
static void infer(struct checker *c, struct construction *made, type_id pattern, type_id actual,
                  const struct node *value)
{
    struct sbk_type wanted = sbk_type(c->types, pattern), found = sbk_type(c->types, actual);
    if (wanted.kind != SBK_PARAMETER) {
        bool is_alike = wanted.kind == found.kind && wanted.parts.count == found.parts.count &&
                        (wanted.kind == SBK_ARRAY ||
                         (wanted.kind != SBK_TUPLE && wanted.definition == found.definition));
        for (size_t i = 0; wanted.is_open && is_alike && i < wanted.parts.count; i++)
            infer(c, made, wanted.parts.items[i], found.parts.items[i], value);
        return;
    }
    type_id *known =
        wanted.number < made->argument_count ? &made->arguments[wanted.number] : &actual;
    if (*known == NO_ID)
        *known = actual;
    if (*known == actual || made->is_conflicting)
        return;
    made->is_conflicting = true;
    struct diagnostic *diagnostic =
        sbk_report(c, value->span, CODE_INFERRED_TWICE,
                   "the type argument %.*s is %s already, but this makes it %s",
                   STR_ARG(wanted.name), sbk_show(c, *known), sbk_show(c, actual));
    if (*known == TYPE_OBJECT)
        sbk_advise(c, diagnostic, "write the type arguments after '%.*s'",
                   STR_ARG(made->decl->name.text));
    else if (facts_of(c, value)->type == actual)
        sbk_advise_conversion(c, diagnostic, value, actual, *known, false);
}

static type_id part_type(struct checker *c, const struct construction *made,
                         const struct decl *part)
{
    if (!made->arguments || sbk_decl_facts(part)->is_at_fault)
        return sbk_part_type(part, made->type);
    struct type_list known = { made->arguments, made->argument_count };
    return sbk_substitute(c->types, sbk_type_of(part), known, (struct type_list){ 0 });
}

static type_id check_part(struct checker *c, struct construction *made, const struct decl *part,
                          const struct node *node)
{
    type_id expected = part ? part_type(c, made, part) : SBK_ERROR_TYPE;
    if (made->arguments && sbk_type(c->types, expected).is_open)
        expected = made->vague ? made->vague : NO_ID;
    struct sbk_value value = sbk_check(c, node, expected);
    made->is_constant &= value.is_constant;
    if (!part || sbk_is_vague(value.type) || sbk_is_vague(sbk_type_of(part)))
        made->vague = part && sbk_is_vague(value.type) ? value.type : SBK_ERROR_TYPE;
    else if (made->arguments)
        infer(c, made, sbk_type_of(part), value.type, node);
    return value.type;
}

/* Gives the construction its whole type. */
static void settle_arguments(struct checker *c, struct construction *made, struct span span)
{
    if (!made->arguments)
        return;
    const struct decl *parameter = made->decl->generics;
    for (size_t i = 0; i < made->argument_count; i++, parameter = parameter->next) {
        if (made->arguments[i] != NO_ID)
            continue;
        if (!made->vague)
            sbk_report(c, span, CODE_NOT_INFERRED,
                       "nothing here tells the type argument %.*s; write it, as in '%.*s<i32>', or "
                       "give the variable a type",
                       STR_ARG(parameter->name.text), STR_ARG(made->decl->name.text));
        made->vague = made->arguments[i] = made->vague ? made->vague : SBK_ERROR_TYPE;
    }
    type_id type = sbk_applied(c->types, made->type,
                               (struct type_list){ made->arguments, made->argument_count });
    if (sbk_is_vague(type) && !made->vague)
        sbk_report(c, span, CODE_TOO_DEEP, "the type of this value has more than %d parts",
                   SBK_TYPE_SIZE_LIMIT);
    made->type = made->is_conflicting ? SBK_ERROR_TYPE : sbk_check_storable(c, type, span);
    made->arguments = NULL;
}

/* After a misfit, the type of the part may be the mistake, and with it all that follows from it. */
static struct sbk_value value_made(const struct checker *c, const struct construction *made)
{
    if (made->has_misfit && c->diagnostics)
        return computed(SBK_ERROR_TYPE);
    return (struct sbk_value){ made->type, made->is_constant || sbk_is_vague(made->type) };
}

/* ---- Variants ---- */

struct str sbk_variant_pattern(struct arena *arena, const struct decl *variant)
{
    struct buf out = { .arena = arena };
    buf_append(&out, span_text(variant->module->syntax.text, variant->name.span));
    buf_puts(&out, variant->flags & DECL_IS_POSITIONAL ? "("
                   : variant->flags & DECL_IS_RECORD   ? " {"
                                                       : "");
    decl_foreach(item, variant->parameters)
        buf_puts(&out, item->next ? "_, " : "_");
    decl_foreach(field, variant->members)
        buf_printf(&out, " %.*s%s",
                   STR_ARG(span_text(variant->module->syntax.text, field->name.span)),
                   field->next ? "," : "");
    buf_puts(&out, variant->flags & DECL_IS_POSITIONAL ? ")"
                   : variant->flags & DECL_IS_RECORD   ? " }"
                                                       : "");
    return buf_str(&out);
}

static struct sbk_value report_form(struct checker *c, const struct decl *variant, struct span span,
                                    enum sbk_code code)
{
    struct str name = variant->name.text;
    if (variant->flags & DECL_IS_POSITIONAL)
        sbk_report(c, span, code, "'%.*s' is built as %s", STR_ARG(name),
                   sbk_show_signature(c, variant, NO_ID));
    else if (variant->flags & DECL_IS_RECORD)
        sbk_report(c, span, code, "'%.*s' is built with braces, and a value for each field in '%s'",
                   STR_ARG(name), sbk_variant_pattern(c->arena, variant).ptr);
    else
        sbk_report(c, span, code, "'%.*s' holds nothing, so it is written without brackets",
                   STR_ARG(name));
    return computed(SBK_ERROR_TYPE);
}

struct sbk_value sbk_build_variant(struct checker *c, const struct path_meaning *variant,
                                   const struct node *path, const struct node *call,
                                   type_id expected)
{
    const struct decl *decl = variant->decl;
    const struct node *arguments = call ? call->call.arguments : NULL;
    size_t count = sbk_node_count(arguments), i = 0;
    bool has_form = call ? decl->flags & DECL_IS_POSITIONAL
                         : !(decl->flags & (DECL_IS_POSITIONAL | DECL_IS_RECORD));
    if (!has_form || count != sbk_decl_count(decl->parameters)) {
        sbk_check_each(c, arguments);
        if (decl->parent->flags & DECL_IS_BROKEN)
            return computed(SBK_UNKNOWN_TYPE);
        return report_form(c, decl, path->span,
                           has_form ? CODE_PAYLOAD_COUNT
                           : call   ? CODE_VARIANT_FORM
                                    : CODE_PAYLOAD_MISSING);
    }
    if (decl->value)
        sbk_note_wrapper(c, path->path.name.span, decl);
    struct construction made = start_construction(c, decl->parent, variant->type, expected);
    type_id *types = count ? arena_alloc(c->arena, count * sizeof *types) : NULL;
    const struct node *argument = arguments;
    for (const struct decl *item = decl->parameters; argument;
         item = item->next, argument = argument->next)
        types[i++] = check_part(c, &made, item, argument);
    settle_arguments(c, &made, path->span);
    argument = arguments;
    i = 0;
    for (const struct decl *item = decl->parameters; argument && !sbk_is_vague(made.type);
         item = item->next, argument = argument->next)
        made.has_misfit |= !sbk_check_stored(c, argument, types[i++], part_type(c, &made, item),
                                             CODE_PAYLOAD_MISMATCH, "a value of ", decl->name.text);
    facts_of(c, path)->type = made.type;
    return value_made(c, &made);
}

/* ---- Fields ---- */

struct field_set sbk_field_set(struct checker *c, const struct decl *owner, bool is_pattern)
{
    return (struct field_set){ owner, owner->members, .is_pattern = is_pattern,
                               .is_named =
                                   arena_array(c->arena, bool, sbk_decl_count(owner->members)) };
}

static const struct decl *find_field(struct checker *c, struct field_set *set, struct str name)
{
    if (set->next && str_eq(set->next->name.text, name))
        return set->next;
    decl_foreach(field, set->by_name.entries.count ? NULL : set->owner->members)
        if (!map_get(&set->by_name, field->name.text))
            map_put(c->arena, &set->by_name, field->name.text, (void *)field);
    return map_get(&set->by_name, name);
}

static bool is_in_broken_type(const struct decl *owner)
{
    return (owner->kind == DECL_VARIANT ? owner->parent : owner)->flags & DECL_IS_BROKEN;
}

const struct decl *sbk_take_field(struct checker *c, struct field_set *set, struct name name)
{
    const struct decl *field = find_field(c, set, name.text), *owner = set->owner;
    if (field) {
        bool *is_named = &set->is_named[field->index - owner->members->index];
        if (*is_named)
            sbk_report(c, name.span,
                       set->is_pattern ? CODE_PATTERN_FIELD_TWICE : CODE_FIELD_GIVEN_TWICE,
                       "the field '%.*s' is named twice; remove one", STR_ARG(name.text));
        set->has_unknown |= *is_named;
        *is_named = true;
        set->next = field->next;
        return field;
    }
    set->has_unknown = true;
    struct nearest nearest = nearest_to(name.text);
    decl_foreach(other, sbk_wants_suggestions(c) ? owner->members : NULL)
        if (!set->is_named[other->index - owner->members->index])
            nearest_offer(&nearest, other->name.text);
    set->meant = nearest.count ? nearest.names[0] : STR("");
    if (is_in_broken_type(owner))
        return NULL;
    struct diagnostic *diagnostic =
        sbk_report(c, name.span, set->is_pattern ? CODE_PATTERN_UNKNOWN_FIELD : CODE_UNKNOWN_FIELD,
                   "%.*s has no field '%.*s'", STR_ARG(owner->name.text), STR_ARG(name.text));
    sbk_note_missing_member(c, diagnostic, owner, name.text);
    sbk_suggest(c, diagnostic, name.span, &nearest);
    sbk_advise_members(c, diagnostic, owner);
    return NULL;
}

void sbk_report_missing_fields(struct checker *c, const struct field_set *set,
                               const struct node *record, type_id whole)
{
    const struct decl *owner = set->owner;
    if (!c->diagnostics || set->has_unknown || owner->value || is_in_broken_type(owner))
        return;
    str_vec names = { 0 }, items = { 0 };
    decl_foreach(field, owner->members) {
        if (set->is_named[field->index - owner->members->index] ||
            sbk_decl_facts(field)->is_duplicate)
            continue;
        struct str name = span_text(owner->module->syntax.text, field->name.span);
        struct str value =
            set->is_pattern ? STR("") : sbk_plain_value(c, sbk_member_type(field, whole));
        vec_push(c->arena, &names, name);
        if (value.len || set->is_pattern)
            vec_push(c->arena, &items,
                     arena_printf(c->arena, "%.*s%s%s", STR_ARG(name), value.len ? ": " : "",
                                  value.ptr));
    }
    if (!names.count)
        return;
    struct buf list = { .arena = c->arena };
    buf_put_list(&list, names.items, names.count);
    struct diagnostic *diagnostic =
        sbk_report(c, record->record.type->span,
                   set->is_pattern ? CODE_PATTERN_FIELD_MISSING : CODE_FIELD_MISSING,
                   "%.*s needs every field; add %s", STR_ARG(owner->name.text), buf_str(&list).ptr);
    const struct node *last = sbk_last_node(record->record.fields);
    if (items.count == names.count)
        sbk_offer_items(c, diagnostic, "Add the missing fields", last, record->span.end - 1, items);
}

/* ---- Records ---- */

/* The struct or the variant that the braces build; NULL after a report. */
static const struct decl *record_owner(struct checker *c, const struct node *path,
                                       const struct path_meaning *meaning)
{
    if (meaning->kind == MEANS_VARIANT && (meaning->decl->flags & DECL_IS_RECORD))
        return meaning->decl;
    const struct decl *decl =
        meaning->kind == MEANS_TYPE ? sbk_type_declaration(c->viewer, meaning->type) : NULL;
    if (decl && decl->kind == DECL_STRUCT)
        return decl;
    if (meaning->kind == MEANS_VARIANT)
        report_form(c, meaning->decl, path->span, CODE_VARIANT_FORM);
    else if (meaning->kind > MEANS_VALUE || !sbk_is_vague(meaning->type))
        sbk_report(c, path->span, CODE_NOT_A_STRUCT,
                   "'%.*s' is not a struct, so no fields in braces can follow it",
                   STR_ARG(sbk_text_of(c, path->span)));
    return NULL;
}

struct sbk_value sbk_check_record(struct checker *c, const struct node *node, type_id expected)
{
    const struct node *path = node->record.type;
    struct path_meaning meaning = sbk_meaning_of(c, path, AS_RECORD, ROLE_VALUE);
    const struct decl *owner = facts_of(c, node)->target = record_owner(c, path, &meaning);
    if (!owner) {
        node_foreach(given, node->record.fields) {
            enter_node(c, given, ROLE_FIELD, NO_ID);
            sbk_check(c, given->field.value, SBK_ERROR_TYPE);
        }
        return computed(meaning.kind == MEANS_NOTHING ? meaning.type : SBK_ERROR_TYPE);
    }
    struct construction made = start_construction(
        c, owner->kind == DECL_VARIANT ? owner->parent : owner, meaning.type, expected);
    struct field_set set = sbk_field_set(c, owner, false);
    size_t count = sbk_node_count(node->record.fields), i = 0;
    struct {
        const struct decl *field;
        type_id type;
    } *parts = arena_alloc(c->arena, count * sizeof *parts);
    node_foreach(given, node->record.fields) {
        const struct decl *field = parts[i].field = sbk_take_field(c, &set, given->field.name);
        parts[i++].type = check_part(c, &made, field, given->field.value);
        struct typed *facts = enter_node(c, given, ROLE_FIELD, NO_ID);
        facts->target = field;
        facts->meaning = field ? MEANS_VALUE : MEANS_NOTHING;
        facts->type = field ? part_type(c, &made, field) : SBK_ERROR_TYPE;
    }
    if (count < sbk_decl_count(owner->members)) /* the missing field is the mistake */
        made.vague = SBK_ERROR_TYPE;
    settle_arguments(c, &made, path->span);
    sbk_report_missing_fields(c, &set, node, made.type);
    i = 0;
    node_foreach(given, sbk_is_vague(made.type) ? NULL : node->record.fields) {
        if (parts[i].field)
            made.has_misfit |= !sbk_check_stored(
                c, given->field.value, parts[i].type, part_type(c, &made, parts[i].field),
                CODE_FIELD_MISMATCH, "the field ", given->field.name.text);
        i++;
    }
    return value_made(c, &made);
}
