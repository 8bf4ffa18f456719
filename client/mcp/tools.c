/* tools.c: checks a tool's arguments, asks the daemon, and cuts the answer into pages.
 *
 * Each call compares the project with the disk, so a long session follows its settings and its SDK.
 */
#include "client/mcp/tools.h"

#include "base/utf8.h"
#include "client/cli/answers.h"
#include "client/mcp/confine.h"

enum {
    PAGE_BYTES = 1700, /* with a notice and the line that ends a page, under 2 KB */
    HITS_PER_PAGE = 8,
    PAGE_NUMBER_LIMIT = 100000,
    DIAGNOSTIC_LIMIT = 1000,
};

#define STARTER_NOTICE                                                                             \
    "No VRChat SDK was found here, so this answer knows only a small part of the API.\n"

struct tool_run {
    struct invocation *call;
    struct connection *connection;
    const json_t *arguments;
    size_t page; /* from 1 */
    struct buf text;
};

static bool fits_schema(const json_t *value, const json_t *schema)
{
    struct str type = json_get_str(schema, "type");
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!fits_schema(json_array_get(value, i), json_object_get(schema, "items")))
            return false;
    return (str_is(type, "string") && json_is_string(value)) ||
           (str_is(type, "boolean") && json_is_boolean(value)) ||
           (str_is(type, "array") && json_is_array(value)) ||
           (str_is(type, "integer") && json_integer_value(value) >= 1 &&
            json_integer_value(value) <= PAGE_NUMBER_LIMIT);
}

/* Some hosts send null for an argument that is left out. */
static enum status check_arguments(const json_t *schema, const json_t *arguments, struct error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)arguments, name, value) {
        const json_t *property = json_object_get(json_object_get(schema, "properties"), name);
        if (!property)
            return error_set(err, STATUS_INVALID, "this tool has no argument '%.64s'", name);
        struct str type = json_get_str(property, "type");
        if (!json_is_null(value) && !fits_schema(value, property))
            return error_set(err, STATUS_INVALID, "'%s' must be of type %s%s", name, type.ptr,
                             str_is(type, "integer") ? ", from 1"
                             : str_is(type, "array") ? ", of strings"
                                                     : "");
    }
    size_t i;
    json_array_foreach(json_object_get(schema, "required"), i, value)
        if (!str_trim(json_get_str(arguments, json_string_value(value))).len)
            return error_set(err, STATUS_INVALID, "'%s' is required", json_string_value(value));
    return STATUS_OK;
}

/* The padding of columns costs an assistant tokens, and tells it nothing. */
static struct str without_padding(struct arena *arena, struct str text)
{
    struct buf lean = { .arena = arena };
    for (size_t i = 0; i < text.len; i++)
        if (i < 2 || memcmp(text.ptr + i - 2, "   ", 3) != 0)
            buf_putc(&lean, text.ptr[i]);
    return buf_str(&lean);
}

/* Whole lines; or, of one that is longer than a page, whole characters. */
static struct str take_page(struct str *text)
{
    size_t end = MIN(text->len, PAGE_BYTES);
    size_t last_break = str_find_last(str_slice(*text, 0, end), '\n');
    if (end < text->len && last_break != STR_NOT_FOUND)
        end = last_break + 1;
    while (end < text->len && end > PAGE_BYTES - 4 && utf8_is_continuation(text->ptr[end]))
        end--;
    struct str page = str_slice(*text, 0, end);
    *text = str_skip(*text, end);
    return page;
}

static enum status end_page(struct tool_run *run, size_t page_count)
{
    if (run->page > MAX(page_count, 1))
        return error_set(&run->call->error, STATUS_INVALID, "there %s only %zu page%s",
                         page_count > 1 ? "are" : "is", MAX(page_count, 1),
                         page_count > 1 ? "s" : "");
    if (run->page < page_count)
        buf_printf(&run->text, "[Page %zu of %zu. For more, call again with page: %zu.]\n",
                   run->page, page_count, run->page + 1);
    return STATUS_OK;
}

static enum status put_page_of(struct tool_run *run, struct str text)
{
    size_t page_count = 0;
    for (text = without_padding(run->call->arena, text); text.len;) {
        struct str page = take_page(&text);
        if (++page_count == run->page)
            buf_printf(&run->text, "%.*s%s", STR_ARG(page),
                       str_ends_with(page, STR("\n")) ? "" : "\n");
    }
    return end_page(run, page_count);
}

/* Outside a project an assistant is taken to write C#, where a command takes Sobakasu. */
static const char *rules_of(struct tool_run *run)
{
    const struct project *project = connection_project(run->connection);
    struct str asked = json_get_str(run->arguments, "rules");
    if (asked.len)
        return asked.ptr;
    return project->root ? command_rules(run->call, project) : "udonsharp";
}

static struct json_writer *begin_with(struct tool_run *run, const char *method, const char *key)
{
    if (!connection_project(run->connection)->catalog)
        buf_puts(&run->text, STARTER_NOTICE);
    struct json_writer *params = begin_query_as(run->connection, method, rules_of(run), "text");
    jw_str(params, key, json_get_str(run->arguments, key));
    return params;
}

static enum status search(struct tool_run *run)
{
    struct json_writer *params = begin_with(run, "udon/search", "query");
    jw_uint(params, "offset", (run->page - 1) * HITS_PER_PAGE);
    jw_uint(params, "limit", HITS_PER_PAGE);
    json_t *result;
    TRY(connection_call(run->connection, &result));
    size_t total = (size_t)json_get_int(result, "total");
    buf_append(&run->text, total ? without_padding(run->call->arena, json_get_str(result, "text"))
                                 : STR("Nothing matches. Try other English words, or fewer.\n"));
    return end_page(run, (total + HITS_PER_PAGE - 1) / HITS_PER_PAGE);
}

static enum status show(struct tool_run *run)
{
    jw_bool(begin_with(run, "udon/show", "name"), "all",
            json_is_true(json_object_get(run->arguments, "all")));
    json_t *result;
    TRY(connection_call(run->connection, &result));
    return put_page_of(run, json_get_str(result, "text"));
}

static enum status resolve(struct tool_run *run)
{
    begin_with(run, "udon/resolve", "query");
    json_t *result;
    TRY(connection_call(run->connection, &result));
    if (json_is_true(json_object_get(result, "found")))
        buf_puts(&run->text, "It compiles.\n");
    return put_page_of(run, json_get_str(result, "text"));
}

static enum status write_files(struct tool_run *run, struct json_writer *params)
{
    struct arena *arena = run->call->arena;
    struct error *err = &run->call->error;
    struct confinement project = confinement_to(arena, connection_project(run->connection));
    struct str path = json_get_str(run->arguments, "path"),
               text = json_get_str(run->arguments, "text");
    const json_t *paths = json_object_get(run->arguments, "paths");
    if (text.ptr && !path.len)
        return error_set(err, STATUS_INVALID, "'text' needs a 'path', such as Assets/Door.cs");

    str_vec files = { 0 };
    for (size_t i = 0; i < json_array_size(paths); i++)
        TRY(confine_sources(&project, json_str(json_array_get(paths, i)), &files, err));
    if (!text.ptr && (path.len || !json_array_size(paths)))
        TRY(confine_sources(&project, path.len ? path : project.own_sources, &files, err));
    jw_array(params, "files");
    for (size_t i = 0; i < files.count; i++)
        jw_str(params, NULL, files.items[i]);
    if (text.ptr) {
        TRY(confine_path(&project, path, &path, err));
        jw_object(params, NULL);
        jw_str(params, "path", path);
        jw_str(params, "text", text);
        jw_end_object(params);
    }
    jw_end_array(params);
    return STATUS_OK;
}

/* The totals end the daemon's text, and open every page here. */
static enum status check(struct tool_run *run)
{
    struct json_writer *params = connection_request(run->connection, "source/check");
    jw_cstr(params, "format", "text");
    jw_uint(params, "limit", DIAGNOSTIC_LIMIT);
    TRY(write_files(run, params));
    json_t *result, *notice;
    TRY(connection_call(run->connection, &result));
    struct str text = str_trim(json_get_str(result, "text"));
    size_t totals = str_find_last(text, '\n') + 1;
    buf_printf(&run->text, "%.*s\n", STR_ARG(str_skip(text, totals)));

    struct buf body = { .arena = run->call->arena };
    size_t i;
    json_array_foreach(json_object_get(result, "notices"), i, notice)
        buf_printf(&body, "note: %s\n", json_string_value(notice));
    buf_append(&body, str_slice(text, 0, totals));
    return put_page_of(run, buf_str(&body));
}

static const struct {
    const char *name;
    enum status (*run)(struct tool_run *run);
} handlers[] = {
    { "search", search }, { "show", show }, { "resolve", resolve }, { "check", check }
};

enum status tool_call(struct invocation *call, struct lasting_connection *connection,
                      const json_t *tool, const json_t *arguments, struct str *text)
{
    TRY(check_arguments(json_object_get(tool, "inputSchema"), arguments, &call->error));
    struct tool_run run = { call,
                            NULL,
                            arguments,
                            (size_t)MAX(json_get_int(arguments, "page"), 1),
                            { .arena = call->arena } };
    TRY(connection_resume(connection, call, &run.connection));
    enum status status = STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (str_is(json_get_str(tool, "name"), handlers[i].name))
            status = handlers[i].run(&run);
    *text = str_trim(buf_str(&run.text));
    return status;
}
