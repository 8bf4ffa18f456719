/* conversions.c: whether a value fits its place, and what to write where it does not. */
#include "lang/sobakasu/check/checker.h"

#include "lang/sobakasu/modules/wording.h"
#include "resolve/type_names.h"

static const struct node *without_sign(const struct node *node)
{
    bool is_negated = node->kind == NODE_UNARY && node->operation.token == TOKEN_MINUS;
    return is_negated ? node->operation.left : node;
}

bool sbk_is_number_literal(const struct node *node)
{
    node = without_sign(node);
    return node->kind == NODE_LITERAL && sbk_is_number(node->literal.type);
}

static bool holds(type_id type, uint64_t value, bool is_negative)
{
    static const uint64_t limits[] = { INT8_MAX,  INT16_MAX,  INT32_MAX,  INT64_MAX,
                                       UINT8_MAX, UINT16_MAX, UINT32_MAX, UINT64_MAX };
    /* Only the wide signed types have a minus. */
    return value <= limits[type - TYPE_I8] &&
           (!is_negative || type == TYPE_I32 || type == TYPE_I64);
}

static bool has_fraction(struct str digits)
{
    return strcspn(digits.ptr, ".eE") < digits.len;
}

/* The same number as a literal of another type; empty if that type cannot hold it. */
static struct str retyped_literal(struct checker *c, const struct node *node, type_id wanted)
{
    const struct node *literal = without_sign(node);
    type_id type = literal->literal.type;
    struct str digits = sbk_text_of(c, literal->span);
    str_strip_suffix(&digits, str_from(type_alias(type)));
    if (!type_is_floating(wanted))
        str_strip_suffix(&digits, STR(".0"));
    bool is_whole = !type_is_floating(type) || !has_fraction(digits);
    if (!type_is_floating(wanted) &&
        (!is_whole || !holds(wanted, literal->literal.value, literal != node)))
        return STR("");
    if (type_is_floating(wanted) && is_whole)
        digits = arena_printf(c->arena, "%llu.0", (unsigned long long)literal->literal.value);
    bool is_plain = wanted == TYPE_I32 || wanted == TYPE_F32;
    return arena_printf(c->arena, "%s%.*s%s", literal != node ? "-" : "", STR_ARG(digits),
                        is_plain ? "" : type_alias(wanted));
}

static void offer_wrapping(struct checker *c, struct diagnostic *diagnostic,
                           const struct node *node, struct str before, const char *after)
{
    if (node->kind == NODE_BLOCK || node->kind == NODE_ASSIGN)
        return;
    struct str title = arena_printf(c->arena, "Wrap it in '%s...%s'", before.ptr, after);
    struct fix *fix = sbk_add_fix(c, diagnostic, title.ptr, empty_at(node->span.start), before);
    vec_push(c->session->arena, &fix->edits, { empty_at(node->span.end), str_from(after) });
}

static void advise_number(struct checker *c, struct diagnostic *diagnostic, const struct node *node,
                          type_id found, type_id wanted, bool is_operand)
{
    if (sbk_is_number_literal(node)) {
        struct str literal = retyped_literal(c, node, wanted);
        if (literal.len) {
            sbk_advise(c, diagnostic, "write '%s'", literal.ptr);
            sbk_add_fix(c, diagnostic, NULL, node->span, literal);
        }
        return;
    }
    const char *from = well_known_names[found] + strlen("System.");
    const char *to = well_known_names[wanted] + strlen("System.");
    struct str signature =
        arena_printf(c->arena, "SystemConvert.__To%s__System%s__System%s", to, from, to);
    if (!sbk_is_routine(c->owner) || image_find_extern(c->library->image, signature) == NO_ID)
        return;
    sbk_advise(c, diagnostic, "convert it with 'extern System.Convert.To%s(...)'", to);
    offer_wrapping(
        c, diagnostic, node,
        arena_printf(c->arena, "%sextern System.Convert.To%s(", is_operand ? "(" : "", to),
        is_operand ? "))" : ")");
}

static type_id inside_maybe(const struct checker *c, type_id id)
{
    struct sbk_type type = sbk_type(c->types, id);
    bool is_maybe = type.kind == SBK_SOURCE && type.parts.count == 1 && str_is(type.name, "Maybe");
    return is_maybe ? type.parts.items[0] : NO_ID;
}

/* Why something has no value. */
static const char *advice_on_unit(const struct node *node)
{
    if (node->kind == NODE_IF && !node->choice.otherwise)
        return "an 'if' has a value only with an 'else'";
    if (node->kind == NODE_LOOP)
        return "only a 'loop' that is left by 'break value;' has a value";
    return node->kind == NODE_BLOCK ? "a block has a value only if no ';' follows its last one"
                                    : NULL;
}

void sbk_advise_conversion(struct checker *c, struct diagnostic *diagnostic,
                           const struct node *node, type_id found, type_id wanted, bool is_operand)
{
    if (!diagnostic)
        return;
    while (node->kind == NODE_BLOCK && node->block.tail)
        node = node->block.tail;
    if (sbk_is_number(found) && sbk_is_number(wanted)) {
        advise_number(c, diagnostic, node, found, wanted, is_operand);
    } else if (inside_maybe(c, found) == wanted) {
        sbk_advise(c, diagnostic, "open it with 'match' first");
    } else if (inside_maybe(c, wanted) == found && !is_operand) {
        struct str just = arena_printf(c->arena, "Maybe%sJust(", sbk_wording(c->module).separator);
        sbk_advise(c, diagnostic, "write '%s...)'", just.ptr);
        offer_wrapping(c, diagnostic, node, just, ")");
    } else if (found == TYPE_VOID && advice_on_unit(node)) {
        sbk_advise(c, diagnostic, "%s", advice_on_unit(node));
    } else if (wanted == TYPE_STRING && type_is_primitive(found)) {
        sbk_advise(c, diagnostic, "make a string of it with 'extern value.ToString()'");
    } else if (wanted == TYPE_OBJECT && found != TYPE_VOID) {
        sbk_advise(c, diagnostic,
                   "no array, tuple, struct or enum is an object, so pass its parts");
    } else if (wanted == TYPE_BOOL && sbk_is_number(found)) {
        sbk_advise(c, diagnostic, "compare it, as in 'value != 0'");
    }
}

static enum sbk_conversion record_conversion(struct checker *c, const struct node *node,
                                             type_id found, type_id wanted)
{
    struct typed *facts = facts_of(c, node);
    facts->expected = wanted;
    return facts->conversion =
               found == wanted ? SBK_IDENTICAL : sbk_conversion(c->types, found, wanted);
}

bool sbk_check_stored(struct checker *c, const struct node *node, type_id found, type_id wanted,
                      enum sbk_code code, const char *place, struct str name)
{
    if (record_conversion(c, node, found, wanted) <= SBK_BOXES)
        return true;
    facts_of(c, node)->conversion = SBK_DOES_NOT_FIT;
    const char *quote = name.len ? "'" : "";
    struct diagnostic *diagnostic =
        sbk_report(c, node->span, code, "expected %s for %s%s%.*s%s, found %s", sbk_show(c, wanted),
                   place, quote, STR_ARG(name), quote, sbk_show(c, found));
    sbk_once(c, diagnostic, code == CODE_RESULT_MISMATCH ? c->owner : current_scope(c));
    sbk_blame(c, node);
    sbk_advise_conversion(c, diagnostic, node, found, wanted, false);
    return false;
}

void sbk_note_passed(struct checker *c, const struct node *node, type_id found, type_id wanted)
{
    if (record_conversion(c, node, found, wanted) != SBK_WIDENS)
        return;
    struct diagnostic *diagnostic = sbk_report(
        c, node->span, CODE_WIDENED,
        "this %s is passed as %s without being converted, so an extern that reads it can halt",
        sbk_show(c, found), sbk_show(c, wanted));
    sbk_advise_conversion(c, diagnostic, node, found, wanted, true);
}

struct str sbk_plain_value(struct checker *c, type_id type)
{
    static const char *const values[TYPE_F64 + 1] = { "()",   "",     "\"\"", "false", "' '",
                                                      "0i8",  "0i16", "0",    "0i64",  "0u8",
                                                      "0u16", "0u32", "0u64", "0.0",   "0.0f64" };
    if (type <= TYPE_F64)
        return str_from(values[type]);
    if (str_is(sbk_short_name(c->types, type), "Maybe"))
        return arena_printf(c->arena, "Maybe%sNothing", sbk_wording(c->module).separator);
    const struct decl *declaration =
        sbk_is_vague(type) ? NULL : sbk_type_declaration(c->viewer, type);
    bool is_in_scope =
        declaration && sbk_lookup(c->module, declaration->name.text)->type == declaration;
    decl_foreach(variant,
                 is_in_scope && declaration->kind == DECL_ENUM ? declaration->members : NULL)
        if (!(variant->flags & (DECL_IS_POSITIONAL | DECL_IS_RECORD)))
            return arena_printf(c->arena, "%.*s%s%s", STR_ARG(declaration->name.text),
                                sbk_wording(c->module).separator,
                                sbk_variant_pattern(c->arena, variant).ptr);
    return sbk_element_of(c->types, type) == NO_ID ? STR("") : STR("[]");
}
