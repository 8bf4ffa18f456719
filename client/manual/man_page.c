/* man_page.c: tsuyu(1). */
#include "base/version.h"
#include "client/manual/manual.h"

static const char opening[] =
    ".TH TSUYU 1 \"\" \"tsuyu " TSUYU_VERSION "\" \"User Commands\"\n"
    ".SH NAME\n"
    "tsuyu \\- resolve VRChat Udon externs for editors, compilers and people\n"
    ".SH SYNOPSIS\n"
    ".B tsuyu\n"
    ".I COMMAND\n"
    ".RI [ OPTION \"]... [\" ARGUMENT ]...\n"
    ".SH DESCRIPTION\n"
    "Tsuyu answers questions about the API that Udon exposes, from a catalog of it.\n"
    "A daemon, started on demand, keeps catalogs ready; the answers are the same without it.\n"
    ".PP\n"
    "The catalog is the first of these: the one that\n"
    ".BR \\-\\-catalog \", \" TSUYU_CATALOG \" or \" tsuyu.json\n"
    "names; that of the Unity project around the source file or the working directory;\n"
    "a small built-in starter catalog.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B TSUYU_CATALOG\nThe catalog to use instead of the project's.\n"
    ".TP\n.B TSUYU_SOCKET\nWhere the daemon listens.\n"
    ".TP\n.B TSUYU_CACHE_DIR\nWhere compiled catalogs and the log are kept.\n"
    ".TP\n.B TSUYU_IDLE_TIMEOUT\nSeconds without a client after which the daemon exits.\n"
    ".TP\n.B NO_COLOR\nTurns colour off.\n"
    ".SH FILES\n"
    ".TP\n.I tsuyu.json\nA project's catalog, standard library, and allowed and denied API.\n"
    ".TP\n.I ~/.cache/tsuyu\nThe cache. Deleting it is always safe.\n"
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nA match, or nothing to report.\n"
    ".TP\n.B 1\nNo match, findings or differences.\n"
    ".TP\n.B 2\nBad usage or unreadable input.\n";

static const char *roff(struct arena *arena, struct str text)
{
    static const char *const escapes[] = { "\\", "\\e",   "-", "\\-",   "'", "\\(aq",
                                           "\"", "\\(dq", "`", "\\(ga", NULL };
    return escaped(arena, text, escapes);
}

/* Indented lines are examples or tables, and keep their shape. */
static void print_details(struct arena *arena, struct str details)
{
    bool is_verbatim = false;
    puts(".PP");
    for (struct str line; details.len;) {
        str_cut(details, STR("\n"), &line, &details);
        if (is_verbatim != str_starts_with(line, STR(" "))) {
            is_verbatim = !is_verbatim;
            puts(is_verbatim ? ".EX" : ".EE");
        }
        printf("%s%s\n", line.len ? "\\&" : ".PP", roff(arena, line));
    }
    if (is_verbatim)
        puts(".EE");
}

static void print_option(struct arena *arena, const struct command_option *option)
{
    puts(".TP");
    if (option->letter)
        printf("\\fB\\-%c\\fR, ", option->letter);
    printf("\\fB\\-\\-%s\\fR", roff(arena, str_from(option->name)));
    if (option->value)
        printf(" \\fI%s\\fR", roff(arena, str_from(option->value)));
    printf("\n\\&%s.\n", roff(arena, str_from(option->help)));
}

void print_man_page(const struct manual *manual)
{
    fputs(opening, stdout);
    for (size_t i = 0; i < manual->entries.count; i++) {
        const struct entry *entry = &manual->entries.items[i];
        const struct command *command = entry->command;
        printf(".SS tsuyu %s", command->name);
        if (command->arguments)
            printf(" \\fI%s\\fR", roff(manual->arena, str_from(command->arguments)));
        printf("\n%s.\n", roff(manual->arena, str_from(command->summary)));
        if (command->details)
            print_details(manual->arena, str_from(command->details));
        for (size_t j = 0; j + 1 < entry->options.count; j++) /* --help goes without saying */
            print_option(manual->arena, &entry->options.items[j]);
    }
    fputs(closing, stdout);
}
