/* resolution.c: an extern with what to push for it, and a query's answer. */
#include "describe/describe.h"

static struct page_cell code_cell(enum ink ink, struct str text)
{
    return (struct page_cell){ ink, text, true };
}

static struct str full_name(const struct describer *d, type_id type)
{
    return type_text(d->r, type, STYLE_FULL);
}

static void add_conversions(struct describer *d, const struct selection *selection, size_t operand,
                            const char *verb)
{
    for (size_t i = 0; i < selection->conversions.count; i++) {
        const struct conversion *step = &selection->conversions.items[i];
        if (step->operand != operand || conversion_is_a_copy(step))
            continue;
        struct page_cell what =
            step->via != NO_ID
                ? code_cell(INK_PLAIN, image_str(d->r->image, step->via))
                : (struct page_cell){ INK_PLAIN,
                                      arena_printf(d->r->arena, "%s to %s, with no extern (%s)",
                                                   full_name(d, step->from).ptr,
                                                   full_name(d, step->to).ptr,
                                                   conversion_kind_names[step->kind]) };
        page_add(&d->page, (struct page_row){ { { INK_YELLOW, str_from(verb) }, what } });
    }
    const struct params_array *array = selection->params;
    if (array && array->operand == operand)
        page_add(&d->page,
                 (struct page_row){ { { INK_YELLOW, STR("build") },
                                      { INK_PLAIN, arena_printf(d->r->arena, "%s of length %zu",
                                                                full_name(d, array->type).ptr,
                                                                array->length) } } });
}

static struct str note_on(const struct describer *d, const struct selection *selection,
                          size_t index)
{
    for (size_t i = 0; i < selection->defaults.count; i++) {
        const struct default_argument *omitted = &selection->defaults.items[i];
        if (omitted->operand == index)
            return arena_concat(d->r->arena, STR("= "),
                                !omitted->has_value  ? STR("default")
                                : omitted->value.len ? omitted->value
                                                     : STR("\"\""));
    }
    const struct operand *operand = &selection->plan.operands[index];
    bool shows_direction = operand->role != ROLE_RESULT && operand->direction != DIRECTION_IN;
    return shows_direction ? str_from(operand_direction_names[operand->direction]) : STR("");
}

/* In push order, each with what must happen to it first; a result's conversions come after. */
static void describe_operands(struct describer *d, const struct selection *selection)
{
    page_begin(&d->page, BLOCK_STEPS, 2);
    if (!selection->plan.count)
        add_conversions(d, selection, 0, "convert");
    for (size_t i = 0; i < selection->plan.count; i++) {
        const struct operand *operand = &selection->plan.operands[i];
        if (operand->role != ROLE_RESULT)
            add_conversions(d, selection, i, "convert");
        page_add(&d->page,
                 (struct page_row){ { { INK_DIM, STR("push") },
                                      { INK_PLAIN, operand->name },
                                      code_cell(INK_PLAIN, type_token(d->r, operand->type)),
                                      { INK_PLAIN, note_on(d, selection, i) } } });
        if (operand->role == ROLE_RESULT)
            add_conversions(d, selection, i, "then");
    }
}

static void describe_declaration(struct describer *d, member_id member)
{
    page_line(&d->page, BLOCK_DECLARATION, 2,
              code_cell(INK_PLAIN, member_text(d->r, member, d->style)));
}

void describe_extern(struct describer *d, extern_id id)
{
    member_id member = d->r->image->externs[id].member;
    page_line(&d->page, BLOCK_LINES, 0, code_cell(INK_GREEN, image_str(d->r->image, id)));
    describe_declaration(d, member);
    describe_denial(d, member_denial(d, (struct reach){ member, id }));
    describe_member_remarks(d, member);
    describe_operands(d, &(struct selection){ .plan = plan_for_extern(d->r, id) });
    if (extern_is_inferred(d->r->image, id))
        page_line(
            &d->page, BLOCK_LINES, 2,
            (struct page_cell){ INK_YELLOW, STR("The catalog has only this signature's text; the "
                                                "operands are inferred from it.") });
}

void describe_unknown_extern(struct describer *d, struct str signature)
{
    page_begin(&d->page, BLOCK_LINES, 0);
    page_add(&d->page, (struct page_row){ { { INK_RED, STR("error") },
                                            { INK_PLAIN, STR(": the catalog has no extern ") },
                                            code_cell(INK_PLAIN, signature) } });
    str_vec suggestions = extern_suggestions(d->r, signature);
    for (size_t i = 0; i < suggestions.count; i++)
        page_add(&d->page, (struct page_row){
                               { { INK_CYAN, i ? STR("            or ") : STR("  did you mean ") },
                                 code_cell(INK_CYAN, suggestions.items[i]) } });
}

void describe_diagnostics(struct describer *d, const struct resolution *answer)
{
    page_begin(&d->page, BLOCK_LINES, 0);
    for (size_t i = 0; i < answer->diagnostics.count; i++) {
        const struct resolve_diagnostic *diagnostic = &answer->diagnostics.items[i];
        page_add(&d->page, (struct page_row){
                               { { diagnostic->severity == SEVERITY_ERROR ? INK_RED : INK_YELLOW,
                                   str_from(severity_name(diagnostic->severity)) },
                                 { INK_PLAIN, arena_printf(d->r->arena, ": %.*s [",
                                                           STR_ARG(diagnostic->message)) },
                                 { INK_DIM, str_from(diagnostic->code) },
                                 { INK_PLAIN, STR("]") } } });
    }
}

static void append_output(struct buf *text, const struct resolver *r, struct output output)
{
    buf_puts(text, output.is_maybe ? "Maybe<" : "");
    type_append(text, r, output.type, STYLE_FULL);
    buf_puts(text, output.is_maybe ? ">" : "");
}

struct str selection_result_text(const struct resolver *r, const struct selection *selection)
{
    if (selection->validity_check == NO_ID)
        return type_text(r, selection->result, STYLE_FULL);
    struct buf text = { .arena = r->arena };
    bool is_tuple = selection->outputs.count > 1;
    for (size_t i = 0; i < selection->outputs.count; i++) {
        buf_puts(&text, i ? ", " : is_tuple ? "(" : "");
        append_output(&text, r, selection->outputs.items[i]);
    }
    buf_puts(&text, is_tuple ? ")" : "");
    return buf_str(&text);
}

static void describe_selection(struct describer *d, const struct selection *selection)
{
    struct arena *arena = d->r->arena;
    struct page_cell title = { INK_GREEN };
    if (selection->constant.len)
        title.text = arena_printf(arena, "%.*s, a constant of %s", STR_ARG(selection->constant),
                                  selection_result_text(d->r, selection).ptr);
    else if (selection->signature != NO_ID)
        title = code_cell(INK_GREEN, image_str(d->r->image, selection->signature));
    else
        title.text = arena_printf(arena, "%s, with no call of its own",
                                  selection_result_text(d->r, selection).ptr);
    page_line(&d->page, BLOCK_LINES, 0, title);
    if (title.is_code && selection->member != NO_ID)
        describe_declaration(d, selection->member);
    describe_operands(d, selection);
    if (selection->validity_check != NO_ID)
        page_line(
            &d->page, BLOCK_LINES, 2,
            (struct page_cell){
                INK_PLAIN, arena_printf(arena, "gives %s, tested by %s",
                                        selection_result_text(d->r, selection).ptr,
                                        image_str(d->r->image, selection->validity_check).ptr) });
}

static void describe_failure(struct describer *d, const struct resolution *answer)
{
    page_begin(&d->page, BLOCK_TABLE, 2);
    for (size_t i = 0; i < answer->candidates.count; i++) {
        const struct candidate *candidate = &answer->candidates.items[i];
        page_add(&d->page,
                 (struct page_row){
                     { code_cell(INK_PLAIN, member_text(d->r, candidate->member, d->style)),
                       { INK_YELLOW, candidate->reason } } });
    }
    if (!answer->suggestions.count)
        return;
    struct buf question = { .arena = d->r->arena };
    buf_puts(&question, "did you mean ");
    buf_put_choices(&question, answer->suggestions.items, answer->suggestions.count);
    buf_putc(&question, '?');
    page_line(&d->page, BLOCK_LINES, 2, (struct page_cell){ INK_CYAN, buf_str(&question) });
}

void describe_resolution(struct describer *d, const struct resolution *answer)
{
    if (answer->selected)
        describe_selection(d, answer->selected);
    describe_diagnostics(d, answer);
    if (!answer->selected)
        describe_failure(d, answer);
}
