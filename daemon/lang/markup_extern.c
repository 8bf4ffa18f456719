/* markup_extern.c: an extern, described for a hover. */
#include "lang/markup.h"
#include "resolve/members.h"

static const char *operand_note(const struct operand *operand)
{
    if (operand->role == ROLE_TYPE)
        return " (the type argument)";
    if (operand->role == ROLE_RESULT || operand->direction == DIRECTION_OUT)
        return " (written)";
    return operand->direction == DIRECTION_INOUT ? " (read and written)" : "";
}

void markdown_extern(struct buf *out, struct resolver *r, extern_id id)
{
    markdown_block(out, "csharp", member_text(r, r->image->externs[id].member, STYLE_CSHARP));
    markdown_paragraph(out);
    markdown_code(out, image_str(r->image, id));
    markdown_paragraph(out);

    struct plan plan = plan_for_extern(r, id);
    buf_puts(out, plan.count ? "Push, in order:\n" : "Push nothing.");
    for (size_t i = 0; i < plan.count; i++) {
        const struct operand *operand = &plan.operands[i];
        buf_printf(out, "\n%zu. ", i + 1);
        markdown_text(out, operand->name);
        buf_puts(out, ": ");
        markdown_code(out, type_token(r, operand->type));
        buf_puts(out, operand_note(operand));
    }
    if (extern_is_inferred(r->image, id)) {
        markdown_paragraph(out);
        buf_puts(out, "The catalog has no member for this extern, so its operands are inferred.");
    }
}
