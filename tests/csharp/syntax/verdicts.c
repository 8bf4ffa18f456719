/* verdicts.c: for each NUL-ended C# 9 text on standard input, a line with our parser's first
 * problem, which is empty if it has none. */
#include "lang/udonsharp/syntax/tree.h"
#include "os/file.h"

static struct str first_problem(struct arena *arena, const struct us_tree *tree,
                                const struct us_decl *first)
{
    struct str found = { 0 };
    for (const struct us_decl *decl = first; decl && !found.len; decl = decl->next) {
        us_problem_vec problems = { 0 };
        if (decl->body_form)
            problems = us_parse_body(arena, tree, decl).problems;
        found = problems.count ? problems.items[0].message
                               : first_problem(arena, tree, decl->parameters);
        if (!found.len)
            found = first_problem(arena, tree, decl->members);
    }
    return found;
}

int main(void)
{
    struct arena input = { 0 }, arena = { 0 };
    struct str text, rest;
    struct error err;
    if (os_read_input(&input, SIZE_MAX, &rest, &err) != STATUS_OK) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    while (str_cut(rest, STR("\0"), &text, &rest)) {
        struct us_tree tree =
            us_parse_file(&arena, text, &(struct us_dialect){ .has_csharp_9 = true });
        struct str problem = tree.problems.count ? tree.problems.items[0].message
                                                 : first_problem(&arena, &tree, tree.members);
        printf("%.*s\n", STR_ARG(problem));
        arena_reset(&arena);
    }
    arena_free(&arena);
    arena_free(&input);
    return 0;
}
