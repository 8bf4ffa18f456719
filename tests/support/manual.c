#include "tests/support/manual.h"

#include "os/path.h"

#include <glob.h>
#include <regex.h>

#define FENCE "```"

str_vec manual_pages(void)
{
    str_vec paths = { 0 };
    glob_t found;
    if (glob("docs/*.md", 0, NULL, &found) != 0)
        die("no pages in docs");
    vec_push(test_arena(), &paths, STR("README.md"));
    for (size_t i = 0; i < found.gl_pathc; i++)
        vec_push(test_arena(), &paths, arena_str(test_arena(), str_from(found.gl_pathv[i])));
    globfree(&found);
    return paths;
}

static bool matches(struct str text, const char *pattern)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        die("bad pattern %s", pattern);
    bool is_match = regexec(&compiled, arena_str(test_arena(), text).ptr, 0, NULL, 0) == 0;
    regfree(&compiled);
    return is_match;
}

static void add(str_vec *commands, const char *prefix, struct str command)
{
    vec_push(test_arena(), commands, str_from(text_of("%s%.*s", prefix, STR_ARG(command))));
}

static void add_mcp_server(str_vec *commands, struct str entry)
{
    const json_t *server = json_object_get(json_object_get(json_of(entry), "mcpServers"), "tsuyu");
    const json_t *argument;
    struct buf line = { .arena = test_arena() };
    size_t i;
    buf_append(&line, json_get_str(server, "command"));
    json_array_foreach(json_object_get(server, "args"), i, argument)
        buf_printf(&line, " %s", json_string_value(argument));
    add(commands, "", buf_str(&line));
}

static void add_block(str_vec *commands, struct str language, struct str block)
{
    if (str_is(language, "python") && matches(block, "\"tsuyu\""))
        add(commands, "python3 <<'END'\n", arena_concat(test_arena(), block, STR("END")));
    if (str_is(language, "json") && matches(block, "\"command\""))
        add_mcp_server(commands, block);
    str_vec lines = lines_of(block);
    for (size_t i = 0; i < lines.count; i++) {
        struct str command, comment;
        str_cut(lines.items[i], STR(" # "), &command, &comment);
        if (command.len && str_is(language, "sh"))
            add(commands, "", str_trim(command));
        else if (matches(command, "^( *|[^$]*run: )tsuyu "))
            add(commands, "", str_trim(str_skip(command, str_find(command, STR("tsuyu ")))));
    }
}

static bool is_subcommand_with_option(struct str code)
{
    static struct str help;
    struct str name, options;
    if (!help.len)
        help = TSUYU("--help").out;
    return str_cut(code, STR(" -"), &name, &options) &&
           strstr(help.ptr, text_of("\n  %.*s  ", STR_ARG(name)));
}

static void add_inline(str_vec *commands, struct str line)
{
    for (struct str before, code; str_cut(line, STR("`"), &before, &line);) {
        str_cut(line, STR("`"), &code, &line);
        if (is_subcommand_with_option(code))
            add(commands, "tsuyu ", code);
        else if (matches(code, "^(tsuyu|make|sudo) | tsuyu( |$)") ||
                 (matches(code, " ") && matches(before, "(^| )[Rr]un $")))
            add(commands, "", code);
    }
}

static struct str first_cell(struct str row)
{
    str_cut(str_skip(row, 1), STR("|"), &row, &(struct str){ 0 });
    return str_trim(row);
}

static void add_row(str_vec *commands, struct str heading, struct str cell)
{
    if (str_is(heading, "VS Code command"))
        add(commands, "tsuyu: ", cell);
    for (struct str target; str_is(heading, "Target") && str_cut(cell, STR("`"), &target, &cell);) {
        str_cut(cell, STR("`"), &target, &cell);
        add(commands, "make ", target);
    }
}

/* A paragraph is taken as one line, since code may run over the end of one. */
static void add_prose(str_vec *commands, struct str text)
{
    struct buf paragraph = { .arena = test_arena() };
    struct str heading = { 0 };
    str_vec lines = lines_of(text);
    for (size_t i = 0; i < lines.count; i++) {
        struct str line = lines.items[i];
        if (!str_starts_with(line, STR("|")))
            heading.len = 0;
        else if (!heading.len)
            heading = first_cell(line);
        else if (!str_starts_with(line, STR("|-")))
            add_row(commands, heading, first_cell(line));
        buf_printf(&paragraph, "%.*s ", STR_ARG(str_trim(line)));
        if (!line.len || i + 1 == lines.count) {
            add_inline(commands, buf_str(&paragraph));
            paragraph.len = 0;
        }
    }
}

str_vec manual_commands(const char *page)
{
    str_vec commands = { 0 };
    for (struct str rest = read_file(page), prose, language, block; rest.len;) {
        str_cut(rest, STR(FENCE), &prose, &rest);
        str_cut(rest, STR("\n"), &language, &rest);
        str_cut(rest, STR(FENCE), &block, &rest);
        add_prose(&commands, prose);
        add_block(&commands, language, block);
    }
    return commands;
}

bool is_for_a_project(struct str command)
{
    return matches(command, "^(tsuyu|python3|(claude|codex) mcp add tsuyu --) ");
}

struct outcome run_in_shell(const char *folder, struct str script, struct str input)
{
    const char *bin = os_path_parent(test_arena(), tsuyu_path());
    const char *whole = text_of("PATH=$0:$PATH; cd \"$1\" || exit; %.*s", STR_ARG(script));
    return run_program(ARGV("sh", "-c", whole, bin, folder), input);
}
