/* yukata_member.c: which members YukataScript can call, and the C# that calls them. */
#include "derive/yukata_member.h"

#include "derive/csharp_text.h"
#include "resolve/answer.h"

#include <assert.h>

enum {
    SLOT_LIMIT = 6,
    UNTYPED_SLOT_LIMIT = 5, /* RegisterMethod6 exists only with Types */
    METHOD_PARAMETER_LIMIT = 5,
    CONSTRUCTOR_PARAMETER_LIMIT = 4,
};

static const char *const bound_operators[] = {
    "op_Addition",        "op_Subtraction",        "op_Multiply",   "op_Division",
    "op_Equality",        "op_Inequality",         "op_LessThan",   "op_GreaterThan",
    "op_LessThanOrEqual", "op_GreaterThanOrEqual", "op_BitwiseAnd", "op_BitwiseOr",
    "op_LogicalNot",      "op_UnaryNegation",      "op_UnaryPlus",
};

/* A catalog does not mark ref structs, which can be no type argument. */
static const char *const stack_only_types[] = {
    "System.Span",        "System.ReadOnlySpan",          "System.TypedReference",
    "System.ArgIterator", "System.RuntimeArgumentHandle",
};

static bool has_result(const struct image_member *member)
{
    return member->result != TYPE_VOID;
}

static bool has_receiver(const struct image_member *member)
{
    return !(member->flags & MEMBER_IS_STATIC);
}

static uint32_t slot_count(const struct image_member *member)
{
    return has_result(member) + has_receiver(member) + member->parameters.count;
}

static bool is_accessor(const struct image_member *member)
{
    return member_is_getter(member) || member_is_setter(member);
}

static uint32_t index_count(const struct image_member *member)
{
    return is_accessor(member) ? member->parameters.count - member_is_setter(member) : 0;
}

/* Of the members that its type declares under its name. */
static uint32_t count_of_kind(const struct image *image, const struct image_member *member,
                              enum member_kind kind)
{
    struct range namesakes = image_own_members(image, member->owner, member->name);
    uint32_t count = 0;
    range_foreach(id, namesakes)
        count += image->members[id].kind == kind && !(image->members[id].flags & MEMBER_IS_DECODED);
    return count;
}

const char *yukata_type_obstacle(const struct image *image, type_id type)
{
    if (!csharp_can_name(image, type))
        return "C# cannot name one of its types";
    assert(type < image->count.types);
    type_id definition = type_definition_id(&(struct resolver){ image }, type);
    if (definition == NO_ID)
        return NULL;
    const struct image_definition *record = &image->definitions[definition];
    uint32_t static_class = DEFINITION_IS_ABSTRACT | DEFINITION_IS_SEALED;
    if (type == TYPE_VOID || (record->flags & static_class) == static_class)
        return "one of its types has no values";
    if (str_index(image_str(image, record->source_name), stack_only_types,
                  COUNT_OF(stack_only_types)) >= 0)
        return "a Variable cannot hold a span";
    return NULL;
}

static const char *kind_obstacle(const struct image *image, const struct image_member *member)
{
    struct str name = image_str(image, member->name);
    if (member->flags & MEMBER_IS_DECODED)
        return "the catalog has only its signature";
    if (member->generic_parameters.count)
        return "YukataScript has no generic methods";
    if (!csharp_is_identifier(name))
        return "its name is no C# identifier";
    if (member->kind == MEMBER_CONSTRUCTOR &&
        (image->definitions[member->owner].flags & DEFINITION_IS_ABSTRACT))
        return "its type is abstract";
    if (member->kind == MEMBER_OPERATOR &&
        str_index(name, bound_operators, COUNT_OF(bound_operators)) < 0)
        return "YukataScript has no such operator or conversion";
    if (member->kind == MEMBER_OPERATOR && type_is_primitive(member->owner))
        return "a primitive's operator has no .NET method to register";
    if (index_count(member) &&
        (count_of_kind(image, member, member->kind) > 1 || !has_receiver(member)))
        return "YukataScript has no overloaded or static indexers";
    return NULL;
}

const char *yukata_member_obstacle(const struct image *image, member_id id)
{
    const struct image_member *member = &image->members[id];
    const char *obstacle = kind_obstacle(image, member);
    if (!obstacle && (has_receiver(member) || member->kind == MEMBER_CONSTRUCTOR))
        obstacle = yukata_type_obstacle(image, member->owner);
    if (!obstacle && has_result(member))
        obstacle = yukata_type_obstacle(image, member->result);
    uint32_t rank = member->result_rank;
    range_foreach(i, member->parameters) {
        if (!obstacle)
            obstacle = yukata_type_obstacle(image, image->parameters[i].type);
        rank = MAX(rank, image->parameters[i].rank);
    }
    if (rank > 1)
        return "it uses an array of several dimensions";
    uint32_t limit =
        member->kind == MEMBER_CONSTRUCTOR ? CONSTRUCTOR_PARAMETER_LIMIT : METHOD_PARAMETER_LIMIT;
    if (!obstacle && (member->parameters.count > limit || slot_count(member) > SLOT_LIMIT))
        obstacle = "it has more parameters than YukataScript can pass";
    return obstacle;
}

bool yukata_is_constant(const struct image *image, member_id id)
{
    const struct image_member *member = &image->members[id];
    return member->kind == MEMBER_FIELD_GETTER && !has_receiver(member) &&
           !count_of_kind(image, member, MEMBER_FIELD_SETTER);
}

void yukata_put_member_name(struct buf *out, const struct image *image, member_id id)
{
    const struct image_member *member = &image->members[id];
    buf_puts(out, accessor_prefix(member->kind));
    buf_append(out,
               member->kind == MEMBER_CONSTRUCTOR ? STR("ctor") : image_str(image, member->name));
}

/* Slot 0 is the result's. */
static void put_slot_name(struct buf *out, uint32_t slot)
{
    buf_puts(out, slot ? "i" : "res");
    if (slot)
        buf_put_uint(out, slot);
}

static void put_value(struct buf *out, const struct image *image, type_id type, uint32_t slot)
{
    buf_puts(out, "As<Variable<");
    csharp_put_type(out, image, type);
    buf_puts(out, ">>(");
    put_slot_name(out, slot);
    buf_puts(out, ").value");
}

static void put_argument(struct buf *out, const struct image *image,
                         const struct image_member *member, uint32_t index)
{
    const struct image_parameter *parameter = &image->parameters[member->parameters.first + index];
    if (parameter->passing == PASSING_OUT || parameter->passing == PASSING_REF)
        buf_printf(out, "%s ", passing_names[parameter->passing]);
    put_value(out, image, parameter->type, 1 + has_receiver(member) + index);
}

static void put_arguments(struct buf *out, const struct image *image,
                          const struct image_member *member, uint32_t count, const char brackets[2])
{
    buf_putc(out, brackets[0]);
    for (uint32_t i = 0; i < count; i++) {
        buf_puts(out, i ? ", " : "");
        put_argument(out, image, member, i);
    }
    buf_putc(out, brackets[1]);
}

static void put_operation(struct buf *out, const struct image *image,
                          const struct image_member *member)
{
    bool is_binary = member->parameters.count > 1;
    if (is_binary)
        put_argument(out, image, member, 0);
    buf_printf(out, is_binary ? " %.*s " : "%.*s",
               STR_ARG(operator_symbol(image_str(image, member->name))));
    put_argument(out, image, member, is_binary);
}

static void put_access(struct buf *out, const struct image *image,
                       const struct image_member *member)
{
    if (has_receiver(member))
        put_value(out, image, member->owner, 1);
    else
        csharp_put_type(out, image, member->owner);
    if (index_count(member)) {
        put_arguments(out, image, member, index_count(member), "[]");
    } else {
        buf_putc(out, '.');
        csharp_put_identifier(out, image_str(image, member->name));
    }
    if (member->kind == MEMBER_METHOD)
        put_arguments(out, image, member, member->parameters.count, "()");
    if (member_is_setter(member)) {
        buf_puts(out, " = ");
        put_argument(out, image, member, member->parameters.count - 1);
    }
}

void yukata_put_stub(struct buf *out, const struct image *image, member_id id, struct str stub)
{
    const struct image_member *member = &image->members[id];
    buf_printf(out, "static void %.*s(", STR_ARG(stub));
    for (uint32_t i = 0; i < slot_count(member); i++) {
        buf_puts(out, i ? ", Variable " : "Variable ");
        put_slot_name(out, i + !has_result(member));
    }
    buf_puts(out, ") => ");
    if (has_result(member)) {
        put_value(out, image, member->result, 0);
        buf_puts(out, " = ");
    }
    if (member->kind == MEMBER_OPERATOR) {
        put_operation(out, image, member);
    } else if (member->kind == MEMBER_CONSTRUCTOR) {
        buf_puts(out, "new ");
        csharp_put_type(out, image, member->owner);
        put_arguments(out, image, member, member->parameters.count, "()");
    } else {
        put_access(out, image, member);
    }
    buf_putc(out, ';');
}

static void put_parameter_types(struct buf *out, const struct image *image, struct range parameters)
{
    range_foreach(i, parameters) {
        buf_puts(out, i > parameters.first ? ", typeof(" : "typeof(");
        csharp_put_type(out, image, image->parameters[i].type);
        buf_puts(out, image->parameters[i].passing == PASSING_VALUE ? ")" : ").MakeByRefType()");
    }
}

static void put_method_head(struct buf *out, const struct image *image, member_id id)
{
    const struct image_member *member = &image->members[id];
    buf_printf(out, "Method%u(\"", slot_count(member));
    yukata_put_member_name(out, image, id);
    buf_puts(out, "\", ");
    /* Reflection sees the unexposed overloads too. */
    if (count_of_kind(image, member, member->kind) == 1 && slot_count(member) <= UNTYPED_SLOT_LIMIT)
        return;
    buf_puts(out, "Types(");
    put_parameter_types(out, image, member->parameters);
    buf_puts(out, "), ");
}

void yukata_put_registration(struct buf *out, const struct image *image, member_id id,
                             struct str stub)
{
    const struct image_member *member = &image->members[id];
    buf_puts(out, "module.Register");
    if (member->kind == MEMBER_CONSTRUCTOR) {
        buf_puts(out, "Constructor(");
        put_parameter_types(out, image, member->parameters);
        buf_puts(out, member->parameters.count ? ", " : "");
    } else if (is_accessor(member) && !index_count(member)) {
        buf_printf(out, "%s%s(\"%s\", ", member->kind >= MEMBER_FIELD_GETTER ? "Field" : "Property",
                   member_is_getter(member) ? "Getter" : "Setter",
                   image_str(image, member->name).ptr);
    } else {
        put_method_head(out, image, id);
    }
    buf_printf(out, "%.*s);", STR_ARG(stub));
}

void yukata_put_constant(struct buf *out, const struct image *image, type_id owner, type_id type,
                         struct str name)
{
    buf_printf(out, "module.RegisterConst(\"%.*s\", new Variable<", STR_ARG(name));
    csharp_put_type(out, image, type);
    buf_puts(out, ">(");
    csharp_put_type(out, image, owner);
    buf_putc(out, '.');
    csharp_put_identifier(out, name);
    buf_puts(out, "));");
}
