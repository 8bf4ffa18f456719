/* unsupported.c: the syntax that UdonSharp does not compile, and what to write instead. In an
 * initializer all of it is good C#, most of which is passed over. */
#include "lang/udonsharp/check/binder.h"

struct refusal {
    const char *what; /* NULL for the node's first word */
    const char *instead;
};

static const struct refusal refusals[US_NODE_KIND_COUNT] = {
    [US_ARRAY_TYPE] = { "arrays of several dimensions", "use a jagged array, such as int[][]" },
    [US_NEW_ARRAY] = { "arrays of several dimensions", "use a jagged array, such as int[][]" },
    [US_NULLABLE_TYPE] = { "nullable values", "keep a bool beside the value" },
    [US_REF_TYPE] = { "ref variables", "read and assign the original" },
    [US_TUPLE_TYPE] = { "tuples", "use separate variables, or out parameters" },
    [US_SIZEOF] = { NULL, "write the number" },
    [US_DECLARATION] = { "deconstruction", "use separate variables" },
    [US_INITIALIZER] = { "object and collection initializers in a method",
                         "create the object, then assign or add to it" },
    [US_UNARY] = { "this operator", "for an index from the end, write Length - 1" },
    [US_ASSIGN] = { "'?\?='", "write if (x == null) x = value" },
    [US_NULL_FORGIVING] = { "'!' after a value", "leave it out" },
    [US_CONDITIONAL_ACCESS] = { "'?.' and '?[]'", "test for null with an if" },
    [US_IS] = { "'is'", "compare with == null, or compare GetType() with typeof" },
    [US_AS] = { "'as'", "use a cast" },
    [US_SWITCH_EXPRESSION] = { "switch expressions", "use a switch statement, or ?:" },
    [US_WITH] = { "'with'", "copy the value and assign its fields" },
    [US_RANGE] = { "ranges", "use Substring or Array.Copy" },
    [US_LAMBDA] = { "lambdas and delegates",
                    "write a public method, and call it by name with SendCustomEvent" },
    [US_QUERY] = { "queries", "write a loop" },
    [US_TUPLE] = { "tuples", "use separate variables, or out parameters" },
    [US_NEW_ANONYMOUS] = { "anonymous types", "use separate variables, or a DataDictionary" },
    [US_STACKALLOC] = { NULL, "use new" },
    [US_AWAIT] = { NULL, "go on in another method, with SendCustomEventDelayedSeconds" },
    [US_THROW_EXPRESSION] = { NULL, "call Debug.LogError and return" },
    [US_REF_EXPRESSION] = { "ref variables", "read and assign the original" },
    [US_CHECKED] = { NULL, "leave it out, or move the value to a const field" },
    [US_THROW] = { NULL, "call Debug.LogError and return" },
    [US_YIELD] = { NULL, "go on in another method, with SendCustomEventDelayedSeconds" },
    [US_GOTO] = { NULL, "use a loop, a flag or a method" },
    [US_LABELED] = { "labels", "use a loop, a flag or a method" },
    [US_TRY] = { NULL, "test for the failure first, as an exception stops the behaviour" },
    [US_GUARDED] = { NULL, "write its statements without it" },
    [US_LOCAL_FUNCTION] = { "local functions", "make it a method of the class" },
};

static struct span offending_token(const struct us_binder *b, const struct us_node *node)
{
    switch (node->kind) {
    case US_UNARY:
    case US_CONDITIONAL_ACCESS:
    case US_SWITCH_EXPRESSION:
    case US_WITH:
        return node->unary.op_span;
    case US_LAMBDA:
        return node->lambda.arrow;
    case US_ASSIGN:
    case US_IS:
    case US_AS:
    case US_RANGE:
        return node->binary.op_span;
    case US_LOCAL_FUNCTION:
        return node->variable.name.span;
    case US_INITIALIZER:
        return (struct span){ node->span.start, node->span.start + 1 };
    case US_NULL_FORGIVING:
        return (struct span){ node->span.end - 1, node->span.end };
    case US_ARRAY_TYPE:
    case US_NULLABLE_TYPE:
        return node->span;
    default:
        return us_first_word(us_tree_of(b->site.part->file), node);
    }
}

struct diagnostic *us_reject_syntax(struct us_binder *b, const struct us_node *node)
{
    const struct refusal *refusal = &refusals[node->kind];
    struct span span = offending_token(b, node);
    const char *what = refusal->what;
    if (!what)
        what = arena_printf(b->r->arena, "'%.*s'", STR_ARG(us_text(b, span))).ptr;
    return us_reject(b, span, US_CODE_UNSUPPORTED_SYNTAX, "UdonSharp does not compile %s; %s", what,
                     refusal->instead);
}

void us_reject_discard(struct us_binder *b, struct span span)
{
    us_reject(b, span, US_CODE_UNSUPPORTED_SYNTAX,
              "UdonSharp does not compile discards; give the variable a name");
}

static void pass_over(void *context, const struct us_node *node)
{
    struct us_binder *b = context;
    if (node->kind == US_DECLARATION && !us_find_local(b, node->variable.name.text))
        us_declare_local(b, node->variable.name, US_LOCAL_VARIABLE, b->c->error);
    if (node->kind == US_CONDITIONAL_ACCESS) /* what follows it is not in the tree */
        b->has_lost_names |= str_find(us_text(b, node->span), STR("out ")) != STR_NOT_FOUND;
    if (node->kind != US_LAMBDA)
        us_visit_children(node, pass_over, b);
}

void us_pass_over(struct us_binder *b, const struct us_node *node)
{
    b->has_lost_flow = true;
    pass_over(b, node);
}

static struct us_value bind_as_operator(struct us_binder *b, const struct us_node *node)
{
    const struct us_node *value = node->binary.left, *type = node->binary.right;
    struct arena *arena = b->findings->arena;
    struct diagnostic *diagnostic = us_reject_syntax(b, node);
    if (value->kind != US_BINARY)
        diagnostic_fix(arena, diagnostic, STR("Use a cast"), node->span,
                       arena_printf(arena, "(%.*s)%.*s", STR_ARG(us_text(b, type->span)),
                                    STR_ARG(us_text(b, value->span))));
    us_bind_value(b, value);
    return us_value_of(us_bind_type(b, type, US_NEED_ANY_TYPE));
}

/* A constant may be written so, and its value matters. */
static struct us_value bind_checked(struct us_binder *b, const struct us_node *node)
{
    bool was_unchecked = b->is_unchecked;
    b->is_unchecked = true;
    struct us_value value = us_bind_value(b, node->operand);
    b->is_unchecked = was_unchecked;
    return value;
}

/* Its delegate type is not worked out, so only a parameter that is written with a type has one. */
static void bind_lambda(struct us_binder *b, const struct us_node *node)
{
    const struct us_binder outer = *b;
    struct us_scope_mark mark = us_open_scope(b, node->span);
    b->lambda = node;
    b->is_compiled = false;
    b->result = b->c->error;
    b->jumps = NULL;
    us_node_foreach(parameter, node->lambda.parameters) {
        type_id type = us_bind_type(b, parameter->variable.type, US_NEED_ANY_TYPE);
        us_note_local(b, parameter,
                      us_declare_local(b, parameter->variable.name, US_LOCAL_PARAMETER, type));
    }
    if (node->lambda.body->kind == US_BLOCK)
        us_bind_statement(b, node->lambda.body);
    else
        us_bind_value(b, node->lambda.body);
    us_close_scope(b, mark);
    b->lambda = outer.lambda;
    b->is_compiled = outer.is_compiled;
    b->result = outer.result;
    b->jumps = outer.jumps;
    b->flow = outer.flow;
}

struct us_value us_bind_unsupported(struct us_binder *b, const struct us_node *node)
{
    if (node->kind == US_AS)
        return bind_as_operator(b, node);
    if (refusals[node->kind].instead)
        us_reject_syntax(b, node);
    if (node->kind == US_CHECKED)
        return bind_checked(b, node);
    if (node->kind == US_NULL_FORGIVING)
        return us_bind_value(b, node->operand);
    if (node->kind == US_CONDITIONAL_ACCESS || node->kind == US_SWITCH_EXPRESSION)
        us_bind_value(b, node->unary.operand);
    if (node->kind == US_LAMBDA)
        bind_lambda(b, node);
    us_pass_over(b, node);
    return us_error_value(b);
}
