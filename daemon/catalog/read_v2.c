/* read_v2.c: format 2, a function for each kind of record.
 *
 * A first pass declares every type, so that the second can resolve references as it meets them.
 */
#include "catalog/format2.h"
#include "catalog/reader.h"
#include "protocol/json.h"

#include <stdlib.h>

enum { RANK_LIMIT = 32 }; /* .NET's own */

static const struct model_ref *read_ref(struct reader *r, const struct node *node);

/* {array, rank?}, {typeParameter}, {methodParameter} or {generic, arguments} */
static const struct model_ref *read_compound_ref(struct record *record)
{
    struct reader *r = record->reader;
    struct node array = take(record, "array"), rank = take(record, "rank");
    struct node of_type = take(record, "typeParameter");
    struct node of_method = take(record, "methodParameter");
    struct node generic = take(record, "generic"), arguments = take_list(record, "arguments");
    record_close(record);

    if (!!array.json + !!of_type.json + !!of_method.json + !!generic.json != 1)
        violate(r, GRADE_FAULT, record->node,
                "a type needs exactly one of array, typeParameter, methodParameter and generic");
    else if (rank.json && !array.json)
        violate(r, GRADE_FAULT, &rank, "only an array has a rank");
    else if (arguments.json && !generic.json)
        violate(r, GRADE_FAULT, &arguments, "only a generic type has arguments");
    else if (array.json)
        return model_array_ref(r->model, read_ref(r, &array),
                               rank.json ? read_number(r, &rank, 2, RANK_LIMIT) : 1);
    else if (of_type.json)
        return make_parameter_ref(r, &of_type, REF_TYPE_PARAMETER);
    else if (of_method.json)
        return make_parameter_ref(r, &of_method, REF_METHOD_PARAMETER);
    else
        return make_generic_ref(r, record->node, find_type(r, &generic),
                                read_refs(r, &arguments, read_ref));
    return &r->stand_in.ref;
}

static const struct model_ref *read_ref(struct reader *r, const struct node *node)
{
    if (!json_is_object(node->json))
        return &find_type(r, node)->ref;
    struct record record;
    if (!record_open(&record, r, node) || !enter_ref(r, node))
        return &r->stand_in.ref;
    const struct model_ref *ref = read_compound_ref(&record);
    leave_ref(r);
    return ref;
}

static const struct model_ref *take_ref(struct record *record, const char *key)
{
    struct node node = take_required(record, key);
    return read_ref(record->reader, &node);
}

static void read_generic_parameters(struct reader *r, const struct node *list,
                                    model_generic_parameter_vec parameters)
{
    for (size_t i = 0; i < parameters.count; i++) {
        struct model_generic_parameter *parameter = &parameters.items[i];
        struct node node = element_of(list, i);
        struct record record;
        if (!record_open(&record, r, &node))
            continue;
        parameter->name = take_text(&record, "name", GRADE_FAULT);
        struct node variance = take(&record, "variance");
        int word = read_word(r, &variance, variance_names, COUNT_OF(variance_names));
        parameter->variance = word < 0 ? VARIANCE_NONE : (enum variance)word;
        for (unsigned bit = 0; bit < CONSTRAINT_FLAG_COUNT; bit++)
            parameter->constraint_flags |= (unsigned)take_flag(&record, constraint_key(bit)) << bit;
        struct node constraints = take_list(&record, "constraints");
        parameter->constraints = read_refs(r, &constraints, read_ref);
        record_close(&record);
    }
}

static struct model_parameter read_parameter(struct reader *r, const struct node *node)
{
    struct model_parameter parameter = { .type = &r->stand_in.ref };
    struct record record;
    if (!record_open(&record, r, node))
        return parameter;
    parameter.name = take_text(&record, "name", GRADE_RULE);
    parameter.type = take_ref(&record, "type");
    struct node passing = take(&record, "passing");
    if (passing.json) /* by value is written by leaving the key out */
        parameter.passing =
            (enum passing)(1 + read_word(r, &passing, passing_names + 1, PASSING_REF));
    parameter.is_params = take_flag(&record, "params");
    record_close(&record);

    bool may_be_array = parameter.type->kind == REF_ARRAY || parameter.type == &r->stand_in.ref;
    if (parameter.is_params && (!may_be_array || passing.json))
        violate(r, GRADE_FAULT, node, "params needs an array that is passed by value");
    return parameter;
}

static void take_parameters(struct record *record, struct model_member *member)
{
    struct reader *r = record->reader;
    struct node list = take_list(record, "parameters");
    size_t count = parameter_count(r, &list);
    if (!count) {
        if (member->kind == MEMBER_OPERATOR)
            violate(r, GRADE_FAULT, record->node, "an operator needs parameters");
        return;
    }
    member->parameters.items = arena_alloc(r->arena, count * sizeof(struct model_parameter));
    member->parameters.count = member->parameters.capacity = count;
    for (size_t i = 0; i < count; i++) {
        struct node parameter = element_of(&list, i);
        member->parameters.items[i] = read_parameter(r, &parameter);
    }
}

static void take_method_generics(struct record *record, struct model_member *member)
{
    struct reader *r = record->reader;
    struct node list = take_list(record, "genericParameters");
    r->method_arity = parameter_count(r, &list);
    member->generic_parameters = blank_generic_parameters(r, r->method_arity);
    read_generic_parameters(r, &list, member->generic_parameters);
    if (list.json && member->is_exposed && !model_find_type(r->model, STR("System.Type")))
        violate(r, GRADE_RULE, &list, "an exposed generic method needs System.Type to be declared");
}

static struct str take_signature(struct record *record, const struct model_member *member)
{
    if (member->is_exposed && member->kind != MEMBER_EVENT)
        return take_text(record, "udonSignature", GRADE_FAULT);
    struct node signature = take(record, "udonSignature");
    if (member->is_exposed)
        violate(record->reader, GRADE_FAULT, record->node, "an event cannot be exposed");
    else if (signature.json)
        violate(record->reader, GRADE_FAULT, &signature, "an unexposed member has no signature");
    return STR("");
}

/* `member` holds what the member's place in the file says about it. */
static void read_member(struct reader *r, const struct node *node, struct model_member member)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    bool is_constructor = member.kind == MEMBER_CONSTRUCTOR;
    member.name = is_constructor ? STR("new") : take_text(&record, "name", GRADE_FAULT);
    if (member.kind == MEMBER_METHOD)
        take_method_generics(&record, &member);
    if (!is_constructor)
        member.type = take_ref(&record, member_type_key(member.kind));
    member.signature = take_signature(&record, &member);
    if (member.kind <= MEMBER_PROPERTY_SETTER || member.kind == MEMBER_OPERATOR)
        take_parameters(&record, &member);
    record_close(&record);
    r->method_arity = 0;

    if (member.name.len && add_member(r, &member))
        violate(r, GRADE_FAULT, node, "member %s is listed twice", member.name.ptr);
}

static void take_members(struct record *record, struct model_member blank)
{
    struct node list = take_list(record, member_list_key(blank.kind));
    node_foreach(member, &list)
        read_member(record->reader, &member, blank);
}

static void take_member_set(struct record *group, bool is_exposed, bool is_static)
{
    struct node node = take(group, is_static ? "static" : "instance");
    struct record set;
    if (!record_open(&set, group->reader, &node))
        return;
    for (enum member_kind kind = MEMBER_METHOD; kind <= MEMBER_EVENT; kind++)
        take_members(&set, (struct model_member){ kind, is_static, is_exposed });
    record_close(&set);
}

static void take_member_group(struct record *type, bool is_exposed)
{
    struct reader *r = type->reader;
    struct node node = take(type, exposure_key(is_exposed));
    struct record group;
    if (!record_open(&group, r, &node))
        return;
    take_members(&group, (struct model_member){ MEMBER_CONSTRUCTOR, true, is_exposed });
    take_member_set(&group, is_exposed, false);
    take_member_set(&group, is_exposed, true);
    take_members(&group, (struct model_member){ MEMBER_OPERATOR, true, is_exposed });
    record_close(&group);
    if (!r->owner->is_exposed && r->owner->members.count)
        violate(r, GRADE_FAULT, &node, "an unexposed type has no members");
}

/* NULL if there is none, or none that can be used. */
static const struct model_ref *read_supertype(struct reader *r, const struct node *node,
                                              enum category category)
{
    const struct model_ref *ref = read_ref(r, node);
    if (!check_supertype(r, node, ref))
        return NULL;
    if (ref->type->category != category) {
        violate(r, GRADE_FAULT, node, "%.*s is no %s", STR_ARG(ref->type->name),
                category_names[category]);
        return NULL;
    }
    key_start(r, 'i', r->owner);
    key_add(r, ref);
    if (key_is_new(r))
        return ref;
    violate(r, GRADE_LOSS, node, "%.*s is listed twice", STR_ARG(ref->type->name));
    return NULL;
}

static void take_header(struct record *record, struct model_type *type)
{
    struct reader *r = record->reader;
    struct node generics = take_list(record, "genericParameters");
    read_generic_parameters(r, &generics, type->generic_parameters);
    if (type->category == CATEGORY_CLASS) {
        type->is_abstract = take_flag(record, "abstract");
        type->is_sealed = take_flag(record, "sealed");
        type->has_parameterless_constructor =
            take_flag(record, "hasPublicParameterlessConstructor");
        struct node base = take(record, "baseType");
        type->base = read_supertype(r, &base, CATEGORY_CLASS);
    }
    struct node interfaces = take_list(record, "interfaces");
    node_foreach(element, &interfaces) {
        const struct model_ref *interface = read_supertype(r, &element, CATEGORY_INTERFACE);
        if (interface)
            vec_push(r->arena, &type->interfaces, interface);
    }
}

static void read_type(struct reader *r, struct model_type *type)
{
    struct record record;
    record_open(&record, r, r->type_nodes.items[type->index]);
    r->owner = type;
    keys_forget(r);
    take(&record, "path"); /* read when the type was declared */
    if (type->category == CATEGORY_ENUM) {
        read_enum(&record, record.node, take_text(&record, "underlyingType", GRADE_FAULT));
    } else {
        take_header(&record, type);
    }
    take_member_group(&record, true);
    take_member_group(&record, false);
    record_close(&record);
    r->owner = NULL;
}

/* The N of a segment's `N; 0 without one. */
static size_t read_segment(struct reader *r, const struct node *node, struct buf *name)
{
    struct str segment = read_string(r, node), stem, suffix;
    buf_append(name, segment);
    if (json_is_string(node->json) && (!segment.len || strpbrk(segment.ptr, ".+")))
        violate(r, GRADE_FAULT, node, "a path segment must not be empty or contain . or +");
    if (!str_cut(segment, STR("`"), &stem, &suffix))
        return 0;
    unsigned long arity = strtoul(suffix.ptr, NULL, 10);
    if (arity && arity <= PARAMETER_COUNT_LIMIT && strspn(suffix.ptr, "0123456789") == suffix.len)
        return arity;
    violate(r, GRADE_FAULT, node, "the arity after ` must be between 1 and %d",
            PARAMETER_COUNT_LIMIT);
    return 0;
}

static void declare(struct reader *r, const struct node *node, struct str space, bool is_exposed,
                    enum category category)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct node path = { json_object_get(node->json, "path"), node, "path" };
    if (!json_array_size(path.json)) {
        violate(r, GRADE_FAULT, node, "\"path\" must be a list of one name or more");
        return;
    }
    struct buf *name = &r->key;
    name->len = 0;
    buf_append(name, space);
    size_t suffix_sum = 0;
    node_foreach(segment, &path) {
        if (segment.index || space.len)
            buf_putc(name, segment.index ? '+' : '.');
        suffix_sum += read_segment(r, &segment, name);
    }
    struct model_type *type =
        reader_add_type(r, node, arena_str(r->arena, buf_str(name)), space.len);
    if (type == &r->stand_in)
        return;
    type->is_exposed = is_exposed;
    type->category = category;
    if (category == CATEGORY_ENUM) /* it has no parameters, even inside a generic type */
        return;
    struct node generics = { json_object_get(node->json, "genericParameters"), node,
                             "genericParameters" };
    type->generic_parameters = blank_generic_parameters(r, parameter_count(r, &generics));
    if (suffix_sum != json_array_size(generics.json))
        violate(r, GRADE_FAULT, node, "the path of %s calls for %zu generic parameters, not %zu",
                type->name.ptr, suffix_sum, json_array_size(generics.json));
}

static void declare_type_set(struct record *namespace, struct str space, bool is_exposed)
{
    struct node node = take(namespace, exposure_key(is_exposed));
    struct record set;
    if (!record_open(&set, namespace->reader, &node))
        return;
    for (enum category category = CATEGORY_CLASS; category <= CATEGORY_ENUM; category++) {
        struct node list = take_list(&set, category_key(category));
        node_foreach(type, &list)
            declare(set.reader, &type, space, is_exposed, category);
    }
    record_close(&set);
}

static void declare_namespace(struct reader *r, const struct node *node)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct node name = take_required(&record, "name");
    struct str space = read_string(r, &name);
    if (str_starts_with(space, STR(".")) || str_ends_with(space, STR(".")) ||
        strstr(space.ptr, ".."))
        violate(r, GRADE_FAULT, &name, "\"%s\" has an empty part", space.ptr);
    key_start(r, 'n', NULL);
    buf_append(&r->key, space);
    if (!key_is_new(r))
        violate(r, GRADE_RULE, &name, "namespace \"%s\" is listed twice", space.ptr);

    declare_type_set(&record, space, true);
    declare_type_set(&record, space, false);
    record_close(&record);
    if (record.taken_count == 1 && name.json)
        violate(r, GRADE_LOSS, node, "namespace \"%s\" has no types", space.ptr);
}

static void read_array(struct reader *r, const struct node *node)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct model_array array = { take_ref(&record, "type") };
    for (size_t op = 0; op < ARRAY_OPERATION_COUNT; op++)
        array.signatures[op] = take_text(&record, array_operation_names[op], GRADE_FAULT);
    record_close(&record);
    add_array(r, node, array);
}

static void read_sync(struct reader *r, const struct node *node)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct model_sync sync = { take_ref(&record, "type") };
    struct node modes = take_list(&record, "modes");
    record_close(&record);
    if (!modes.json)
        violate(r, GRADE_LOSS, node, "the record has no modes");
    node_foreach(element, &modes) {
        int mode = read_word(r, &element, sync_mode_names, SYNC_MODE_COUNT);
        if (mode < 0)
            continue;
        if (sync.modes & 1U << mode)
            violate(r, GRADE_LOSS, &element, "mode %s is listed twice", sync_mode_names[mode]);
        sync.modes |= 1U << mode;
    }
    key_start(r, 's', sync.type);
    if (sync.type != &r->stand_in.ref && !key_is_new(r))
        violate(r, GRADE_FAULT, node, "this type has a synchronization record already");
    if (sync.modes)
        vec_push(r->arena, &r->model->syncs, sync);
}

static void read_capabilities(struct reader *r, const struct node *node)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct node arrays = take_list(&record, "arrays");
    node_foreach(array, &arrays)
        read_array(r, &array);
    if (arrays.json && !model_find_type(r->model, STR("System.Int32")))
        violate(r, GRADE_RULE, &arrays, "array capabilities need System.Int32 to be declared");
    struct node syncs = take_list(&record, "synchronization");
    node_foreach(sync, &syncs)
        read_sync(r, &sync);
    record_close(&record);
}

static void check_unmodeled(struct reader *r, const struct node *list)
{
    const struct model *model = r->model;
    struct map places = { 0 };
    for (size_t i = 0; i < model->types.count; i++)
        for (size_t j = 0; j < model->types.items[i]->members.count; j++)
            map_put(r->arena, &places, model->types.items[i]->members.items[j].signature,
                    (void *)"on a member");
    for (size_t i = 0; i < model->arrays.count; i++)
        for (size_t op = 0; op < ARRAY_OPERATION_COUNT; op++)
            map_put(r->arena, &places, model->arrays.items[i].signatures[op],
                    (void *)"in an array capability");
    node_foreach(element, list) {
        struct str signature = json_str(element.json);
        const char *place = map_get(&places, signature);
        if (place && signature.len)
            violate(r, GRADE_RULE, &element, "%s is %s already", signature.ptr, place);
        map_put(r->arena, &places, signature, (void *)"in this list");
    }
}

void read_format_2(struct record *root)
{
    struct reader *r = root->reader;
    struct node namespaces = take_list(root, "namespaces");
    if (!namespaces.json)
        violate(r, GRADE_FAULT, root->node, "the catalog has no namespaces");
    node_foreach(namespace, &namespaces)
        declare_namespace(r, &namespace);
    for (size_t i = 0; i < r->model->types.count; i++)
        read_type(r, r->model->types.items[i]);
    check_types(r);

    struct node capabilities = take(root, "capabilities");
    read_capabilities(r, &capabilities);
    struct node unmodeled = take_list(root, "unmodeledUdonSignatures");
    read_unmodeled(r, &unmodeled);
    if (r->grade == GRADE_RULE)
        check_unmodeled(r, &unmodeled);
}
