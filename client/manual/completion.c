/* completion.c: completion scripts for bash, zsh and fish. */
#include "client/manual/manual.h"

enum value_kind { VALUE_NONE, VALUE_TEXT, VALUE_FILE, VALUE_FOLDER, VALUE_CHOICE };

/* Judged by what help calls it: "FILE", "DIR", "text|json". */
static enum value_kind kind_of(const char *value)
{
    if (!value)
        return VALUE_NONE;
    if (strstr(value, "FILE") || strstr(value, "PATH") || strstr(value, "OLD"))
        return VALUE_FILE;
    if (strstr(value, "DIR"))
        return VALUE_FOLDER;
    return strchr(value, '|') && ascii_lower(value[0]) == value[0] ? VALUE_CHOICE : VALUE_TEXT;
}

static const char *choices_of(const struct manual *manual, const char *value)
{
    return escaped(manual->arena, str_from(value), (const char *const[]){ "|", " ", NULL });
}

/* The words that can follow `family`, or follow "tsuyu" if it is empty, each with a summary. */
struct word {
    struct str text, summary;
};

typedef VEC(struct word) word_vec;

static bool starts_family(const struct manual *manual, size_t index)
{
    const struct entry *entries = manual->entries.items;
    return entries[index].family.len &&
           !(index && str_eq(entries[index - 1].family, entries[index].family));
}

static word_vec words_after(const struct manual *manual, struct str family)
{
    word_vec words = { 0 };
    for (size_t i = 0; i < manual->entries.count; i++) {
        const struct entry *entry = &manual->entries.items[i];
        if (str_eq(entry->family, family))
            vec_push(manual->arena, &words,
                     (struct word){ entry->word, str_from(entry->command->summary) });
        else if (!family.len && starts_family(manual, i))
            vec_push(manual->arena, &words, (struct word){ entry->family, STR("More commands") });
    }
    return words;
}

/* What one shell prints for a command, and for the choice of the next word of a command's name. */
struct shell {
    const char *opening, *closing;
    void (*print_command)(const struct manual *manual, const struct entry *entry);
    void (*print_words)(const struct manual *manual, struct str family, word_vec words);
};

static void print_script(const struct manual *manual, const struct shell *shell)
{
    fputs(shell->opening, stdout);
    shell->print_words(manual, STR(""), words_after(manual, STR("")));
    for (size_t i = 0; i < manual->entries.count; i++) {
        const struct entry *entry = &manual->entries.items[i];
        if (starts_family(manual, i))
            shell->print_words(manual, entry->family, words_after(manual, entry->family));
        shell->print_command(manual, entry);
    }
    fputs(shell->closing, stdout);
}

static void print_bash_words(const struct manual *manual, struct str family, word_vec words)
{
    (void)manual;
    printf("    '%.*s ') offer=(-W '%s", STR_ARG(family), family.len ? "" : "--help --version");
    for (size_t i = 0; i < words.count; i++)
        printf(" %.*s", STR_ARG(words.items[i].text));
    puts("') ;;");
}

static const char *bash_offer(const struct manual *manual, const char *value)
{
    if (kind_of(value) == VALUE_CHOICE)
        return arena_printf(manual->arena, "-W '%s'", choices_of(manual, value)).ptr;
    return kind_of(value) == VALUE_FILE ? "-f" : kind_of(value) == VALUE_FOLDER ? "-d" : "";
}

static void print_bash_command(const struct manual *manual, const struct entry *entry)
{
    printf("    '%s '*)\n        case $previous/$current in\n", entry->command->name);
    for (size_t i = 0; i < entry->options.count; i++) {
        const struct command_option *option = &entry->options.items[i];
        if (!option->value)
            continue;
        printf("        --%s/*", option->name);
        if (option->letter)
            printf(" | -%c/*", option->letter);
        printf(") offer=(%s) ;;\n", bash_offer(manual, option->value));
    }
    printf("        \"$previous\"/-*) offer=(-W '");
    for (size_t i = 0; i < entry->options.count; i++)
        printf(" --%s", entry->options.items[i].name);
    printf("') ;;\n        *) offer=(%s) ;;\n        esac\n        ;;\n",
           bash_offer(manual, entry->command->arguments));
}

void print_bash_completion(const struct manual *manual)
{
    static const struct shell bash = {
        "# bash completion for tsuyu\n"
        "_tsuyu() {\n"
        "    local current=$2 previous=$3 offer=() word\n"
        "    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n",
        "    esac\n"
        "    COMPREPLY=()\n"
        "    [[ ${offer[0]-} == -[fd] ]] && compopt -o filenames 2>/dev/null\n"
        "    while IFS= read -r word; do\n"
        "        COMPREPLY+=(\"$word\")\n"
        "    done < <(compgen \"${offer[@]}\" -- \"$current\")\n"
        "}\n"
        "complete -F _tsuyu tsuyu\n",
        print_bash_command,
        print_bash_words,
    };
    print_script(manual, &bash);
}

static const char *zsh_text(const struct manual *manual, struct str text)
{
    static const char *const escapes[] = { "'", "'\\''", "[",  "\\[",  "]", "\\]",
                                           ":", "\\:",   "\\", "\\\\", NULL };
    return escaped(manual->arena, text, escapes);
}

static void print_zsh_words(const struct manual *manual, struct str family, word_vec words)
{
    printf("'%.*s ')\n    names=(\n", STR_ARG(family));
    for (size_t i = 0; i < words.count; i++)
        printf("        '%.*s:%s'\n", STR_ARG(words.items[i].text),
               zsh_text(manual, words.items[i].summary));
    puts("    )\n    _describe command names\n    ;;");
}

static void print_zsh_value(const struct manual *manual, const char *value)
{
    printf(":%s:", zsh_text(manual, str_from(value)));
    if (kind_of(value) == VALUE_CHOICE)
        printf("(%s)", choices_of(manual, value));
    else if (kind_of(value) != VALUE_TEXT)
        fputs(kind_of(value) == VALUE_FILE ? "_files" : "_files -/", stdout);
}

static void print_zsh_command(const struct manual *manual, const struct entry *entry)
{
    int name_words = entry->family.len ? 2 : 1;
    printf("'%s '*)\n    shift %d words\n    ((CURRENT -= %d))\n    _arguments",
           entry->command->name, name_words, name_words);
    for (size_t i = 0; i < entry->options.count; i++) {
        const struct command_option *option = &entry->options.items[i];
        if (option->letter)
            printf(" \\\n        '*'{-%c,--%s}'", option->letter, option->name);
        else
            printf(" \\\n        '*--%s", option->name);
        printf("[%s]", zsh_text(manual, str_from(option->help)));
        if (option->value)
            print_zsh_value(manual, option->value);
        putchar('\'');
    }
    if (entry->command->arguments) {
        printf(" \\\n        '*");
        print_zsh_value(manual, entry->command->arguments);
        putchar('\'');
    }
    puts("\n    ;;");
}

void print_zsh_completion(const struct manual *manual)
{
    static const struct shell zsh = {
        "#compdef tsuyu\nlocal -a names\ncase \"${words[2,CURRENT-1]} \" in\n",
        "esac\n",
        print_zsh_command,
        print_zsh_words,
    };
    print_script(manual, &zsh);
}

static const char *fish_text(const struct manual *manual, struct str text)
{
    return escaped(manual->arena, text, (const char *const[]){ "'", "\\'", "\\", "\\\\", NULL });
}

static void print_fish_words(const struct manual *manual, struct str family, word_vec words)
{
    for (size_t i = 0; i < words.count; i++)
        printf("complete -c tsuyu -n '__tsuyu_after \"%.*s \"' -a %.*s -d '%s'\n", STR_ARG(family),
               STR_ARG(words.items[i].text), fish_text(manual, words.items[i].summary));
}

static const char *fish_offer(const struct manual *manual, const char *value)
{
    if (kind_of(value) == VALUE_CHOICE)
        return arena_printf(manual->arena, "-f -a '%s'", choices_of(manual, value)).ptr;
    if (kind_of(value) == VALUE_FOLDER)
        return "-f -a '(__fish_complete_directories)'";
    return kind_of(value) == VALUE_FILE ? "-F" : "-f";
}

static void print_fish_command(const struct manual *manual, const struct entry *entry)
{
    struct str start = arena_printf(manual->arena, "complete -c tsuyu -n '__tsuyu_after \"%s *\"'",
                                    entry->command->name);
    printf("%s %s\n", start.ptr, fish_offer(manual, entry->command->arguments));
    for (size_t i = 0; i < entry->options.count; i++) {
        const struct command_option *option = &entry->options.items[i];
        printf("%s -l %s", start.ptr, option->name);
        if (option->letter)
            printf(" -s %c", option->letter);
        if (option->value)
            printf(" -r %s", fish_offer(manual, option->value));
        printf(" -d '%s'\n", fish_text(manual, str_from(option->help)));
    }
}

void print_fish_completion(const struct manual *manual)
{
    static const struct shell fish = {
        "# fish completion for tsuyu\n"
        "function __tsuyu_after\n"
        "    set -l words (commandline -opc)\n"
        "    string match -q -- $argv[1] \"$words[2..-1] \"\n"
        "end\n"
        "complete -c tsuyu -f\n",
        "",
        print_fish_command,
        print_fish_words,
    };
    print_script(manual, &fish);
}
