/* language.h: what a language offers to editors, to `check` and to `diff --impact`.
 *
 * Nothing here knows LSP. A span is bytes of one text, and a location names its file. Each
 * operation starts from the analysed text and does only the work that its answer needs. What is
 * worth keeping between operations, such as a library's or a whole project's declarations, goes
 * into the language's cache. A project has one cache for each language, and one thread uses it at a
 * time. A language has no other mutable state.
 */
#ifndef LANG_LANGUAGE_H
#define LANG_LANGUAGE_H

#include "base/diagnostic.h"
#include "base/vec.h"
#include "catalog/image.h"

struct policy;
struct files;       /* files.h */
struct completions; /* completions.h */

enum { SOURCE_SIZE_LIMIT = 64 << 20, TRIGGER_LIMIT = 4 };

/* Bytes from `start` up to `end`. */
struct span {
    uint32_t start, end;
};

typedef VEC(struct span) span_vec;

#define WHOLE_TEXT ((struct span){ 0, UINT32_MAX })

/* The end counts: a cursor just after a name is on it. */
static inline bool span_touches(struct span span, uint32_t offset)
{
    return span.start <= offset && offset <= span.end;
}

static inline bool spans_touch(struct span a, struct span b)
{
    return a.start <= b.end && b.start <= a.end;
}

static inline int span_compare(struct span a, struct span b)
{
    return a.start != b.start ? COMPARE(a.start, b.start) : COMPARE(a.end, b.end);
}

static inline struct str span_text(struct str text, struct span span)
{
    return str_slice(text, span.start, span.end);
}

/* The text is valid UTF-8 without a byte order mark, and a NUL follows it. It may hold NULs and any
 * kind of line end. The path is absolute, or a bare name for a buffer that has no file. */
struct source {
    const char *path;
    struct str text;
};

struct location {
    struct source source; /* the analysed one, or another file with the text that was read */
    struct span span;
};

typedef VEC(struct location) location_vec;

/* What a project gives its files. It outlives any cache made from it. Paths are absolute. */
struct environment {
    const struct image *image;     /* never NULL; if it is partial, a miss is no diagnostic */
    const struct policy *policy;   /* or NULL */
    const char *library;           /* the absolute StandardLibrary~ folder, or NULL */
    const char *root;              /* tsuyu.json's folder, else the Unity project's; or NULL */
    const char *unity_root;        /* the folder that holds Assets and Packages, or NULL */
    struct str sdk_version;        /* the installed SDK's, else the catalog's; may be empty */
    str_vec disabled_codes;        /* the host drops these; a language need not look */
    struct files *files;           /* every other file is read through this; may be NULL */
    const struct project *project; /* for codebase_use alone; or NULL */
    struct project_supplement *supplement; /* codebase_use opens it */
};

/* The image with all that the SDK tells beyond the catalog. It is loaded on first use. */
const struct image *environment_supplement(const struct environment *environment);

/* That, if it can have documentation; else the plain image, since it is as large again. */
const struct image *environment_documented(const struct environment *environment);

/* One operation on one text. Answers live in `arena`, or borrow from the text, cache or image. */
struct analysis {
    struct arena *arena;
    const struct environment *environment;
    void *cache;          /* from the language's cache_open */
    struct source source; /* the truth about its path, whatever the disk or the cache has */
    bool wants_hints;     /* else diagnostics of SEVERITY_HINT are dropped, and need no work */
};

/* ---- Diagnostics ---- */

/* A row of a language's diagnostics.def: CODE(NAME, "name", SEVERITY_ERROR, "Summary."). */
struct code {
    const char *name; /* "SBK2085", or one of ours such as "unknown-label" */
    enum severity severity;
    const char *summary; /* one sentence of Markdown, for the manual */
};

/* With `#define CODE CODE_ROW`, a diagnostics.def is the initializer of its table. */
#define CODE_ROW(id, name, severity, summary) { name, severity, summary },

struct edit {
    struct span span;
    struct str text;
};

typedef VEC(struct edit) edit_vec;

struct fix {
    struct str title; /* "Change to 'position'" */
    edit_vec edits;   /* of the analysed text; "\n" becomes that text's line end */
    bool is_safe;     /* it is surely what was meant, so `check --fix` applies it unasked */
};

/* Another place that explains a diagnostic, such as the call that reaches it. */
struct note {
    struct location location;
    struct str message;
};

/* Finding near misses is costly, so only this many problems of one text get them. */
enum { SUGGESTION_LIMIT = 50 };

struct diagnostic {
    struct span span;
    enum severity severity;
    const char *code;      /* its name */
    struct str message;    /* plain text on one line */
    VEC(struct fix) fixes; /* best first */
    VEC(struct note) notes;
};

typedef VEC(struct diagnostic) diagnostic_vec;

/* Each pointer is valid until the next one is added. */
struct diagnostic *diagnostic_report(struct arena *arena, diagnostic_vec *list, struct span span,
                                     const struct code *code, const char *format, ...)
    PRINTF_LIKE(5, 6);
struct diagnostic *diagnostic_vreport(struct arena *arena, diagnostic_vec *list, struct span span,
                                      const struct code *code, const char *format, va_list args)
    PRINTF_LIKE(5, 0);

/* The same for a code that a resolver gave. */
struct diagnostic *diagnostic_add(struct arena *arena, diagnostic_vec *list, struct span span,
                                  enum severity severity, const char *code, const char *format, ...)
    PRINTF_LIKE(6, 7);

/* Adds a fix with one edit. The caller may push more edits, and mark it safe. */
struct fix *diagnostic_fix(struct arena *arena, struct diagnostic *diagnostic, struct str title,
                           struct span span, struct str text);

/* The same with the title "Change to '<text>'". */
struct fix *diagnostic_suggest(struct arena *arena, struct diagnostic *diagnostic, struct span span,
                               struct str text);

/* ---- Names ---- */

/* What a name stands for, in completions, outlines and colouring alike. */
enum symbol_kind {
    SYMBOL_MODULE,
    SYMBOL_CLASS,
    SYMBOL_STRUCT,
    SYMBOL_ENUM,
    SYMBOL_VARIANT,
    SYMBOL_TYPE_PARAMETER,
    SYMBOL_FUNCTION,
    SYMBOL_METHOD,
    SYMBOL_CONSTRUCTOR,
    SYMBOL_OPERATOR,
    SYMBOL_EVENT,
    SYMBOL_PROPERTY,
    SYMBOL_FIELD,
    SYMBOL_VARIABLE,
    SYMBOL_PARAMETER,
    SYMBOL_CONSTANT,
    SYMBOL_LABEL,
    SYMBOL_KEYWORD,
    SYMBOL_KIND_COUNT,
};

/* What a name stands for. Two mentions mean one thing if all of this is equal. Overloads share
 * their name, so they count as one. */
struct referent {
    const char *path; /* of its declaration, not in the arena; NULL if no source declares it */
    uint32_t offset;  /* where that declaration's name starts */
    struct str key;   /* without a path: its full name, such as an extern's signature */
};

enum mention_flag {
    MENTION_DECLARES = 1 << 0,
    MENTION_WRITES = 1 << 1,
    MENTION_CALLS = 1 << 2,
    MENTION_IS_LOCAL = 1 << 3, /* no other file can name its referent */
    MENTION_IS_LOST = 1 << 4,  /* it did not parse or bind, so it may mean anything */
};

/* A second name that an import gives: `use tools::ring as chime`. */
struct alias {
    struct str name;
    struct str original;  /* the name that it stands for, which may be an alias again */
    bool is_public;       /* other files can use it */
    struct referent self; /* in a mention: where it is declared */
};

typedef VEC(struct alias) alias_vec;

/* A name in a text. One that imports several things is a mention of each. References, rename and
 * the call hierarchy are all made from these. */
struct mention {
    struct span span; /* as it is written, which is what a rename replaces */
    struct str name;  /* without quotes */
    struct referent referent;
    const struct alias *alias; /* that it is written by, with the referent's name as original */
    uint32_t declared_at; /* the referent's offset, or that of the very overload that is meant */
    enum symbol_kind kind;
    unsigned flags; /* enum mention_flag */
};

typedef VEC(struct mention) mention_vec;

/* An outline lists a parent before its children, whose `span` lies within the parent's. */
struct outline_item {
    struct str name, detail;
    enum symbol_kind kind;
    struct span span, name_span;
    uint32_t depth; /* 0 at the top */
};

typedef VEC(struct outline_item) outline_vec;

/* ---- Help while reading and typing ---- */

struct hover {
    struct span span;
    struct str markdown; /* empty if there is nothing to say */
};

struct signature {
    struct str label;
    struct str markdown;
    span_vec parameters; /* within `label` */
};

struct signature_help {
    VEC(struct signature) signatures;
    size_t active_signature, active_parameter;
};

enum hint_kind { HINT_TYPE, HINT_PARAMETER };

struct hint {
    uint32_t offset;
    enum hint_kind kind;
    struct str label; /* as it is to be shown: ": f32", "value:" */
    bool space_before, space_after;
};

typedef VEC(struct hint) hint_vec;

enum highlight_flag {
    HIGHLIGHT_DECLARATION = 1 << 0,
    HIGHLIGHT_READONLY = 1 << 1,
    HIGHLIGHT_STATIC = 1 << 2,
    HIGHLIGHT_LIBRARY = 1 << 3, /* from the standard library or the catalog */
};

/* A name to colour by its meaning. It lies on one line. */
struct highlight {
    struct span span;
    enum symbol_kind kind;
    unsigned flags; /* enum highlight_flag */
};

typedef VEC(struct highlight) highlight_vec;

enum fold_kind {
    FOLD_BLOCK, /* its last line, the closing bracket's, stays in view */
    FOLD_REGION,
    FOLD_COMMENT,
    FOLD_IMPORTS,
};

struct fold {
    struct span span; /* one that lies on a single line is dropped */
    enum fold_kind kind;
};

typedef VEC(struct fold) fold_vec;

/* ---- Impact of a catalog change ---- */

/* A place that reaches Udon, directly or through a library wrapper. */
struct extern_use {
    struct span span;
    struct str signature; /* an extern's, or "Type.Name = 3" for a constant; empty if unresolved */
    struct str wrapper;   /* the library function that it goes through, or empty */
};

typedef VEC(struct extern_use) extern_use_vec;

/* ---- The language ---- */

enum cache_state {
    CACHE_UNAFFECTED, /* what is said about other files stands */
    CACHE_UPDATED,    /* it took the changes in; other files may have other diagnostics now */
    CACHE_STALE,      /* the host closes it, and opens another when one is needed */
};

/* Every `out` starts zeroed and may be filled in any order unless it says otherwise. An offset is
 * on a character boundary, at most the text's length. A `range` lets the language skip work; items
 * outside it are dropped. Any operation but `diagnose` may be NULL. */
struct language {
    const char *id;      /* "sobakasu" */
    const char *suffix;  /* ".sobakasu" */
    const char *title;   /* "Udon assembly" */
    const char *comment; /* what starts one that runs to the line's end */
    bool needs_library;
    bool takes_any_bytes; /* its compiler reads other encodings too, so a text may not be UTF-8 */
    const struct code *codes;
    size_t code_count;
    const char *triggers[TRIGGER_LIMIT]; /* typing one of these opens the completion list: "::" */

    /* Opening should read nothing yet. A cache reads through the environment's `files`, and lists
     * folders with itself as the context. Before an operation it is told which followed paths have
     * changed, appeared or gone; some may be another language's. */
    void *(*cache_open)(const struct environment *environment);
    enum cache_state (*cache_update)(void *cache, str_vec paths);
    void (*cache_close)(void *cache);

    /* Whether the language's compiler sees this file at all. If not, it gets no diagnostic, no
     * advice and no help, and is not counted. NULL says yes. */
    bool (*is_compiled)(const struct analysis *a);

    void (*diagnose)(const struct analysis *a, diagnostic_vec *out);

    /* Whether `appeared`, one of the diagnostics `after` a fix, was there before, hidden by the
     * one that was `fixed`. With NULL, fixes are offered without a trial. */
    bool (*was_hidden)(const struct diagnostic *fixed, const struct fix *fix,
                       const struct diagnostic *appeared, diagnostic_vec after);

    void (*complete)(const struct analysis *a, uint32_t offset, struct completions *out);
    void (*hover)(const struct analysis *a, uint32_t offset, struct hover *out);
    void (*signature_help)(const struct analysis *a, uint32_t offset, struct signature_help *out);
    void (*definition)(const struct analysis *a, uint32_t offset, location_vec *out);
    void (*type_definition)(const struct analysis *a, uint32_t offset, location_vec *out);

    /* Every name in the text. If `name` is not empty, others may be left out. */
    void (*mentions)(const struct analysis *a, struct span range, struct str name,
                     mention_vec *out);

    /* Syntax alone, for a search to know which texts matter: the aliases that this one declares,
     * and whether it imports names without spelling them. */
    void (*aliases)(const struct analysis *a, alias_vec *out);
    bool (*has_wildcard)(struct str text);

    /* Why the mentioned thing, or its alias, cannot be given the name that is `written`, as seen
     * from this text; or empty, and *name is the part of `written` that a mention would have. An
     * empty `written` asks whether any name would do. The host finds clashes with names that are
     * mentioned. */
    struct str (*judge_name)(const struct analysis *a, const struct mention *mention,
                             struct str written, struct str *name);

    /* Syntax alone: workspace symbols are the outlines of every file, the library's too. */
    void (*outline)(const struct analysis *a, outline_vec *out);
    void (*folds)(const struct analysis *a, fold_vec *out);

    void (*hints)(const struct analysis *a, struct span range, hint_vec *out);
    void (*highlights)(const struct analysis *a, struct span range, highlight_vec *out);
    void (*extern_uses)(const struct analysis *a, extern_use_vec *out);

    /* Edits of white space alone, in order. If the text has a syntax error, it returns the first
     * and makes none. It is syntax alone, so there may be no environment and no cache. */
    const struct diagnostic *(*format)(const struct analysis *a, edit_vec *out);
};

enum { LANGUAGE_COUNT = 3 };

extern const struct language sobakasu_language, uasm_language, udonsharp_language;
extern const struct language *const languages[LANGUAGE_COUNT];

size_t language_index(const struct language *language); /* in `languages` */

/* Each gives NULL if no language fits. */
const struct language *language_by_path(struct str path);
const struct language *language_by_id(struct str id);

#endif
