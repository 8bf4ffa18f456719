/* declarations_read.c: merges lines of declarations into a model.
 *
 * A first pass declares the new types, so that the second can resolve references as it meets them.
 * The catalog's own types keep their supertypes, so only the new ones can form a cycle.
 */
#include "catalog/declaration_line.h"
#include "catalog/declarations.h"
#include "catalog/events.h"
#include "catalog/supplement.h"

struct merger {
    struct model *model;
    bool is_fallback;
    size_t first_new; /* the index of the first type that these lines added */
    struct model_type *keyword_types[TYPE_DECIMAL + 1];
    bool *was_read; /* by model_type.index */

    /* Of the type above the current line. */
    bool has_header;
    struct model_type *type; /* NULL if its lines are passed over */
    model_generic_parameter_vec generic_parameters;
    struct map members; /* by identity, to their index in the type */
    struct arena member_arena;
};

static struct declaration_line open_line(const struct merger *m, struct str text)
{
    return (struct declaration_line){ m->model, m->keyword_types, m->generic_parameters,
                                      .rest = str_trim(text) };
}

static void declare_types(struct merger *m, str_vec lines)
{
    for (size_t i = 0; i < lines.count; i++) {
        struct declaration_line line = open_line(m, lines.items[i]);
        struct model_type header;
        if (!line_type_header(&line, &header) || line.fault ||
            (header.remarks.flags & DEFINITION_IS_DECLARED))
            continue;
        struct model_type *type = model_add_type(m->model, header.name, header.namespace_len);
        if (!type)
            continue;
        type->category = header.category;
        type->generic_parameters = header.generic_parameters;
        type->remarks.flags = DEFINITION_IS_ADDED;
    }
    for (type_id id = 0; id <= TYPE_DECIMAL; id++)
        m->keyword_types[id] = model_find_type(m->model, str_from(well_known_names[id]));
    m->was_read = arena_array(m->model->arena, bool, m->model->types.count);
}

/* What tells members of one type apart. References are shared, so their addresses will do. */
static struct str identity_of(struct arena *arena, const struct model_member *member)
{
    uintptr_t words[2 + PARAMETER_COUNT_LIMIT];
    size_t count = 0;
    words[count++] = member->kind + (MEMBER_OPERATOR + 1) * member->generic_parameters.count;
    words[count++] = member->kind == MEMBER_OPERATOR ? (uintptr_t)member->type : 0;
    for (size_t i = 0; i < member->parameters.count; i++)
        words[count++] = (uintptr_t)member->parameters.items[i].type +
                         (member->parameters.items[i].passing != PASSING_VALUE);
    return arena_concat(arena, (struct str){ (const char *)words, count * sizeof *words },
                        member->name);
}

/* Format 1 has a mere name for an unexposed member, which a complete type states in full. */
static void index_members(struct merger *m, bool drops_mere_names)
{
    arena_reset(&m->member_arena);
    m->members = (struct map){ 0 };
    size_t kept = 0;
    for (size_t i = 0; i < m->type->members.count; i++) {
        const struct model_member *member = &m->type->members.items[i];
        if (member->is_name_only && drops_mere_names)
            continue;
        struct str identity = identity_of(&m->member_arena, member);
        map_insert(&m->member_arena, &m->members, identity, NULL)->number = kept;
        m->type->members.items[kept++] = *member;
    }
    m->type->members.count = kept;
}

static bool is_integer(const struct model_type *type)
{
    int id = str_index(type->name, well_known_names, WELL_KNOWN_TYPE_COUNT);
    return id >= TYPE_I8 && id <= TYPE_U64;
}

static void define_type(struct declaration_line *line, struct model_type *type,
                        const struct model_type *header, model_ref_vec supertypes)
{
    type->is_abstract = header->is_abstract;
    type->is_sealed = header->is_sealed;
    type->has_parameterless_constructor = header->has_parameterless_constructor;
    type->generic_parameters = header->generic_parameters; /* now with their constraints */
    if (type->category == CATEGORY_ENUM) {
        if (supertypes.count == 1 && is_integer(supertypes.items[0]->type))
            type->underlying = supertypes.items[0]->type;
        else
            line_fail(line, "an enum needs an integer type");
        return;
    }
    for (size_t i = 0; i < supertypes.count; i++) {
        enum category category = supertypes.items[i]->type->category;
        if (category > CATEGORY_INTERFACE)
            line_fail(line, "a struct or an enum has no heirs");
        else if (i == 0 && category == CATEGORY_CLASS && type->category == CATEGORY_CLASS)
            type->base = supertypes.items[i];
        else
            vec_push(line->model->arena, &type->interfaces, supertypes.items[i]);
    }
}

static void read_type(struct merger *m, struct declaration_line *line,
                      const struct model_type *header)
{
    m->has_header = true;
    m->type = NULL;
    line->of_type = m->generic_parameters = header->generic_parameters;
    model_ref_vec supertypes = line_supertypes(line);
    struct model_type *type = model_find_type(m->model, header->name);
    if (line->fault || !type)
        return;
    if (m->was_read[type->index]) {
        line_fail(line, "the type is declared twice");
        return;
    }
    m->was_read[type->index] = true;
    if (type->index >= m->first_new)
        define_type(line, type, header, supertypes);
    if ((type->remarks.flags & DEFINITION_IS_COMPLETE) ||
        type->generic_parameters.count != header->generic_parameters.count)
        return;
    type->remarks.flags |= header->remarks.flags;
    type->remarks.warning = header->remarks.warning;
    m->type = type;
    index_members(m, !m->is_fallback && (header->remarks.flags & DEFINITION_IS_COMPLETE));
}

static void merge_member(struct merger *m, struct model_member member)
{
    struct str identity = identity_of(&m->member_arena, &member);
    const struct map_entry *entry = map_find(&m->members, identity);
    if (entry) {
        struct model_member *known = &m->type->members.items[entry->number];
        member.remarks.flags |= known->remarks.flags;
        known->remarks = member.remarks;
        for (size_t i = 0; i < member.parameters.count; i++)
            known->parameters.items[i].remarks = member.parameters.items[i].remarks;
    } else if (!m->is_fallback || !m->type->is_exposed) {
        member.remarks.flags |= MEMBER_IS_ADDED;
        map_insert(&m->member_arena, &m->members, identity, NULL)->number = m->type->members.count;
        vec_push(m->model->arena, &m->type->members, member);
    }
}

static void read_member(struct merger *m, struct declaration_line *line)
{
    struct model_member member;
    unsigned kinds = line_member(line, &member);
    if (line->fault || line->has_unknown_type || !m->type)
        return;
    for (member.kind = 0; member.kind <= MEMBER_OPERATOR; member.kind++)
        if (kinds & 1U << member.kind)
            merge_member(m, member);
}

static void read_enum_value(struct merger *m, struct declaration_line *line)
{
    struct model_constant constant = { line_word(line) };
    constant.value = line_value(line);
    line_end(line);
    struct str digits = constant.value;
    str_strip_prefix(&digits, STR("-"));
    bool is_number = digits.len > 0;
    for (size_t i = 0; i < digits.len; i++)
        is_number &= ascii_is_digit(digits.ptr[i]);
    if (!is_number)
        line_fail(line, "an enum's value is no integer");
    else if (m->type && m->type->underlying && m->type->index >= m->first_new)
        vec_push(m->model->arena, &m->type->constants, constant);
}

static void read_slot(struct merger *m, struct declaration_line *line, enum slot_verdict verdict)
{
    bool added;
    struct map_entry *slot =
        map_insert(m->model->arena, &m->model->slot_types, line_word(line), &added);
    if (added)
        slot->number = verdict;
    line_end(line);
}

static void read_event(struct merger *m, struct declaration_line *line)
{
    struct str name = line_word(line);
    if (!line->fault && !event_find(events_built_in(), name, EVENT_BY_NAME))
        vec_push(m->model->arena, &m->model->events, { name, str_trim(line->rest) });
}

static void read_line(struct merger *m, struct declaration_line *line)
{
    struct model_type header;
    if (!line->rest.len || line->rest.ptr[0] == '#')
        return;
    if (line_accept_word(line, "slot"))
        read_slot(m, line, SLOT_ALLOWED);
    else if (line_accept_word(line, "no-slot"))
        read_slot(m, line, SLOT_REFUSED);
    else if (line_accept_word(line, "raises"))
        read_event(m, line);
    else if (line_type_header(line, &header))
        read_type(m, line, &header);
    else if (!m->has_header)
        line_fail(line, "it declares no type, and stands below none");
    else if (line_accept_word(line, "value"))
        read_enum_value(m, line);
    else
        read_member(m, line);
}

/* One more than a type's supertypes, where one that is inherited twice counts twice. A cycle
 * exceeds the limit too. `sizes` remembers the answers. */
static size_t family_size(const struct merger *m, const struct model_type *type, size_t *sizes,
                          size_t depth)
{
    if (type->index < m->first_new)
        return 1;
    if (sizes[type->index] || depth > SUPERTYPE_LIMIT)
        return sizes[type->index] ? sizes[type->index] : depth;
    sizes[type->index] = SUPERTYPE_LIMIT + 1;
    const struct model_ref *base = model_base(m->model, type);
    size_t size = 1 + (base ? family_size(m, base->type, sizes, depth + 1) : 0);
    for (size_t i = 0; i < type->interfaces.count && size <= SUPERTYPE_LIMIT; i++)
        size += family_size(m, type->interfaces.items[i]->type, sizes, depth + 1);
    return sizes[type->index] = size;
}

static enum status merge(struct merger *m, str_vec lines, struct error *err)
{
    declare_types(m, lines);
    for (size_t i = 0; i < lines.count; i++) {
        struct declaration_line line = open_line(m, lines.items[i]);
        read_line(m, &line);
        if (line.fault)
            return error_set(err, STATUS_INVALID, "declaration %zu: %s", i + 1, line.fault);
    }
    size_t *sizes = arena_array(m->model->arena, size_t, m->model->types.count);
    for (size_t i = m->first_new; i < m->model->types.count; i++)
        if (family_size(m, m->model->types.items[i], sizes, 0) > SUPERTYPE_LIMIT)
            return error_set(err, STATUS_INVALID,
                             "%.*s inherits from itself, or from more than %d types",
                             STR_ARG(m->model->types.items[i]->name), SUPERTYPE_LIMIT);
    return STATUS_OK;
}

enum status declarations_read(struct model *model, str_vec lines, bool is_fallback,
                              struct error *err)
{
    struct merger m = { model, is_fallback, model->types.count };
    enum status status = merge(&m, lines, err);
    arena_free(&m.member_arena);
    return status;
}
