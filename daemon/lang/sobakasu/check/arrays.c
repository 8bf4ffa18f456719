/* arrays.c: array literals, repeated elements and indexing. */
#include "lang/sobakasu/check/checker.h"

/* What the elements are expected to be. An array where something else is expected is a mistake. */
static type_id expected_element(struct checker *c, const struct node *node, type_id expected)
{
    type_id element = sbk_is_vague(expected) ? expected : sbk_element_of(c->types, expected);
    if (element != NO_ID || expected == NO_ID || node->kind == NODE_REPEAT)
        return element;
    sbk_report(c, node->span, CODE_TYPE_MISMATCH, "expected %s, found an array",
               sbk_show(c, expected));
    return SBK_ERROR_TYPE;
}

static type_id array_type(struct checker *c, const struct node *node, type_id element,
                          type_id expected)
{
    if (sbk_element_of(c->types, expected) != NO_ID)
        return expected;
    return sbk_check_storable(c, sbk_array_of(c->types, element), node->span);
}

struct sbk_value sbk_check_array(struct checker *c, const struct node *node, type_id expected)
{
    type_id element = expected_element(c, node, expected);
    bool is_constant = true;

    node_foreach(item, node->items) {
        struct sbk_value value = sbk_check(c, item, element);
        if (element == NO_ID)
            element = value.type;
        if (sbk_check_stored(c, item, value.type, element, CODE_ELEMENT_MISMATCH, "an element",
                             STR("")))
            is_constant &= value.is_constant;
    }
    if (element == NO_ID) {
        sbk_report(c, node->span, CODE_ARRAY_TYPE_UNCLEAR,
                   "nothing here tells the type of this array; give the variable a type, or write "
                   "'[i32; 0]'");
        return computed(SBK_ERROR_TYPE);
    }
    return (struct sbk_value){ array_type(c, node, element, expected), is_constant };
}

/* ---- [x; n] ---- */

static bool is_single_array(const struct node *node)
{
    return node->kind == NODE_ARRAY && node->items && !node->items->next;
}

static bool names_variable(struct checker *c, struct str name)
{
    const struct behavior_name *own = map_get(&c->module->behavior_names, name);
    const struct decl *value = sbk_lookup(c->module, name)->value;
    return sbk_find_local(c, name) || (own && own->state) || (value && value->kind == DECL_CONST);
}

/* Whether the text of an expression can be read as a type. */
static bool names_type(struct checker *c, const struct node *node)
{
    if (is_single_array(node))
        return names_type(c, node->items);
    if (node->kind == NODE_GENERIC || (node->kind == NODE_TUPLE && node->items))
        return !is_earlier(c) &&
               names_type(c, node->kind == NODE_TUPLE ? node->items : node->generic.base);
    if (!sbk_is_path(node) || sbk_root_of(node)->kind != NODE_NAME)
        return false;
    struct checker quiet = *c;
    quiet.diagnostics = NULL;
    quiet.node_count = 0;
    type_id type = sbk_type_path(&quiet, node, 0);
    bool is_parameter = quiet.spare.target && quiet.spare.target->kind == DECL_TYPE_PARAMETER;
    bool is_exported = node->kind == NODE_MEMBER && quiet.spare.target;
    if (is_earlier(c) && (is_parameter || is_exported))
        return false;
    /* Against a partial catalog every dotted name in capitals passes for a type. */
    return !sbk_is_vague(type) &&
           (node->kind == NODE_NAME || sbk_kind_of(c->types, type) != SBK_ABSENT ||
            !sbk_lookup(c->module, sbk_root_of(node)->path.name.text)->first);
}

/* False after a report. A name must be a type or a variable, and not both. */
static bool check_repeated_name(struct checker *c, const struct node *item, bool is_type)
{
    while (is_single_array(item))
        item = item->items;
    if (item->kind != NODE_NAME || item->path.token == TOKEN_SELF || !item->path.name.text.len)
        return true;
    struct str name = item->path.name.text;
    const struct named *named = sbk_lookup(c->module, name);
    if (is_type != names_variable(c, name) || named->is_unsure)
        return true;
    if (!is_type && named->type && sbk_is_vague(sbk_type_named_by(named->type)))
        return false; /* its declaration has the error */
    struct diagnostic *diagnostic = sbk_report(
        c, item->span, is_type ? CODE_REPEATED_BOTH : CODE_REPEATED_NOTHING, "'%.*s' is %s",
        STR_ARG(name),
        is_type ? "both a type and a value here; rename one" : "no type, variable or constant");
    if (!is_type && named->value)
        sbk_advise(c, diagnostic, "put it in parentheses to repeat its value");
    diagnostic_vec *diagnostics = c->diagnostics;
    c->diagnostics = NULL;
    sbk_meaning_of(c, item, AS_OPERAND, ROLE_VALUE);
    c->diagnostics = diagnostics;
    return false;
}

static struct sbk_value check_i32(struct checker *c, const struct node *node, enum sbk_code code,
                                  const char *what)
{
    struct sbk_value value = sbk_check(c, node, TYPE_I32);
    if (value.type == TYPE_I32 || sbk_is_vague(value.type))
        return value;
    struct diagnostic *diagnostic = sbk_report(c, node->span, code, "expected i32 for %s, found %s",
                                               what, sbk_show(c, value.type));
    sbk_advise_conversion(c, diagnostic, node, value.type, TYPE_I32, false);
    sbk_blame(c, node);
    return computed(SBK_ERROR_TYPE);
}

struct sbk_value sbk_check_repeat(struct checker *c, const struct node *node, type_id expected)
{
    const struct node *item = node->repeat.item;
    type_id element = expected_element(c, node, expected);
    bool is_type = names_type(c, item);
    struct sbk_value value = computed(SBK_ERROR_TYPE);
    if (!check_repeated_name(c, item, is_type)) {
        element = SBK_ERROR_TYPE;
    } else if (is_type) {
        value = (struct sbk_value){ sbk_written_type(c, item), true };
    } else {
        value = sbk_check(c, item, element);
        sbk_check_stored(c, item, value.type, element, CODE_ELEMENT_MISMATCH, "an element",
                         STR(""));
    }
    struct sbk_value length = check_i32(c, node->repeat.length, CODE_LENGTH_TYPE, "the length");
    bool is_known = length.is_constant && length.type == TYPE_I32;
    if (is_known && length.number < 0)
        sbk_report(c, node->repeat.length->span, CODE_NEGATIVE_LENGTH,
                   "an array cannot have %lld elements", (long long)length.number);
    return (struct sbk_value){
        array_type(c, node, element == NO_ID ? value.type : element, expected),
        length.is_constant && (value.is_constant || (is_known && !length.number))
    };
}

type_id sbk_check_index(struct checker *c, const struct node *node)
{
    type_id array = sbk_check(c, node->element.array, NO_ID).type;
    type_id element = sbk_is_vague(array) ? array : sbk_element_of(c->types, array);
    if (element != NO_ID) {
        check_i32(c, node->element.index, CODE_INDEX_TYPE, "an index");
        return sbk_is_vague(sbk_check_storable(c, array, node->element.array->span)) &&
                       !sbk_is_vague(array)
                   ? SBK_ERROR_TYPE
                   : element;
    }
    sbk_check(c, node->element.index, SBK_ERROR_TYPE);
    struct diagnostic *diagnostic =
        sbk_report(c, node->element.array->span, CODE_NOT_AN_ARRAY,
                   "only an array can be indexed, and this is %s", sbk_show(c, array));
    sbk_blame(c, node->element.array);
    if (sbk_kind_of(c->types, array) == SBK_TUPLE)
        sbk_advise(c, diagnostic, "the items of a tuple are '.0', '.1' and so on");
    return SBK_ERROR_TYPE;
}
