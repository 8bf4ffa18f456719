/* mangle.c: the spelling rules of Udon's signatures. */
#include "catalog/mangle.h"

#include "catalog/signature.h"

#include <assert.h>

static const struct {
    const char *name, *alternate;
} operator_names[] = {
    { "op_Multiply", "op_Multiplication" },   { "op_Modulus", "op_Remainder" },
    { "op_BitwiseAnd", "op_LogicalAnd" },     { "op_BitwiseOr", "op_LogicalOr" },
    { "op_ExclusiveOr", "op_LogicalXor" },    { "op_UnaryPlus", "op_UnaryAddition" },
    { "op_UnaryNegation", "op_UnaryMinus" },  { "op_LogicalNot", "op_UnaryNegation" },
    { "op_OnesComplement", "op_BitwiseNot" },
};

static void put_joined(struct buf *out, struct str name, bool keeps_arity)
{
    char *start = buf_reserve(out, name.len), *next = start;
    bool is_in_arity = false;
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        is_in_arity = !keeps_arity && (c == '`' || (is_in_arity && ascii_is_digit(c)));
        *next = c;
        next += !is_in_arity && c != '.' && c != '+' && c != ',';
    }
    out->len += (size_t)(next - start);
}

/* If all that was written since `start` is `text`, writes `replacement` in its place. */
static void replace_tail(struct buf *out, size_t start, struct str text, struct str replacement)
{
    if (!str_eq(str_skip(buf_str(out), start), text))
        return;
    out->len = start;
    buf_append(out, replacement);
}

void mangle_type_name(struct buf *out, struct str runtime_name)
{
    put_joined(out, runtime_name, false);
}

void mangle_host(struct buf *out, struct str runtime_name)
{
    size_t start = out->len;
    put_joined(out, runtime_name, true);
    replace_tail(out, start, STR("VRCUdonUdonBehaviour"), STR(EVENT_RECEIVER_HOST));
    replace_tail(out, start, STR("UdonSharpUdonSharpBehaviour"), STR(EVENT_RECEIVER_HOST));
}

static void put_ref(struct buf *out, const struct model_ref *ref, const struct model_type *owner,
                    const struct model_member *member)
{
    switch (ref->kind) {
    case REF_ARRAY:
        put_ref(out, ref->element, owner, member);
        buf_append(out, STR("Array"));
        break;
    case REF_TYPE_PARAMETER:
        assert(owner);
        buf_append(out, owner->generic_parameters.items[ref->number].name);
        break;
    case REF_METHOD_PARAMETER:
        assert(member);
        buf_append(out, member->generic_parameters.items[ref->number].name);
        break;
    case REF_NAMED:
    case REF_GENERIC:
        mangle_type_name(out, ref->type->name);
        for (size_t i = 0; i < ref->arguments.count; i++)
            put_ref(out, ref->arguments.items[i], owner, member);
        break;
    }
}

void mangle_ref(struct buf *out, const struct model_ref *ref, const struct model_type *owner,
                const struct model_member *member)
{
    size_t start = out->len;
    put_ref(out, ref, owner, member);
    if (ref->kind != REF_GENERIC)
        return;
    replace_tail(out, start, STR("SystemCollectionsGenericListT"), STR("ListT"));
    replace_tail(out, start, STR("SystemCollectionsGenericIEnumerableT"), STR("IEnumerableT"));
}

/* A field's setter has no result part: UnityEngineVector3.__set_x__SystemSingle. */
static void put_field(struct buf *out, const struct model_type *owner,
                      const struct model_member *member)
{
    mangle_type_name(out, owner->name);
    buf_append(out, AFTER_HOST);
    buf_puts(out, accessor_prefix(member->kind));
    buf_append(out, member->name);
    buf_append(out, STR("__"));
    mangle_ref(out, member->type, owner, member);
}

static void put_callable_name(struct buf *out, const struct model_member *member)
{
    struct str prefix = str_from(accessor_prefix(member->kind));
    struct str name = member->kind == MEMBER_CONSTRUCTOR ? STR("ctor") : member->name;
    while (str_strip_suffix(&name, STR("_")))
        continue;
    while (!prefix.len && str_strip_prefix(&name, STR("_")))
        continue;
    while (!prefix.len && str_strip_prefix(&name, STR(".")))
        continue;
    buf_append(out, prefix);
    buf_append(out, name);
}

static void put_parameters(struct buf *out, const struct model_type *owner,
                           const struct model_member *member)
{
    for (size_t i = 0; i < member->parameters.count; i++) {
        const struct model_parameter *parameter = &member->parameters.items[i];
        buf_append(out, i ? STR("_") : STR("__"));
        mangle_ref(out, parameter->type, owner, member);
        if (parameter->passing != PASSING_VALUE)
            buf_append(out, STR("Ref"));
    }
}

void mangle_member(struct buf *out, const struct model_type *owner,
                   const struct model_member *member)
{
    if (member->kind == MEMBER_FIELD_GETTER || member->kind == MEMBER_FIELD_SETTER) {
        put_field(out, owner, member);
        return;
    }
    mangle_host(out, owner->name);
    buf_append(out, AFTER_HOST);
    put_callable_name(out, member);
    put_parameters(out, owner, member);

    bool has_parameters = member->parameters.count > 0;
    if (member->kind == MEMBER_CONSTRUCTOR) {
        /* An empty parameter part stays: SystemObject.__ctor____SystemObject. */
        buf_append(out, has_parameters ? STR("__") : STR("____"));
        mangle_type_name(out, owner->name);
    } else if (member->kind == MEMBER_PROPERTY_SETTER) {
        buf_append(out, has_parameters ? STR("_") : STR("__"));
        mangle_ref(out, member->type, owner, member);
        buf_append(out, STR("__SystemVoid"));
    } else {
        buf_append(out, STR("__"));
        mangle_ref(out, member->type, owner, member);
    }
}

void mangle_array_operation(struct buf *out, const struct model_ref *array,
                            enum array_operation operation)
{
    static const char *const tails[] = {
        [ARRAY_CONSTRUCTOR] = ".__ctor__SystemInt32__",
        [ARRAY_GETTER] = ".__Get__SystemInt32__",
        [ARRAY_SETTER] = ".__Set__SystemInt32_",
        [ARRAY_LENGTH] = ".__get_Length__SystemInt32",
    };
    mangle_ref(out, array, NULL, NULL);
    buf_puts(out, tails[operation]);
    if (operation != ARRAY_LENGTH)
        mangle_ref(out, operation == ARRAY_CONSTRUCTOR ? array : array->element, NULL, NULL);
    if (operation == ARRAY_SETTER)
        buf_append(out, STR("__SystemVoid"));
}

struct str mangle_operator_alternate(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(operator_names); i++)
        if (str_is(name, operator_names[i].name))
            return str_from(operator_names[i].alternate);
    return STR("");
}

struct str mangle_operator_original(struct str alternate)
{
    for (size_t i = 0; i < COUNT_OF(operator_names); i++)
        if (str_is(alternate, operator_names[i].alternate))
            return str_from(operator_names[i].name);
    return STR("");
}
