/* expressions.c: the dispatch over expressions, and those kinds that need no file of their own. */
#include "lang/udonsharp/check/binder.h"

static struct us_value bind_literal(const struct us_literal *literal)
{
    struct us_value value = us_value_of(literal->type);
    if (literal->type == TYPE_STRING)
        value.constant = (struct us_constant){ US_CONSTANT_STRING, .text = literal->text };
    else if (type_is_floating(literal->type) || literal->type == TYPE_DECIMAL)
        value.constant = (struct us_constant){ US_CONSTANT_REAL, .real = literal->real };
    else
        value.constant =
            (struct us_constant){ US_CONSTANT_INTEGER, .integer = (int64_t)literal->integer };
    return value;
}

static struct us_value bind_this(struct us_binder *b, const struct us_node *node)
{
    const struct us_type *type = b->site.part->type;
    if (b->is_static) {
        us_error(b, node->span, US_CODE_THIS_IN_STATIC, "there is no '%.*s' in %s",
                 STR_ARG(us_text(b, node->span)),
                 b->is_initializer ? "an initializer; assign the field in Start"
                                   : "a static member");
        return us_error_value(b);
    }
    struct us_value value = us_value_of(type->self);
    value.form = VALUE_THIS;
    value.place = type->kind == US_DECL_STRUCT ? US_PLACE_VARIABLE : US_PLACE_NONE;
    if (node->kind == US_BASE)
        value.type = type->base_id != NO_ID ? type->base_id
                     : type->is_incomplete  ? b->c->error
                                            : TYPE_OBJECT;
    return value;
}

static struct us_value bind_default(struct us_binder *b, const struct us_node *node)
{
    struct us_value value = us_error_value(b);
    if (!node->operand) {
        value.form = VALUE_DEFAULT;
        return value;
    }
    value.type = us_bind_slot_type(b, node->operand);
    if (us_is_error(b, &value))
        return value;
    value.form = VALUE_FOLDED;
    value.constant = us_default_constant(b, value.type);
    return value;
}

static struct us_value bind_typeof(struct us_binder *b, const struct us_node *node)
{
    type_id type = us_instantiated(b, us_bind_type(b, node->operand, US_NEED_ANY_TYPE));
    const struct us_type *own = us_type_of(b->c, cs_innermost_element(b->r, type));
    if (own && !own->is_external)
        us_reject(b, node->span, US_CODE_UNSUPPORTED_USE,
                  "UdonSharp has no typeof for your own types; %s",
                  own->is_behaviour ? "use GetComponent<T>() or GetUdonTypeName<T>()"
                                    : "use nameof for its name");
    return us_value_of(TYPE_SYSTEM_TYPE);
}

static struct us_value bind_interpolated(struct us_binder *b, const struct us_node *node)
{
    us_node_foreach(hole, node->items) {
        if (hole->kind != US_HOLE)
            continue;
        us_bind_as(b, hole->hole.value, TYPE_OBJECT);
        if (hole->hole.alignment)
            us_bind_as(b, hole->hole.alignment, TYPE_I32);
    }
    return us_value_of(TYPE_STRING);
}

/* UdonSharp casts a reference by copying it, straight to where it is stored if that can hold it. */
static bool is_copied_to_object(struct us_binder *b, const struct us_node *cast)
{
    const struct us_node *boxed = b->boxed;
    while (boxed && boxed->kind == US_PARENTHESES)
        boxed = boxed->operand;
    if (!boxed || boxed != cast)
        return false;
    type_id to = us_resolve_type(&b->site, cast->cast.type);
    return to != b->c->error && !cs_is_value(b->r, to);
}

static struct us_value bind_cast(struct us_binder *b, const struct us_node *node)
{
    bool needs_slot = !is_copied_to_object(b, node);
    type_id to = needs_slot ? us_bind_slot_type(b, node->cast.type)
                            : us_bind_type(b, node->cast.type, US_NEED_ANY_TYPE);
    struct us_value operand = us_bind_value(b, node->cast.operand);
    if (operand.form == VALUE_DEFAULT)
        return us_convert(b, node, operand, to);
    struct us_value value = us_value_of(to);
    if (us_is_error(b, &operand))
        value.constant.kind = to <= TYPE_DECIMAL ? US_CONSTANT_UNKNOWN : US_NOT_CONSTANT;
    if (us_is_error(b, &operand) || to == b->c->error)
        return value;
    struct us_question question =
        us_question(b, node, node->cast.type->span, QUERY_CONVERT, &operand);
    question.query.arguments = (struct argument_list){ &(struct argument){ .type = to }, 1 };
    bool was_compiled = b->is_compiled;
    b->is_compiled &= needs_slot || cs_cast(b->r, operand.type, to).kind == CS_USER;
    us_ask(b, &question);
    b->is_compiled = was_compiled;
    if (!b->is_unchecked && !us_constant_fits(b, &operand, to))
        us_error(b, node->span, US_CODE_CAST_OVERFLOW, "this constant does not fit in %s",
                 us_type_name(b, to));
    value.constant = us_fold_conversion(b, &operand, to);
    return value;
}

static struct us_value bind_conditional(struct us_binder *b, const struct us_node *node)
{
    struct us_constant condition = us_bind_as(b, node->branch.condition, TYPE_BOOL).constant;
    b->has_lost_flow |= condition.kind != US_NOT_CONSTANT;
    struct us_value then = us_bind_value(b, node->branch.then);
    struct us_value otherwise = us_bind_value(b, node->branch.otherwise);
    type_id type = then.form == VALUE_DEFAULT ? otherwise.type : then.type;
    if (then.type != otherwise.type && then.form != VALUE_DEFAULT &&
        otherwise.form != VALUE_DEFAULT) {
        if (us_is_error(b, &then) || us_is_error(b, &otherwise))
            return us_error_value(b);
        struct argument arms[] = { us_argument(&then), us_argument(&otherwise) };
        type = cs_common_type(b->r, (struct argument_list){ arms, COUNT_OF(arms) });
    }
    if (type == NO_ID) {
        /* C# 9 takes the type from the context, and UdonSharp then finds none. */
        us_reject(b, node->span, US_CODE_NO_COMMON_TYPE,
                  "%s and %s have no type in common; cast one of them", us_type_name(b, then.type),
                  us_type_name(b, otherwise.type));
        return us_error_value(b);
    }
    then = us_convert(b, node->branch.then, then, type);
    otherwise = us_convert(b, node->branch.otherwise, otherwise, type);
    struct us_value value = us_value_of(type);
    if (condition.kind && then.constant.kind && otherwise.constant.kind)
        value.constant = condition.kind != US_CONSTANT_INTEGER ? condition
                         : condition.integer                   ? then.constant
                                                               : otherwise.constant;
    return value;
}

static struct us_value dispatch(struct us_binder *b, const struct us_node *node,
                                enum us_access access)
{
    switch (node->kind) {
    case US_ERROR:
        return us_error_value(b);
    case US_NAME:
        return us_bind_name(b, node, access);
    case US_MEMBER:
    case US_QUALIFIED:
        return us_bind_member(b, node, access);
    case US_PREDEFINED:
        return (struct us_value){ US_MEANS_TYPE, node->predefined };
    case US_LITERAL:
        return bind_literal(&node->literal);
    case US_NULL:
        return (struct us_value){ US_MEANS_VALUE, b->c->null, .constant.kind = US_CONSTANT_NULL };
    case US_THIS:
    case US_BASE:
        return bind_this(b, node);
    case US_DEFAULT:
        return bind_default(b, node);
    case US_TYPEOF:
        return bind_typeof(b, node);
    case US_INTERPOLATED:
        return bind_interpolated(b, node);
    case US_PARENTHESES:
        return us_bind_place(b, node->operand, access);
    case US_CALL:
        return us_bind_call(b, node);
    case US_INDEX:
        return us_bind_index(b, node, access);
    case US_NEW:
        return us_bind_new(b, node);
    case US_NEW_ARRAY:
        return us_bind_new_array(b, node);
    case US_CAST:
        return bind_cast(b, node);
    case US_UNARY:
    case US_POSTFIX:
        return us_bind_unary(b, node);
    case US_BINARY:
        return us_bind_binary(b, node);
    case US_ASSIGN:
        return us_bind_assignment(b, node);
    case US_CONDITIONAL:
        return bind_conditional(b, node);
    default:
        return us_bind_unsupported(b, node);
    }
}

struct us_value us_bind_any(struct us_binder *b, const struct us_node *node, enum us_access access)
{
    b->depth++;
    struct us_value value = dispatch(b, node, access);
    b->depth--;
    struct us_fact *fact = us_fact(b, node);
    if (fact) {
        fact->meaning = value.meaning;
        fact->type = value.type;
        fact->constant = value.constant;
    }
    return value;
}

static enum us_need need_of(const struct us_node *node, const struct us_node *missing,
                            enum us_access access)
{
    if (missing == node)
        return US_NEED_VALUE;
    return access == US_READ && udonsharp_may_be_constant(node->name.name.text) ? US_NEED_OWNER
                                                                                : US_NEED_TARGET;
}

static void report_no_value(struct us_binder *b, const struct us_node *node,
                            const struct us_value *value, enum us_access access)
{
    if (value->meaning == US_MEANS_MISSING)
        us_report_missing(b, value->missing, need_of(node, value->missing, access));
    else if (b->has_lost_names || b->site.part->type->is_incomplete)
        return;
    else if (value->meaning == US_MEANS_TYPE)
        us_error(b, node->span, US_CODE_NOT_A_VALUE, "%s is a type, and a value is needed here",
                 us_type_name(b, value->type));
    else if (value->meaning == US_MEANS_NAMESPACE)
        us_error(b, node->span, US_CODE_WRONG_KIND,
                 "'%.*s' is a namespace, and a value is needed here", STR_ARG(value->space));
}

struct us_value us_bind_place(struct us_binder *b, const struct us_node *node,
                              enum us_access access)
{
    struct us_value value = us_bind_any(b, node, access);
    if (value.meaning == US_MEANS_VALUE)
        return value;
    report_no_value(b, node, &value, access);
    return us_error_value(b);
}

struct us_value us_bind_value(struct us_binder *b, const struct us_node *node)
{
    return us_bind_place(b, node, US_READ);
}

struct us_value us_bind_as(struct us_binder *b, const struct us_node *node, type_id to)
{
    if (to == TYPE_OBJECT)
        b->boxed = node;
    return us_convert(b, node, us_bind_value(b, node), to);
}
