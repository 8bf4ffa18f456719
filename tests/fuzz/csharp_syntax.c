/* csharp_syntax.c: any bytes as a C# file. Every span must lie within the text, and every tree
 * within its limits. */
#include "lang/udonsharp/syntax/tree.h"

#include <assert.h>

struct walk {
    const struct us_tree *tree;
    uint32_t node_count;
    unsigned depth;
};

static void check_span(const struct us_tree *tree, struct span span)
{
    assert(span.start <= span.end && span.end <= tree->text.len);
}

static void check_node(void *context, const struct us_node *node)
{
    struct walk inner = *(struct walk *)context;
    inner.depth++;
    assert(node->id < inner.node_count && inner.depth <= US_DEPTH_LIMIT);
    check_span(inner.tree, node->span);
    check_span(inner.tree, us_first_word(inner.tree, node));
    us_visit_children(node, check_node, &inner);
}

static void check_problems(const struct us_tree *tree, us_problem_vec problems)
{
    for (size_t i = 0; i < problems.count; i++) {
        assert(problems.items[i].message.len);
        check_span(tree, problems.items[i].span);
        check_span(tree, problems.items[i].fix_span);
    }
}

static void check_declarations(struct arena *arena, const struct us_tree *tree,
                               const struct us_decl *first)
{
    us_decl_foreach(decl, first) {
        check_span(tree, decl->span);
        check_span(tree, decl->name.span);
        check_span(tree, decl->body);
        assert(us_documentation(tree, decl).len <= decl->span.start);
        if (decl->type)
            check_node(&(struct walk){ tree, tree->node_count }, decl->type);
        if (decl->body_form) {
            struct us_body body = us_parse_body(arena, tree, decl);
            check_node(&(struct walk){ tree, body.node_count }, body.root);
            check_problems(tree, body.problems);
        }
        check_declarations(arena, tree, decl->parameters);
        check_declarations(arena, tree, decl->members);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = { 0 };
    struct str text = arena_str(&arena, (struct str){ (const char *)data, size });
    struct us_tree tree = us_parse_file(&arena, text, &(struct us_dialect){ 0 });
    check_problems(&tree, tree.problems);
    check_declarations(&arena, &tree, tree.members);
    arena_free(&arena);
    return 0;
}
