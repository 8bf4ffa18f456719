/* sobakasu_programs.c: the grammar as a table, and a walk through it.
 *
 * In a production, spaces part the words and `$rule` stands for a rule. After it, `?` means at most
 * one, `*` any number, `,` a list, and `;` a list that may be empty or end in a comma.
 * A rule's first production in each grammar is its shortest way out.
 */
#include "tests/support/sobakasu_programs.h"

#include "tests/support/harness.h"

enum { DEPTH_LIMIT = 14, TYPE_DEPTH_LIMIT = 2, SIZE_LIMIT = 1500, REPEAT_LIMIT = 3 };

enum {
    TODAY = GRAMMAR_TODAY,
    EARLIER = GRAMMAR_EARLIER,
    BOTH = TODAY | EARLIER,
    ANY_WORD = 4,     /* the text lists words, of which one is written */
    OUTSIDE_HEAD = 8, /* not anywhere in the head of `if`, `while` or `match` */
};

/* clang-format off */
static const struct production {
    const char *rule;
    unsigned flags;
    const char *text;
} productions[] = {
    { "file", BOTH, "$declaration $declaration* $function" },
    { "declaration", BOTH, "$public? const $name $annotation? = $expression ;" },
    { "declaration", BOTH, "$public? use $tree ;" },
    { "declaration", BOTH, "$public? $module $name ;" },
    { "declaration", BOTH, "$function" },
    { "declaration", BOTH, "$language? $public? $type_declaration" },
    { "declaration", BOTH, "$language? $public? $type_declaration" },
    { "declaration", TODAY, "state { $state_member* }" },
    { "declaration", TODAY, "behavior { $behavior_member* }" },
    { "declaration", EARLIER, "$public? $sync? $state $name $annotation? = $expression ;" },
    { "declaration", EARLIER, "$public? $sync? state $name $annotation ;" },
    { "declaration", EARLIER, "$handler" },

    { "public", TODAY, "public" }, { "public", EARLIER, "pub" },
    { "module", TODAY, "module" }, { "module", EARLIER, "mod" },
    { "mutable", TODAY, "mutable" }, { "mutable", EARLIER, "mut" },
    { "language", TODAY, "language item $string" }, { "language", EARLIER, "lang $string" },
    { "implementation", TODAY, "implementation" }, { "implementation", EARLIER, "impl" },
    { "fn", TODAY, "function" }, { "fn", EARLIER, "fn" },
    { "state", EARLIER, "state" }, { "state", EARLIER, "let mut?" },
    { "colons", TODAY, "::" }, { "colons", EARLIER, "." },

    { "tree", BOTH, "$path $alias?" },
    { "tree", BOTH, "$path $colons *" },
    { "tree", BOTH, "$path $colons { $subtree, ,? }" },
    { "subtree", BOTH, "self $alias?" }, { "subtree", BOTH, "*" }, { "subtree", BOTH, "$tree" },
    { "alias", BOTH, "as $name" },
    { "path", BOTH, "$name" }, { "path", BOTH, "$name" }, { "path", BOTH, "$name $colons $path" },

    { "type_declaration", BOTH, "struct $name $generics? $bound? { $field; }" },
    { "type_declaration", BOTH, "enum $name $generics? $bound? { $variant; }" },
    { "type_declaration", BOTH, "$implementation $generics? $type $bound? { $method* }" },
    { "type_declaration", TODAY, "type $name $bound ;" },
    { "bound", BOTH, "= extern $clr_name" },
    { "clr_name", BOTH, "$name" }, { "clr_name", BOTH, "$name . $clr_name" },
    { "clr_name", BOTH, "$name + $clr_name" },
    { "field", BOTH, "$name $annotation $bound_member?" },
    { "variant", BOTH, "$name $payload? $bound_member?" },
    { "variant", BOTH, "Self $payload? $bound_member?" },
    { "payload", BOTH, "( $type; )" }, { "payload", BOTH, "{ $field; }" },
    { "bound_member", BOTH, "= extern $member" },
    { "member", BOTH, "$name" }, { "member", BOTH, "$name" },
    { "member", BOTH | ANY_WORD, "new Self 0 12" },
    { "generics", BOTH, "< $name; >" },
    { "annotation", BOTH, ": $type" },
    { "type", BOTH, "$path" }, { "type", BOTH, "$path $type_arguments" },
    { "type", BOTH, "Self $type_arguments?" },
    { "type", BOTH, "[ $type ]" }, { "type", BOTH, "( $type; )" },
    { "type_arguments", BOTH, "< $type, ,? >" },

    { "method", BOTH, "$function" }, { "method", EARLIER, "pub? static fn $signature $body" },
    { "function", BOTH, "$public? $fn $signature $body" },
    { "signature", BOTH, "$function_name $generics? $parameters? $result?" },
    { "result", BOTH, "-> $type" },
    { "function_name", BOTH, "$name ??" }, { "function_name", BOTH | ANY_WORD, "new Self" },
    { "function_name", BOTH, "$binary" }, { "function_name", BOTH, "@ $prefix" },
    { "parameters", BOTH, "( $parameter; )" },
    { "parameters", TODAY, "( $receiver ,? )" },
    { "parameters", TODAY, "( $receiver , $parameter; )" },
    { "receiver", TODAY, "state" }, { "receiver", TODAY, "mutable? self" },
    { "parameter", BOTH, "$variable $annotation" },
    { "body", BOTH, "$block" }, { "body", BOTH, "$block" },
    { "body", BOTH, "= maybe? extern $binding ;?" },
    { "binding", BOTH, "$atom $dotted*" },
    { "binding", BOTH, "$atom $operator $expression" },
    { "binding", BOTH, "$prefix $expression" },
    { "binding", BOTH, "$callee ( $abi_parameter; )" },
    { "binding", BOTH, "$callee ( $atom $postfix? , $expression, )" },
    { "callee", BOTH, "$variable $dotted* $call_types?" },
    { "callee", BOTH, "self $dotted" }, { "callee", BOTH, "new $type" },
    { "dotted", BOTH, ". $member" },
    { "abi_parameter", BOTH, "$passing? $type $name" },
    { "passing", BOTH, "ref" }, { "passing", BOTH, "maybe? out" },

    { "state_member", TODAY, "public? $sync? $name $annotation? = $expression ;" },
    { "state_member", TODAY, "public $sync? $name $annotation = field ;" },
    { "sync", BOTH, "sync" }, { "sync", BOTH, "sync ( $sync_mode )" },
    { "sync_mode", BOTH | ANY_WORD, "none linear smooth" },
    { "behavior_member", TODAY, "$function" }, { "behavior_member", TODAY, "$handler" },
    { "handler", BOTH, "on $name $parameters? $annotation? $statements" },
    { "handler", BOTH, "$public? receive $name $parameters? $statements" },

    { "block", BOTH, "{ $statement* $expression? }" },
    { "statements", BOTH, "{ $statement* }" },
    { "statement", BOTH, "$expression ;" }, { "statement", BOTH, "$expression ;" },
    { "statement", BOTH, "$worded" }, { "statement", BOTH, "$worded" },
    /* A bracket or an operator after it would go on with the same expression. */
    { "statement", BOTH, "$control $worded" },
    { "worded", BOTH, "let $mutable? $binder $annotation? $initializer? ;" },
    { "worded", BOTH, "$variable $assignment $expression ;" },
    { "worded", BOTH, "return $expression? ;" },
    { "worded", BOTH, "break $label $expression? ;" }, { "worded", BOTH, "break $atom? ;" },
    { "worded", BOTH, "continue $label? ;" }, { "worded", BOTH, "redo $label? ;" },
    { "worded", BOTH, "send $message to $expression ;" },
    { "worded", BOTH, "$statements" }, { "worded", BOTH, "$control ;" },
    { "message", TODAY, "$expression" }, { "message", EARLIER, "$name $arguments?" },
    { "initializer", BOTH, "= $expression" },
    { "binder", BOTH, "$name" }, { "binder", BOTH, "$name" }, { "binder", BOTH, "( $binder; )" },

    { "expression", BOTH, "$atom" }, { "expression", BOTH, "$unary" },
    { "expression", BOTH, "$unary $operator $expression" },
    { "expression", BOTH, "$lookalike $angle $expression" },
    { "lookalike", BOTH, "$path" }, { "lookalike", BOTH, "$path $dotted" },
    { "lookalike", BOTH, "( $lookalike; )" }, { "lookalike", BOTH, "[ $lookalike; ]" },
    { "angle", BOTH | ANY_WORD, "< < < > > >> << >= >>=" },
    { "operator", BOTH, "$binary" }, { "operator", BOTH, "$assignment" },
    { "binary", BOTH | ANY_WORD, "* / % + - << >> < <= > >= == != & ^ | && ||" },
    { "assignment", BOTH | ANY_WORD, "= += -= *= /= %= &= |= ^= <<= >>=" },
    { "prefix", BOTH | ANY_WORD, "+ - ! ~" },
    { "unary", BOTH, "$primary $postfix*" }, { "unary", BOTH, "$primary $postfix?" },
    { "unary", BOTH, "$lookalike" }, { "unary", BOTH, "$prefix $unary" },
    { "unary", BOTH, "extern $unary" },
    { "postfix", BOTH, "$dotted ??" }, { "postfix", BOTH, "$colons $member ??" },
    { "postfix", BOTH, "$arguments" }, { "postfix", BOTH, "[ $expression ]" },
    { "postfix", BOTH, "$type_arguments $colons $member" },
    { "postfix", BOTH, ". $name $call_types $arguments" },
    { "call_types", TODAY, "$type_arguments" }, { "call_types", EARLIER, "< $type >" },
    { "arguments", BOTH, "( )" }, { "arguments", BOTH, "( $expression, )" },
    { "primary", BOTH, "$atom" }, { "primary", BOTH, "$variable ??" },
    { "primary", BOTH, "( $expression; )" }, { "primary", BOTH, "[ $expression; ]" },
    { "primary", BOTH, "[ $expression ; $expression ]" },
    { "primary", BOTH, "$control" }, { "primary", BOTH, "$control" },
    { "primary", BOTH, "new $type $arguments" },
    { "primary", BOTH, "extern new $clr_name $arguments" },
    { "primary", BOTH, "$path $type_arguments $colons $member" },
    { "primary", BOTH, "$path $call_types $arguments" },
    { "primary", BOTH | OUTSIDE_HEAD, "$path $type_arguments? { $field_value; }" },
    { "primary", TODAY, "state . $name" }, { "primary", TODAY, "behavior :: $name ( state )" },
    { "field_value", BOTH, "$name : $expression" },
    { "atom", BOTH, "$variable" }, { "atom", BOTH, "$variable" }, { "atom", BOTH, "$constant" },
    { "atom", BOTH | ANY_WORD, "self Self t.0.1" },
    { "atom", BOTH | ANY_WORD, "1.5 0.0 1e9 1E-3 2.5e+1_0f64 7f32 1_0.2_5f64" },

    { "control", BOTH, "$labelled? loop $block" },
    { "control", BOTH, "$labelled? while $head $block" },
    { "control", BOTH, "$if" }, { "control", BOTH, "match $head { $arm; }" },
    { "labelled", BOTH, "$label :" },
    { "head", BOTH, "$expression" },
    { "if", BOTH, "if $head $block" }, { "if", BOTH, "if $head $block else $block" },
    { "if", BOTH, "if $head $block else $if" },
    { "arm", BOTH, "$pattern => $expression" }, { "arm", BOTH, "$pattern => $block" },
    { "pattern", BOTH, "_" }, { "pattern", BOTH, "$constant" },
    { "pattern", BOTH, "$path $colons $name $bindings?" },
    { "bindings", BOTH, "( $name; )" }, { "bindings", BOTH, "{ $name; }" },

    { "constant", BOTH | ANY_WORD, "0 42 1_000 2147483647 0xFF 0x7fu8 0o17 0b1_0i16 127i8 65535u16 "
                                   "4294967295u32 9223372036854775807i64 18446744073709551615u64" },
    { "constant", BOTH | ANY_WORD, "true false 'a' 'あ' '{' '}' '\"' '/' '`' '_' '\\'' '\\\\' '\\0' "
                                   "'\\a' '\\v' '\\n' '\\u00e9' '\\x9' '\\x1F60'" },
    { "constant", BOTH, "$string" },
    { "string", BOTH | ANY_WORD, "\"\" \"扉𠮷\" \"}\" \"{'`\" \"//\" \"/*\" \"\\\"\" \"\\\\\" "
                                 "\"\\n\\r\\t\"" },
    { "label", BOTH | ANY_WORD, "'a 'outer '_1 '外" },
    { "variable", BOTH, "$name" }, { "variable", BOTH, "$name" }, { "variable", BOTH, "$name" },
    { "variable", BOTH, "type" },
    { "name", BOTH | ANY_WORD, "a b n T Box i32 string" },
    { "name", BOTH | ANY_WORD, "x _ _1 e5 扉 ドアー é maybe none smooth all owner iffy selfish" },
    { "name", TODAY | ANY_WORD, "fn impl mut pub mod lang `if` `a-b` `{` `\"//` 𠮷 ℮ a·" },
    { "name", EARLIER | ANY_WORD, "function implementation mutable public module language item "
                                  "type field behavior" },
};

/* What may stand between two tokens. The first two keep to one line. */
static const char *const gaps[] = {
    "", " ", "\n", "\n", "\r\n", "\n    ", "\n\n\t", "\u3000", " /**/", " /* } \" /* ' */\n */ ",
    " // } \" /* '\n", " //// on\r\n  ",
};
/* clang-format on */

static bool is_used[COUNT_OF(productions)];

struct walk {
    struct buf out;
    uint64_t random;
    enum grammar grammar;
    uint32_t gap_count;
    unsigned depth, type_depth, head_depth;
};

static bool is_wordy(char c)
{
    return ascii_starts_name(c) || ascii_is_digit(c) || (c & 0x80) || c == '\'';
}

/* Whether the two would be read as part of one token, were there no gap between them. */
static bool would_merge(char last, char first)
{
    if (first == '>' && last == '>')
        return false; /* only type arguments end so, and the parser splits them */
    return (is_wordy(last) && is_wordy(first)) || (ascii_is_digit(last) && first == '.') ||
           (strchr("+-*/%<>=!&|^:?", last) && strchr("*/<>=&|:", first)) ||
           (last == '?' && is_wordy(first));
}

static void write_token(struct walk *w, struct str token)
{
    const char *gap = gaps[random_below(&w->random, w->gap_count)];
    struct str before = buf_str(&w->out);
    if (!*gap && before.len && would_merge(before.ptr[before.len - 1], token.ptr[0]))
        gap = " ";
    buf_puts(&w->out, gap);
    buf_append(&w->out, token);
}

static bool is_spent(const struct walk *w)
{
    return w->depth > DEPTH_LIMIT || w->type_depth > TYPE_DEPTH_LIMIT || w->out.len > SIZE_LIMIT;
}

static size_t choose_production(struct walk *w, struct str rule)
{
    size_t chosen = 0;
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(productions); i++) {
        unsigned flags = productions[i].flags;
        if (productions[i].rule[0] != rule.ptr[0] || !str_is(rule, productions[i].rule) ||
            !(flags & w->grammar) || (w->head_depth && (flags & OUTSIDE_HEAD)))
            continue;
        if (count && is_spent(w) && !(flags & ANY_WORD))
            continue;
        if (random_below(&w->random, ++count) == 0)
            chosen = i;
    }
    if (!count)
        die("no production for %.*s", STR_ARG(rule));
    return chosen;
}

static void write_word(struct walk *w, struct str word);

static void write_rule(struct walk *w, struct str rule)
{
    size_t index = choose_production(w, rule);
    is_used[index] = true;
    struct walk outer = *w;
    w->depth++;
    w->type_depth += str_is(rule, "type");
    w->head_depth += str_is(rule, "head");

    bool is_choice = productions[index].flags & ANY_WORD;
    struct str rest = str_from(productions[index].text), word, chosen = rest;
    for (uint32_t count = 1; rest.len; count++) {
        str_cut(rest, STR(" "), &word, &rest);
        if (!is_choice)
            write_word(w, word);
        else if (random_below(&w->random, count) == 0)
            chosen = word;
    }
    if (is_choice)
        write_token(w, chosen);
    w->depth = outer.depth;
    w->type_depth = outer.type_depth;
    w->head_depth = outer.head_depth;
}

static void write_word(struct walk *w, struct str word)
{
    bool is_rule = str_strip_prefix(&word, STR("$"));
    char mark = word.ptr[word.len - 1];
    bool is_marked = word.len > 1 && strchr(is_rule ? "?*,;" : "?", mark);
    bool is_list = is_marked && (mark == ',' || mark == ';');
    uint32_t count = 1;
    if (is_marked) {
        word.len--;
        count = is_spent(w) ? 0 : random_below(&w->random, mark == '?' ? 2 : REPEAT_LIMIT + 1);
        count = MAX(count, (uint32_t)(mark == ','));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_rule)
            write_rule(w, word);
        else
            write_token(w, word);
        if (is_list && (i + 1 < count || (mark == ';' && random_below(&w->random, 2))))
            write_token(w, STR(","));
    }
}

struct str sobakasu_program(struct arena *arena, enum grammar grammar, uint64_t seed)
{
    struct walk w = { { .arena = arena }, seed, grammar, seed % 3 ? COUNT_OF(gaps) : 2 };
    write_rule(&w, STR("file"));
    return buf_str(&w.out);
}

const char *sobakasu_unused_production(void)
{
    for (size_t i = 0; i < COUNT_OF(productions); i++)
        if (!is_used[i])
            return productions[i].text;
    return NULL;
}
