/* format.c: one item a line, indented as Udon's compilers write it. */
#include "lang/layout.h"
#include "lang/source.h"
#include "lang/uasm/codes.h"
#include "lang/uasm/features.h"

enum {
    SECTION_INDENT = 0,
    NAME_INDENT = 4, /* variables, labels and the directives within a section */
    INSTRUCTION_INDENT = 8,
    COMMENT_GAP = 2,
    WITHIN_ITEM = -1,
};

struct formatter {
    struct layout layout;
    unsigned indent;         /* of the last item */
    bool awaits_name;        /* a name now is the last item's operand */
    bool is_in_foreign_line; /* an unknown directive has the rest of its line */
};

/* The indent of the item that the token starts, or WITHIN_ITEM. */
static int indent_of(const struct formatter *f, struct uasm_token token, int directive)
{
    if (f->is_in_foreign_line && !token.starts_line)
        return WITHIN_ITEM;
    if (token.kind == UASM_DIRECTIVE)
        return directive >= 0 && directive <= UASM_CODE_END ? SECTION_INDENT : NAME_INDENT;
    if (token.kind != UASM_NAME || f->awaits_name)
        return WITHIN_ITEM;
    bool is_declared = uasm_lex(f->layout.text, token.span.end).kind == UASM_COLON;
    return is_declared ? NAME_INDENT : INSTRUCTION_INDENT;
}

/* Returns whether there was one. */
static bool place_comments(struct formatter *f, uint32_t before, unsigned indent)
{
    struct layout *layout = &f->layout;
    for (bool has_placed = false;; has_placed = true) {
        const char *mark = memchr(layout->text.ptr + layout->end, '#', before - layout->end);
        if (!mark)
            return has_placed;
        struct span comment = { (uint32_t)(mark - layout->text.ptr) };
        comment.end = source_line_at(layout->text, comment.start).end;
        unsigned breaks = layout_breaks_before(layout, comment.start);
        layout_place(layout, comment, breaks, breaks || !layout->end ? indent : COMMENT_GAP);
    }
}

static void place_token(struct formatter *f, struct uasm_token token)
{
    struct str text = span_text(f->layout.text, token.span);
    int directive = token.kind == UASM_DIRECTIVE
                        ? str_index(text, uasm_directive_names, UASM_DIRECTIVE_COUNT)
                        : -1;
    int indent = indent_of(f, token, directive);
    if (indent == WITHIN_ITEM) {
        bool is_tight = token.kind == UASM_COMMA || token.kind == UASM_COLON;
        if (f->is_in_foreign_line)
            f->layout.end = token.span.end;
        else if (place_comments(f, token.span.start, f->indent + NAME_INDENT))
            layout_place(&f->layout, token.span, 1, f->indent + NAME_INDENT);
        else
            layout_place(&f->layout, token.span, 0, !is_tight);
    } else {
        bool ends_section = directive == UASM_DATA_END || directive == UASM_CODE_END;
        place_comments(f, token.span.start,
                       ends_section ? MAX(f->indent, NAME_INDENT) : (unsigned)indent);
        f->indent = (unsigned)indent;
        f->is_in_foreign_line = token.kind == UASM_DIRECTIVE && directive < 0;
        layout_place(&f->layout, token.span,
                     MAX(layout_breaks_before(&f->layout, token.span.start), 1), f->indent);
    }
    f->awaits_name =
        !f->is_in_foreign_line && (token.kind == UASM_COMMA || token.kind == UASM_ARROW ||
                                   directive == UASM_EXPORT || directive == UASM_SYNC);
}

static const struct diagnostic *find_syntax_error(const struct uasm_program *program)
{
    for (size_t i = 0; i < program->problems.count; i++) {
        const struct diagnostic *problem = &program->problems.items[i];
        if (problem->code == uasm_codes[UASM_CODE_SYNTAX].name ||
            problem->code == uasm_codes[UASM_CODE_UNKNOWN_INSTRUCTION].name)
            return problem;
    }
    return NULL;
}

const struct diagnostic *uasm_format(const struct analysis *a, edit_vec *out)
{
    struct str text = a->source.text;
    const struct diagnostic *error = find_syntax_error(uasm_parse(a->arena, text));
    if (error)
        return error;

    struct formatter f = { { a->arena, text, out } };
    for (struct uasm_token token = uasm_lex(text, 0); token.kind != UASM_END;
         token = uasm_lex(text, token.span.end)) {
        if (token.kind == UASM_OPEN_STRING && !(f.is_in_foreign_line && !token.starts_line))
            uasm_close_string(text, &token);
        place_token(&f, token);
    }
    place_comments(&f, (uint32_t)text.len, SECTION_INDENT);
    layout_finish(&f.layout);
    return NULL;
}
