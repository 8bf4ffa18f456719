#include "client/cli/output.h"

#include "base/limits.h"
#include "catalog/supplement_file.h"
#include "client/cli/terminal.h"
#include "lang/language.h"
#include "os/path.h"
#include "project/project.h"
#include "vm/scenario/scenario.h"

/* These go by marks and parse nothing, so that a damaged file can be made anew. */

static bool is_marked(struct str content, struct str start, struct str mark)
{
    return str_starts_with(content, start) && str_find(content, mark) != STR_NOT_FOUND;
}

static bool is_validation(struct str content)
{
    struct str line, rest;
    str_cut(content, STR("\n"), &line, &rest);
    if (str_is(str_trim(line), "{"))
        return str_starts_with(str_trim(rest), STR("\"valid\":"));
    return str_find(line, STR(": valid (format ")) != STR_NOT_FOUND ||
           str_find(line, STR(": $")) != STR_NOT_FOUND;
}

static bool is_catalog(struct str content)
{
    return is_marked(content, STR("{"), STR("\"formatVersion\"")) &&
           (str_find(content, STR("\"namespaces\"")) != STR_NOT_FOUND ||
            str_find(content, STR("\"types\"")) != STR_NOT_FOUND);
}

static bool is_supplement(struct str content)
{
    return is_marked(content, STR("{"), STR("\"" SUPPLEMENT_VERSION_KEY "\""));
}

static bool is_junit_report(struct str content)
{
    return is_marked(content, STR("<"), STR("<testsuite"));
}

static const struct {
    const char *noun;
    bool (*fits)(struct str content);
} kinds[] = {
    [OUTPUT_CATALOG] = { "catalog", is_catalog },
    [OUTPUT_SUPPLEMENT] = { "supplement", is_supplement },
    [OUTPUT_VALIDATION] = { "report of 'catalog validate'", is_validation },
    [OUTPUT_JUNIT] = { "JUnit report", is_junit_report },
};

/* What tsuyu takes a file of that name for, if that is not this kind; else NULL. */
static const char *other_meaning_of(struct str name, enum output_kind kind)
{
    if (language_by_path(name))
        return "source";
    if (str_eq_ignoring_case(name, STR(PROJECT_CONFIG_NAME)))
        return "settings";
    if (str_ends_with(name, STR(SCENARIO_SUFFIX)))
        return "scenarios";
    if (kind != OUTPUT_CATALOG &&
        str_eq_ignoring_case(name, str_from(os_path_name(SOBAKASU_CATALOG))))
        return "a catalog";
    return NULL;
}

static enum status check_content(struct invocation *call, const char *option, const char *path,
                                 enum output_kind kind)
{
    struct arena arena = { 0 };
    struct str content = { 0 };
    enum status status =
        os_read_file(&arena, path, LIMIT_CATALOG_BYTES, &content, NULL, &call->error);
    content = str_trim(str_without_bom(content));
    if (status == STATUS_LIMIT || (content.len && !kinds[kind].fits(content)))
        status = error_set(&call->error, STATUS_INVALID,
                           "%s is no %s and would be lost, so --%s does not replace it; "
                           "name another file, or delete this one",
                           path, kinds[kind].noun, option);
    arena_free(&arena);
    return status;
}

enum status output_check_kind(struct invocation *call, const char *option, enum output_kind kind)
{
    const char *path = option_value(call, option);
    if (!path)
        return STATUS_OK;
    if (os_kind_of(path) == OS_FILE)
        TRY(check_content(call, option, path, kind));
    const char *meaning = other_meaning_of(str_from(os_path_name(path)), kind);
    if (meaning)
        return error_set(&call->error, STATUS_INVALID,
                         "a file named %s is read as %s; give --%s another name",
                         os_path_name(path), meaning, option);
    return STATUS_OK;
}

static bool is_among(const char *path, str_vec inputs)
{
    for (size_t i = 0; i < inputs.count; i++) {
        if (os_is_same_file(path, inputs.items[i].ptr))
            return true;
    }
    return false;
}

static bool names_an_input(const struct invocation *call, const char *option)
{
    const char *path = option_value(call, option);
    for (size_t i = 0; path && i < call->options.entries.count; i++) {
        const struct map_entry *other = &call->options.entries.items[i];
        if (!str_is(other->key, option) && is_among(path, *(const str_vec *)other->pointer))
            return true;
    }
    return path && is_among(path, call->arguments);
}

enum status output_check(struct invocation *call, const char *option, enum output_kind kind)
{
    if (names_an_input(call, option))
        return error_set(&call->error, STATUS_INVALID,
                         "%s is an input of this command, so --%s does not replace it",
                         option_value(call, option), option);
    return output_check_kind(call, option, kind);
}

enum status output_write(struct invocation *call, struct str content)
{
    const char *path = option_value(call, "output");
    if (path)
        return os_write_file(path, content, &call->error);
    fwrite(content.ptr, 1, content.len, stdout); /* main reports a failed stream */
    return STATUS_OK;
}

void print_omissions(struct invocation *call, const char *verb, omission_vec omissions)
{
    for (size_t i = 0; i < omissions.count; i++)
        print_notice(arena_printf(call->arena, "%s %.*s: %.*s", verb,
                                  STR_ARG(omissions.items[i].name),
                                  STR_ARG(omissions.items[i].reason)));
}
