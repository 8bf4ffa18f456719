/* tree.c: walking a tree, and reading names out of it. */
#include "lang/sobakasu/syntax/tree.h"

#include "base/buf.h"
#include "lang/source.h"
#include "resolve/type_names.h"

enum { CHILD_LIST_LIMIT = 3 };

/* Each is one child, or the first of a list, or NULL. */
struct children {
    const struct node *lists[CHILD_LIST_LIMIT];
};

#define CHILDREN(...) ((struct children){ { __VA_ARGS__ } })

static struct children children_of(const struct node *node)
{
    switch ((enum node_kind)node->kind) {
    case NODE_MEMBER:
        return CHILDREN(node->path.base);
    case NODE_GENERIC:
        return CHILDREN(node->generic.base, node->generic.arguments);
    case NODE_CALL:
    case NODE_NEW:
        return CHILDREN(node->call.callee, node->call.arguments);
    case NODE_ABI_PARAMETER:
        return CHILDREN(node->parameter.type);
    case NODE_INDEX:
        return CHILDREN(node->element.array, node->element.index);
    case NODE_RECORD:
        return CHILDREN(node->record.type, node->record.fields);
    case NODE_FIELD:
        return CHILDREN(node->field.value);
    case NODE_GROUP:
    case NODE_EXTERN:
        return CHILDREN(node->inner);
    case NODE_TUPLE:
    case NODE_ARRAY:
        return CHILDREN(node->items);
    case NODE_REPEAT:
        return CHILDREN(node->repeat.item, node->repeat.length);
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_ASSIGN:
        return CHILDREN(node->operation.left, node->operation.right);
    case NODE_IF:
        return CHILDREN(node->choice.branches, node->choice.otherwise);
    case NODE_BRANCH:
        return CHILDREN(node->branch.condition, node->branch.body);
    case NODE_LOOP:
        return CHILDREN(node->loop.condition, node->loop.body);
    case NODE_MATCH:
        return CHILDREN(node->match.subject, node->match.arms);
    case NODE_ARM:
        return CHILDREN(node->arm.pattern, node->arm.body);
    case NODE_BLOCK:
        return CHILDREN(node->block.statements, node->block.tail);
    case NODE_LET:
        return CHILDREN(node->let.binder, node->let.type, node->let.value);
    case NODE_RETURN:
    case NODE_BREAK:
        return CHILDREN(node->jump.value);
    case NODE_SEND:
        return CHILDREN(node->send.call, node->send.target);
    default:
        return CHILDREN(NULL);
    }
}

void sbk_visit_children(const struct node *node, void (*visit)(void *context, const struct node *),
                        void *context)
{
    struct children children = children_of(node);
    for (size_t i = 0; i < CHILD_LIST_LIMIT; i++)
        node_foreach(child, children.lists[i])
            visit(context, child);
}

const struct name *sbk_node_name(const struct node *node)
{
    switch (node->kind) {
    case NODE_NAME:
    case NODE_MEMBER:
        return &node->path.name;
    case NODE_FIELD:
        return &node->field.name;
    case NODE_ABI_PARAMETER:
        return &node->parameter.name;
    case NODE_LOOP:
        return &node->loop.label;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_REDO:
        return &node->jump.label;
    default:
        return NULL;
    }
}

static void append_dotted(struct buf *out, const struct node *path, bool keeps_plus)
{
    if (!sbk_is_path(path))
        return;
    if (path->path.base) {
        append_dotted(out, path->path.base, keeps_plus);
        buf_putc(out, keeps_plus && path->path.token == TOKEN_PLUS ? '+' : '.');
    }
    buf_append(out, path->path.name.text);
}

struct str sbk_dotted_name(struct arena *arena, const struct node *path, bool keeps_plus)
{
    struct buf out = { .arena = arena };
    append_dotted(&out, path, keeps_plus);
    return buf_str(&out);
}

struct str sbk_operator_text(enum token_kind token)
{
    static const char *const symbols[] = {
        "!",  "~", "*",  "/",  "%",  "+", "-", "<<", ">>", "<",
        "<=", ">", ">=", "==", "!=", "&", "^", "|",  "&&", "||"
    };
    return str_from(token_is_operator(token) ? symbols[token - TOKEN_NOT] : "=");
}

type_id sbk_builtin_named(struct str name)
{
    if (name.len < 2 || name.len > 6 || !ascii_is_one_of(name.ptr[0], "bcfiosu"))
        return NO_ID;
    type_id id = type_by_alias(name); /* which also knows C#'s */
    return type_alias(id) && str_is(name, type_alias(id)) ? id : NO_ID;
}

/* The line that ends just before `offset`, which starts a line. */
static struct span line_above(struct str text, uint32_t offset)
{
    bool is_crlf = offset >= 2 && text.ptr[offset - 2] == '\r' && text.ptr[offset - 1] == '\n';
    return source_line_at(text, offset - 1 - is_crlf);
}

static bool is_doc_line(struct str line)
{
    line = str_trim(line);
    return str_starts_with(line, STR("///")) && !str_starts_with(line, STR("////"));
}

struct span sbk_doc_comment(struct str text, const struct decl *decl)
{
    uint32_t end = source_line_at(text, decl->span.start).start, start = end;
    if (str_trim(str_slice(text, end, decl->span.start)).len)
        return (struct span){ decl->span.start, decl->span.start };
    while (start && is_doc_line(span_text(text, line_above(text, start))))
        start = line_above(text, start).start;
    return (struct span){ start, end };
}

bool sbk_is_debris(const struct decl *decl)
{
    while (decl && !(decl->flags & DECL_IS_DEBRIS))
        decl = decl->parent;
    return decl;
}

const struct node *sbk_last_node(const struct node *first)
{
    while (first && first->next)
        first = first->next;
    return first;
}

size_t sbk_node_count(const struct node *first)
{
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

size_t sbk_decl_count(const struct decl *first)
{
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}
