/* call_graph.c: where calls lead: back to the caller, or to a helper that does not compile.
 *
 * Tarjan's algorithm finds the methods that call one another. It keeps its own stack, as a chain of
 * calls may be as long as the project.
 */
#include "lang/udonsharp/check/reach.h"
#include "lang/udonsharp/check/rules.h"
#include "os/path.h"

struct frame {
    struct us_summary *summary;
    size_t next_use;
};

struct search {
    struct us_compilation *c;
    struct arena *arena;
    uint32_t stamp, count;
    VEC(struct frame) path;
    VEC(struct us_summary *) open; /* visited, and not yet in a cycle */
};

static void enter(struct search *search, struct us_summary *summary)
{
    summary->visited_at = search->stamp;
    summary->index = summary->low_link = search->count++;
    summary->cycle = NULL;
    summary->failure =
        summary->is_rejected && us_is_static(summary->member) ? summary->member : NULL;
    vec_push(search->arena, &search->path, (struct frame){ summary });
    vec_push(search->arena, &search->open, summary);
}

static void take_failure(struct us_summary *caller, const struct us_summary *callee)
{
    if (!caller->failure && us_is_static(caller->member))
        caller->failure = callee->failure;
}

static void leave(struct search *search)
{
    struct us_summary *summary = search->path.items[--search->path.count].summary;
    while (summary->low_link == summary->index && !summary->cycle)
        search->open.items[--search->open.count]->cycle = summary;
    if (search->path.count) {
        struct us_summary *caller = search->path.items[search->path.count - 1].summary;
        caller->low_link = MIN(caller->low_link, summary->low_link);
        take_failure(caller, summary);
    }
}

static void find_cycles(struct search *search, struct us_summary *start)
{
    if (start->visited_at != search->stamp)
        enter(search, start);
    while (search->path.count) {
        struct frame *frame = &search->path.items[search->path.count - 1];
        struct us_summary *caller = frame->summary;
        if (frame->next_use == caller->use_count) {
            leave(search);
            continue;
        }
        const struct us_use *use = &caller->uses[frame->next_use++];
        struct us_summary *callee = use->is_direct ? us_summary_of(search->c, use->member) : NULL;
        if (callee && callee->visited_at != search->stamp)
            enter(search, callee);
        else if (callee && !callee->cycle)
            caller->low_link = MIN(caller->low_link, callee->index);
        else if (callee)
            take_failure(caller, callee);
    }
}

static void report_recursion(struct us_compilation *c, const struct us_use *use,
                             struct us_findings *findings)
{
    struct diagnostic *diagnostic = diagnostic_report(
        findings->arena, &findings->udon, us_use_span(use), &us_codes[US_CODE_RECURSION],
        "this call comes back to '%.*s', and overwrites its variables; mark it [RecursiveMethod]",
        STR_ARG(use->from->decl->name.text));
    if (us_take_suggestion(findings))
        us_offer_attribute(c, findings->arena, diagnostic, use->from, "UdonSharp",
                           "RecursiveMethod");
}

static void report_failure(const struct us_use *use, const struct us_member *helper,
                           struct us_findings *findings)
{
    const struct us_file *file = helper->part->file;
    struct diagnostic *diagnostic = diagnostic_report(
        findings->arena, &findings->udon, us_use_span(use), &us_codes[US_CODE_FAILING_HELPER],
        "this call makes UdonSharp compile '%.*s', which has an error in %s",
        STR_ARG(helper->decl->name.text), os_path_name(file->path));
    vec_push(
        findings->arena, &diagnostic->notes,
        (struct note){ us_location(file, helper->decl->name.span), STR("it is declared here") });
}

void us_check_calls(struct us_compilation *c, struct us_member *member,
                    struct us_findings *findings)
{
    struct us_summary *summary = us_summary_of(c, member);
    if (!summary->use_count)
        return;
    find_cycles(&(struct search){ c, findings->arena, c->edit_count + 1 }, summary);
    for (size_t i = 0; i < summary->use_count; i++) {
        const struct us_use *use = &summary->uses[i];
        const struct us_summary *callee = use->is_direct ? use->member->summary : NULL;
        if (callee && callee->cycle == summary->cycle &&
            !us_attribute(member->decl, "RecursiveMethod"))
            report_recursion(c, use, findings);
        if (callee && callee->failure && !us_is_static(member) &&
            callee->failure->part->file != member->part->file)
            report_failure(use, callee->failure, findings);
    }
}
