/* reader_rules.c: the rules that both formats have, which are the guarantees of model.h. */
#include "catalog/reader.h"

#include "protocol/json.h"

model_generic_parameter_vec blank_generic_parameters(struct reader *r, size_t count)
{
    if (!count)
        return (model_generic_parameter_vec){ 0 };
    return (model_generic_parameter_vec){
        arena_array(r->arena, struct model_generic_parameter, count), count, count
    };
}

struct model_type *reader_add_type(struct reader *r, const struct node *at, struct str name,
                                   size_t namespace_len)
{
    struct model_type *type = model_add_type(r->model, name, namespace_len);
    if (!type) {
        violate(r, GRADE_FAULT, at, "type %.*s is declared twice", STR_ARG(name));
        return &r->stand_in;
    }
    vec_push(r->arena, &r->type_nodes, node_keep(r, at));
    return type;
}

struct model_type *find_type(struct reader *r, const struct node *name)
{
    struct model_type *type = model_find_type(r->model, read_string(r, name));
    if (!type && json_is_string(name->json))
        violate(r, GRADE_FAULT, name, "type \"%s\" is not declared", json_string_value(name->json));
    return type ? type : &r->stand_in;
}

bool enter_ref(struct reader *r, const struct node *at)
{
    if (r->ref_depth + 1 >= TYPE_NESTING_LIMIT) {
        violate(r, GRADE_FAULT, at, "types are nested more than %d deep", TYPE_NESTING_LIMIT);
        return false;
    }
    r->ref_depth++;
    return true;
}

void leave_ref(struct reader *r)
{
    r->ref_depth--;
}

model_ref_vec read_refs(struct reader *r, const struct node *list, ref_reader *read)
{
    model_ref_vec refs = { 0 };
    node_foreach(element, list)
        vec_push(r->arena, &refs, read(r, &element));
    return refs;
}

const struct model_ref *make_parameter_ref(struct reader *r, const struct node *index,
                                           enum ref_kind kind)
{
    bool is_of_method = kind == REF_METHOD_PARAMETER;
    size_t type_arity = r->owner ? r->owner->generic_parameters.count : 0;
    size_t arity = is_of_method ? r->method_arity : type_arity;
    uint32_t number = read_number(r, index, 0, UINT32_MAX);
    if (number < arity)
        return model_parameter_ref(r->model, kind, number);
    violate(r, GRADE_FAULT, index, "there is no %s parameter %u here, only %zu in all",
            is_of_method ? "method" : "type", number, arity);
    return &r->stand_in.ref;
}

const struct model_ref *make_generic_ref(struct reader *r, const struct node *at,
                                         struct model_type *definition, model_ref_vec arguments)
{
    if (definition == &r->stand_in)
        return &r->stand_in.ref;
    if (arguments.count && arguments.count == definition->generic_parameters.count)
        return model_generic_ref(r->model, definition, arguments);
    violate(r, GRADE_FAULT, at, "%.*s has %zu type parameters, but %zu arguments are given",
            STR_ARG(definition->name), definition->generic_parameters.count, arguments.count);
    return &r->stand_in.ref;
}

bool check_supertype(struct reader *r, const struct node *at, const struct model_ref *supertype)
{
    if (supertype->kind != REF_NAMED && supertype->kind != REF_GENERIC) {
        violate(r, GRADE_FAULT, at, "a supertype must be a named or a generic type");
        return false;
    }
    return supertype->type != &r->stand_in;
}

/* False if a part of the member could not be read. */
static bool key_member(struct reader *r, const struct model_member *member)
{
    key_start(r, 'm', r->owner);
    key_add(r, member->kind == MEMBER_METHOD ? NULL : member->type);
    const char traits[] = { (char)member->kind, (char)member->is_static, (char)member->is_name_only,
                            (char)member->generic_parameters.count,
                            (char)member->parameters.count };
    buf_append(&r->key, (struct str){ traits, sizeof traits });
    for (size_t i = 0; i < member->parameters.count; i++) {
        if (member->parameters.items[i].type == &r->stand_in.ref)
            return false;
        key_add(r, member->parameters.items[i].type);
        buf_putc(&r->key, (char)member->parameters.items[i].passing);
    }
    buf_append(&r->key, member->name);
    return member->type != &r->stand_in.ref;
}

struct model_member *add_member(struct reader *r, const struct model_member *member)
{
    if (!key_member(r, member))
        return NULL;
    size_t *position = key_count(r); /* counted from one */
    if (*position)
        return &r->owner->members.items[*position - 1];
    vec_push(r->arena, &r->owner->members, *member);
    *position = r->owner->members.count;
    return NULL;
}

static const struct integer_type {
    const char *name;
    const char *lowest, *highest; /* without the sign */
} integer_types[] = {
    { "System.SByte", "128", "127" },
    { "System.Byte", "0", "255" },
    { "System.Int16", "32768", "32767" },
    { "System.UInt16", "0", "65535" },
    { "System.Int32", "2147483648", "2147483647" },
    { "System.UInt32", "0", "4294967295" },
    { "System.Int64", "9223372036854775808", "9223372036854775807" },
    { "System.UInt64", "0", "18446744073709551615" },
};

static void check_value(struct reader *r, const struct node *at, struct str value,
                        const struct integer_type *range)
{
    struct str digits = value;
    bool is_negative = str_strip_prefix(&digits, STR("-"));
    if (!digits.len || strspn(digits.ptr, "0123456789") != digits.len ||
        (digits.ptr[0] == '0' && value.len > 1)) {
        violate(r, GRADE_FAULT, at, "\"%s\" is not a plain decimal integer", value.ptr);
        return;
    }
    struct str limit = str_from(is_negative ? range->lowest : range->highest);
    if (digits.len > limit.len || (digits.len == limit.len && str_compare(digits, limit) > 0))
        violate(r, GRADE_FAULT, at, "%s does not fit in %s", value.ptr, range->name);
}

static void read_constant(struct reader *r, const struct node *node,
                          const struct integer_type *range)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct model_constant constant = { take_text(&record, "name", GRADE_FAULT) };
    constant.value = take_text(&record, "value", GRADE_FAULT);
    record_close(&record);
    if (range && constant.value.len)
        check_value(r, node, constant.value, range);

    key_start(r, 'c', r->owner);
    buf_append(&r->key, constant.name);
    if (constant.name.len && !key_is_new(r))
        violate(r, GRADE_FAULT, node, "constant %s is listed twice", constant.name.ptr);
    vec_push(r->arena, &r->owner->constants, constant);
}

void read_enum(struct record *record, const struct node *at, struct str underlying)
{
    struct reader *r = record->reader;
    const struct integer_type *range = NULL;
    for (size_t i = 0; i < COUNT_OF(integer_types); i++)
        if (str_is(underlying, integer_types[i].name))
            range = &integer_types[i];
    if (!range && underlying.len)
        violate(r, GRADE_FAULT, at, "%.*s is not an integer type", STR_ARG(underlying));
    r->owner->underlying = model_find_type(r->model, underlying);
    if (!r->owner->underlying) {
        r->owner->underlying = arena_new(r->arena, struct model_type);
        r->owner->underlying->name = underlying;
    }

    struct node constants = take_list(record, "constants");
    node_foreach(constant, &constants)
        read_constant(r, &constant, range);
}

void add_array(struct reader *r, const struct node *at, struct model_array array)
{
    if (array.type == &r->stand_in.ref)
        return;
    key_start(r, 'a', array.type);
    if (array.type->kind != REF_ARRAY || array.type->number != 1)
        violate(r, GRADE_FAULT, at, "an array capability needs an array type of rank 1");
    else if (!key_is_new(r))
        violate(r, GRADE_FAULT, at, "this array type has a capability already");
    else
        vec_push(r->arena, &r->model->arrays, array);
}

void read_unmodeled(struct reader *r, const struct node *list)
{
    str_vec *unmodeled = &r->model->unmodeled;
    unmodeled->capacity = json_array_size(list->json);
    unmodeled->items = arena_array(r->arena, struct str, unmodeled->capacity);
    node_foreach(element, list) {
        struct str signature = read_string(r, &element);
        if (signature.len)
            vec_push(r->arena, unmodeled, signature);
        else if (json_is_string(element.json))
            violate(r, GRADE_LOSS, &element, "the string is empty");
    }
}

/* A walk from one type, r->owner, over everything that it inherits from. */
struct ancestry {
    struct reader *reader;
    struct mark {
        const struct model_type *reached_from, *direct_of; /* the last such r->owner */
    } * marks;                                             /* by model_type.index */
    VEC(const struct model_type *) queue;
    size_t size; /* no less than the number of distinct supertypes so far */
    bool has_cycle;
};

static void follow_edge(struct ancestry *walk, const struct model_type *from,
                        const struct model_ref *edge)
{
    struct reader *r = walk->reader;
    struct mark *mark = &walk->marks[edge->type->index];
    walk->has_cycle |= edge->type == r->owner;
    walk->size += edge->kind == REF_GENERIC || mark->reached_from != r->owner;
    if (from == r->owner) {
        mark->direct_of = r->owner;
    } else if (mark->direct_of == r->owner && r->model->format_version == 2) {
        mark->direct_of = NULL;
        violate(r, GRADE_RULE, r->type_nodes.items[r->owner->index],
                "supertype %.*s is listed although it is inherited through %.*s",
                STR_ARG(edge->type->name), STR_ARG(from->name));
    }
    if (mark->reached_from != r->owner)
        vec_push(r->arena, &walk->queue, edge->type);
    mark->reached_from = r->owner;
}

static void check_ancestry(struct ancestry *walk)
{
    struct reader *r = walk->reader;
    walk->queue.count = walk->size = 0;
    walk->has_cycle = false;
    vec_push(r->arena, &walk->queue, r->owner);
    for (size_t i = 0; i < walk->queue.count && !walk->has_cycle && walk->size <= SUPERTYPE_LIMIT;
         i++) {
        const struct model_type *type = walk->queue.items[i];
        const struct model_ref *base = model_base(r->model, type);
        if (base)
            follow_edge(walk, type, base);
        for (size_t j = 0; j < type->interfaces.count; j++)
            follow_edge(walk, type, type->interfaces.items[j]);
    }
    const struct node *at = r->type_nodes.items[r->owner->index];
    if (walk->has_cycle)
        violate(r, GRADE_FAULT, at, "the type inherits from itself");
    else if (walk->size > SUPERTYPE_LIMIT)
        violate(r, GRADE_FAULT, at, "the type has more than %d supertypes", SUPERTYPE_LIMIT);
}

static void check_source_name(struct reader *r)
{
    key_start(r, 't', NULL);
    buf_putc(&r->key, (char)r->owner->generic_parameters.count);
    put_source_name(&r->key, r->owner->name);
    if (!key_is_new(r))
        violate(r, GRADE_RULE, r->type_nodes.items[r->owner->index],
                "another type has the same name and arity in source code");
}

void check_types(struct reader *r)
{
    struct ancestry walk = { r, arena_array(r->arena, struct mark, r->model->types.count) };
    for (size_t i = 0; i < r->model->types.count; i++) {
        r->owner = r->model->types.items[i];
        check_ancestry(&walk);
        if (r->grade == GRADE_RULE)
            check_source_name(r);
    }
    r->owner = NULL;
}
