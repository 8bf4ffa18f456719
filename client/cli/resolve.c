/* resolve.c: `tsuyu resolve`. */
#include "base/limits.h"
#include "client/cli/answers.h"
#include "client/cli/commands.h"
#include "os/file.h"
#include "project/notices.h"
#include "server/rpc/udon_text.h"

enum { QUERIES_PER_ROUND = 128 }; /* only one round's replies are in memory at a time */
enum { OUTPUT_PIECE_BYTES = 64 << 10 };

static enum status read_queries(struct invocation *call, str_vec *queries)
{
    for (size_t i = 0; i < call->arguments.count; i++) {
        struct str input, line;
        if (!str_is(call->arguments.items[i], "-")) {
            vec_push(call->arena, queries, call->arguments.items[i]);
            continue;
        }
        TRY(os_read_input(call->arena, LIMIT_MESSAGE_BYTES, &input, &call->error));
        for (input = str_without_bom(input); input.len;) {
            str_cut(input, STR("\n"), &line, &input);
            line = str_trim(line);
            if (line.len && line.ptr[0] != '#')
                vec_push(call->arena, queries, line);
        }
    }
    return STATUS_OK;
}

static bool is_resolved(const json_t *result)
{
    if (json_object_get(result, "text"))
        return json_is_true(json_object_get(result, "found"));
    size_t i;
    const json_t *diagnostic;
    json_array_foreach(json_object_get(result, "diagnostics"), i, diagnostic)
        if (str_is(json_get_str(diagnostic, "severity"), "error"))
            return false;
    return json_is_object(json_object_get(result, "selected"));
}

static enum exit_code report_refusal(struct invocation *call, struct str refusal)
{
    print_notice(refusal);
    if (option_is_set(call, "json") &&
        call->arguments.count + str_is(call->arguments.items[0], "-") > 1)
        puts("null"); /* so that line n still answers query n */
    return EXIT_TROUBLE;
}

static enum exit_code report(struct invocation *call, struct arena *arena,
                             const struct reply *reply)
{
    if (!reply->result)
        return report_refusal(call, reply->refusal);
    print_answer(arena, reply->result);
    return is_resolved(reply->result) ? EXIT_YES : EXIT_NO;
}

/* Answers the queries from `first` on, a round of them at most, and keeps the worst exit code. */
static enum status ask_round(struct invocation *call, struct connection *connection,
                             struct arena *arena, str_vec queries, size_t first,
                             enum exit_code *worst)
{
    size_t end = MIN(first + QUERIES_PER_ROUND, queries.count);
    for (size_t i = first; i < end; i++)
        jw_str(begin_query(call, connection, "udon/resolve"), "query", queries.items[i]);
    reply_vec replies;
    TRY(connection_batch(connection, arena, &replies));
    for (size_t i = first; i < end; i++) {
        if (queries.count > 1 && !option_is_set(call, "json")) {
            fputs(i ? "\n" : "", stdout);
            print_line(stdout, INK_BOLD, queries.items[i]);
        }
        enum exit_code code = report(call, arena, &replies.items[i - first]);
        *worst = MAX(*worst, code);
    }
    return STATUS_OK;
}

static enum exit_code ask_daemon(struct invocation *call, str_vec queries)
{
    struct connection *connection;
    enum status status = connection_open(call, &connection);
    struct arena round = { 0 };
    enum exit_code worst = EXIT_YES;
    for (size_t i = 0; status == STATUS_OK && i < queries.count; i += QUERIES_PER_ROUND) {
        status = ask_round(call, connection, &round, queries, i, &worst);
        arena_reset(&round);
    }
    arena_free(&round);
    connection_close(connection);
    return status == STATUS_OK ? worst : EXIT_TROUBLE;
}

static void flush(struct buf *out)
{
    fwrite(buf_str(out).ptr, 1, out->len, stdout);
    out->len = 0;
}

static enum exit_code answer_one(struct invocation *call, struct arena *arena,
                                 const struct text_question *question, struct buf *out)
{
    if (!question->wants_json) {
        ink_append(out, question->format == PAGE_ANSI ? INK_BOLD : INK_PLAIN, question->query);
        buf_putc(out, '\n');
    }
    bool is_found;
    struct error err;
    if (udon_resolve_text(arena, question, out, &is_found, &err) != STATUS_OK) {
        flush(out);
        return report_refusal(call, str_from(err.message));
    }
    if (question->wants_json)
        buf_putc(out, '\n');
    return is_found ? EXIT_YES : EXIT_NO;
}

static enum exit_code answer_each(struct invocation *call, struct text_question question,
                                  str_vec queries)
{
    struct arena arena = { 0 };
    struct buf out = { .arena = call->arena };
    enum exit_code worst = EXIT_YES;
    for (size_t i = 0; i < queries.count; i++, arena_reset(&arena)) {
        if (i && !question.wants_json)
            buf_putc(&out, '\n');
        question.query = queries.items[i];
        enum exit_code code = answer_one(call, &arena, &question, &out);
        worst = MAX(worst, code);
        if (out.len > OUTPUT_PIECE_BYTES)
            flush(&out);
    }
    flush(&out);
    arena_free(&arena);
    return worst;
}

static enum exit_code answer_here(struct invocation *call, struct project *project, str_vec queries)
{
    struct loaded_catalog catalog;
    if (project_load(call->arena, project, &catalog, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    if (project->sdk_notice.len)
        print_notice(project->sdk_notice);
    print_notices(project_settings_notices(call->arena, project, &catalog.image));
    struct text_question question = {
        .image = &catalog.image,
        .policy = project->policy,
        .supplement = project_supplement_open(project, &catalog.image),
        .rules = str_index(str_from(command_rules(call, project)), rule_set_names,
                           COUNT_OF(rule_set_names)),
        .wants_json = option_is_set(call, "json"),
        .format = wants_colour(stdout) ? PAGE_ANSI : PAGE_TEXT,
    };
    enum exit_code code = answer_each(call, question, queries);
    project_supplement_close(question.supplement);
    catalog_unload(&catalog);
    return code;
}

/* Beyond one round, mapping the catalog here costs less than the messages would. A project without
 * a catalog is left to the daemon, which may have a default. */
static enum exit_code run(struct invocation *call)
{
    str_vec queries = { 0 };
    struct project project = { 0 };
    if (check_rules_option(call) != STATUS_OK || read_queries(call, &queries) != STATUS_OK ||
        (queries.count > QUERIES_PER_ROUND && command_project(call, ".", &project) != STATUS_OK))
        return EXIT_TROUBLE;
    if (!queries.count)
        return command_fail(call, "standard input holds no query");
    return project.catalog ? answer_here(call, &project, queries) : ask_daemon(call, queries);
}

const struct command resolve_command = {
    .name = "resolve",
    .arguments = "QUERY...",
    .summary = "Find the extern that a call, property or operator compiles to",
    .details = "A query gives types, or literals, where code would give values:\n"
               "  'Mathf.Clamp(f32, f32, f32)'    'GameObject.GetComponent<Light>()'\n"
               "  'Transform.position'            'Transform.position = Vector3'\n"
               "  'new Vector3(0.0, 1.0, 0.0)'    'Vector3 * f32'\n"
               "  'i32.TryParse(string, out i32)' 'maybe GameObject.Find(string)'\n"
               "The udonsharp and csharp rules also take C# as it stands in a script:\n"
               "  'gameObject.SetActive(true);'   'Input.GetKeyDown(KeyCode.E)'\n"
               "  '(uint) int'                    'Vector3[int] = float'\n"
               "The default is udonsharp in a project without Sobakasu, else sobakasu.\n"
               "The query - stands for one query on each line of standard input.\n"
               "With --json, each result is one line.\n",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = { OPTION_RULES, OPTION_CATALOG, OPTION_JSON, OPTION_NO_DAEMON },
    .run = run,
};
