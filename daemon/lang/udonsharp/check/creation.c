/* creation.c: `new` of objects and arrays, and the items in an array's braces. */
#include "lang/udonsharp/check/binder.h"

/* UdonSharp pushes a constructor's arguments as they are written. */
static void check_argument_order(struct us_binder *b, const struct us_node *first,
                                 const struct cs_bound *bound)
{
    uint32_t position = 0;
    if (bound->outcome != CS_BOUND || bound->form != CS_FORM_MEMBER)
        return;
    us_node_foreach(node, first) {
        if (node->kind == US_ARGUMENT && node->argument.name.text.len &&
            bound->choice.formals[position].parameter != position) {
            us_reject(b, node->argument.name.span, US_CODE_MISCOMPILED,
                      "UdonSharp ignores the names of a constructor's arguments, so '%.*s' goes to "
                      "another parameter; write them in their declared order",
                      STR_ARG(node->argument.name.text));
            return;
        }
        position++;
    }
}

static bool is_not_constructed(const struct us_binder *b, type_id type)
{
    const struct us_type *own = us_type_of(b->c, type);
    struct type_list parameters =
        b->site.member ? b->site.member->type_parameters : (struct type_list){ 0 };
    for (size_t i = 0; i < parameters.count; i++)
        if (parameters.items[i] == type)
            return true;
    return own && own->kind == US_DECL_ENUM && !own->is_external;
}

/* Which Add takes a collection's items is not worked out. */
static void bind_object_item(struct us_binder *b, const struct us_node *item, type_id object)
{
    if (item->kind == US_INITIALIZER) {
        us_node_foreach(inner, item->items)
            bind_object_item(b, inner, object);
        return;
    }
    if (item->kind != US_ASSIGN || item->binary.op != US_OP_NONE) {
        us_bind_value(b, item);
        return;
    }
    const struct us_node *left = item->binary.left, *right = item->binary.right;
    bool is_nested = right->kind == US_INITIALIZER;
    struct us_value receiver = us_value_of(object);
    type_id type = left->kind == US_NAME && object != b->c->error
                       ? us_bind_member_of(b, left, &receiver, is_nested ? US_READ : US_WRITE).type
                       : b->c->error;
    if (is_nested)
        bind_object_item(b, right, type);
    else
        us_bind_as(b, right, type);
}

struct us_value us_bind_new(struct us_binder *b, const struct us_node *node)
{
    const struct us_node *target = node->call.target;
    if (!target && us_tree_of(b->site.part->file)->has_csharp_9)
        us_reject(b, node->span, US_CODE_UNSUPPORTED_SYNTAX,
                  "UdonSharp does not compile 'new' without a type; write the type after it");
    struct us_value type = { US_MEANS_TYPE, us_bind_type(b, target, US_NEED_TYPE) };
    struct us_arguments arguments = us_bind_arguments(b, node->call.arguments);
    struct us_value value = us_value_of(type.type);
    if (target && is_not_constructed(b, type.type)) {
        us_reject(b, target->span, US_CODE_UNSUPPORTED_USE,
                  "UdonSharp cannot construct a type parameter or one of your own enums; write "
                  "default(%s)",
                  us_type_name(b, type.type));
    } else if (target && !us_is_error(b, &type)) {
        struct us_question question = us_question(b, node, target->span, QUERY_NEW, &type);
        question.arguments = node->call.arguments;
        question.query.member = STR("new");
        question.query.arguments = arguments.list;
        struct cs_bound bound = us_ask(b, &question);
        us_finish_arguments(b, node->call.arguments, &bound);
        check_argument_order(b, node->call.arguments, &bound);
        if (udonsharp_folds(b->r, &question.query, bound.member))
            value.form = VALUE_FOLDED;
    }
    if (node->call.initializer) {
        us_reject_syntax(b, node->call.initializer);
        bool was_compiled = b->is_compiled;
        b->is_compiled = false;
        bind_object_item(b, node->call.initializer, type.type);
        b->is_compiled = was_compiled;
    }
    return value;
}

static struct us_value create_array(struct us_binder *b, const struct us_node *node,
                                    struct span span, type_id array, struct argument length)
{
    if (array != b->c->error) {
        struct us_value type = { US_MEANS_TYPE, array };
        struct us_question question = us_question(b, node, span, QUERY_NEW, &type);
        question.query.member = STR("new");
        question.query.arguments = (struct argument_list){ &length, 1 };
        us_ask(b, &question);
    }
    return us_value_of(array);
}

static void bind_items(struct us_binder *b, const struct us_node *initializer, type_id array)
{
    type_id element = array == b->c->error ? array : cs_array_element(b->r, array);
    us_node_foreach(item, initializer->items) {
        if (item->kind == US_INITIALIZER && element != b->c->error)
            us_error(b, item->span, US_CODE_NESTED_BRACES, "write 'new %s' before these braces",
                     us_type_name(b, element));
        if (item->kind == US_INITIALIZER)
            bind_items(b, item, b->c->error);
        else
            us_bind_as(b, item, element);
    }
}

static struct us_value bind_implicit_array(struct us_binder *b, const struct us_node *node)
{
    const struct us_node *initializer = node->new_array.initializer;
    if (!initializer || !initializer->items)
        return us_error_value(b);
    if (initializer->items->kind == US_INITIALIZER)
        return us_bind_unsupported(b, node);
    struct us_arguments items = us_bind_arguments(b, initializer->items);
    for (size_t i = 0; i < items.list.count; i++)
        if (us_is_error(b, &items.values[i]))
            return us_error_value(b);
    struct span keyword = us_first_word(us_tree_of(b->site.part->file), node);
    type_id element = cs_common_type(b->r, items.list);
    if (element == NO_ID || element == TYPE_VOID || element == b->c->null) {
        us_error(b, keyword, US_CODE_NO_ITEM_TYPE,
                 "these items have no type in common; write the array's type after 'new'");
        return us_error_value(b);
    }
    const struct us_value *value = items.values;
    us_node_foreach(item, initializer->items)
        us_convert(b, item, *value++, element);
    return create_array(b, node, keyword, type_array(b->r, element),
                        (struct argument){ .type = TYPE_I32 });
}

static void check_length(struct us_binder *b, const struct us_node *size,
                         const struct us_value *length, size_t count)
{
    if (length->constant.kind == US_CONSTANT_INTEGER && (uint64_t)length->constant.integer != count)
        us_error(b, size->span, US_CODE_WRONG_LENGTH,
                 "the array has %zu item%s; leave its length out", count, plural_s(count));
    else if (!length->constant.kind && !us_is_error(b, length))
        us_error(b, size->span, US_CODE_VARIABLE_CASE,
                 "the length of an array with items must be a constant; leave it out");
}

struct us_value us_bind_new_array(struct us_binder *b, const struct us_node *node)
{
    const struct us_node *written = node->new_array.type,
                         *initializer = node->new_array.initializer;
    if (!written)
        return bind_implicit_array(b, node);
    if (written->kind == US_ARRAY_TYPE && written->array_type.rank > 1)
        us_reject_syntax(b, written);
    type_id array = us_bind_type(b, written, US_NEED_TYPE);
    struct us_arguments sizes = us_bind_arguments(b, node->new_array.sizes);
    if (initializer)
        bind_items(b, initializer, array);
    if (initializer && sizes.list.count == 1)
        check_length(b, node->new_array.sizes, sizes.values, us_node_count(initializer->items));
    struct argument length = { .type = TYPE_I32 };
    if (sizes.list.count && !us_is_error(b, sizes.values))
        length = sizes.list.items[0];
    return create_array(b, node, written->span, array, length);
}

struct us_value us_bind_initializer(struct us_binder *b, const struct us_node *node, type_id type)
{
    if (node->kind != US_INITIALIZER)
        return us_bind_as(b, node, type);
    struct span brace = { node->span.start, node->span.start + 1 };
    if (type != b->c->error && cs_array_element(b->r, type) == NO_ID) {
        us_error(b, brace, US_CODE_NO_CONVERSION,
                 "only an array takes its items in braces, and %s is none", us_type_name(b, type));
        type = b->c->error;
    }
    bind_items(b, node, type);
    return create_array(b, node, brace, type, (struct argument){ .type = TYPE_I32 });
}
