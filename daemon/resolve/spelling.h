/* spelling.h: types and whole queries as people and clients write them.
 *
 * Text that is malformed is an error. A name that is merely unknown is a diagnostic, and reads as
 * the error type.
 */
#ifndef RESOLVE_SPELLING_H
#define RESOLVE_SPELLING_H

#include "resolve/query.h"

enum {
    SPELLING_BYTES_LIMIT = 4096,
    ARGUMENT_COUNT_LIMIT = 1024, /* a params array can take many */
};

struct speller {
    struct resolver *r;
    enum rule_set rules;
    bool takes_short_names; /* Vector3 for UnityEngine.Vector3 */
    struct map scope;       /* the caller's own names, to their type_id in `number` */
    bool has_used_scope;
    bool is_quiet;               /* an unknown name is not explained, which would take time */
    const struct policy *policy; /* for the inner uses of a query */
    struct str member;           /* what is asked of the type being read, for a replacement */
    struct resolution *answer;   /* takes the diagnostics */
    struct error *err;
};

/* What a type is to its query, which decides the code for an unknown name. */
enum type_role { AS_VALUE, AS_RECEIVER, AS_CONSTRUCTED };

/* i32, int, A.B+C, A::B::C, T[], [T], List<T>, (A, B), and null, ! (never) or ? (an error). */
enum status spell_type(struct speller *s, struct str text, enum type_role role, type_id *type);

/* Sets the query's receiver or first operand, a type or a literal, once it has its kind and member.
 */
enum status spell_subject(struct speller *s, struct str text, struct query *query);

/* A type or a literal, after its modifiers. */
enum status spell_argument(struct speller *s, struct str text, struct argument *argument);

/* Takes ref, in, out or maybe out from the text's start, and under the C# rule sets "name:". */
enum status spell_modifiers(struct speller *s, struct str *text, struct argument *argument);

/* Whether what follows the modifiers is `out var` or `out _`, which fits any `out` parameter. */
bool spells_untyped(const struct speller *s, struct str text, const struct argument *argument);

/* true, "text", 'c', 1, 0xFF, 2i64, 1e3, .5f, or C#'s `default`. The type is NO_ID if the text is
 * no literal. */
enum status spell_literal(struct speller *s, struct str text, struct argument *literal);

/* Mathf.Clamp(f32, 0, 1), Transform.position = Vector3, new Color(f32, f32, f32), Vector3 * f32.
 * The C# rule sets also take code: transform.Rotate(Vector3.up * 2);
 * Sets every field of *query but `policy`. Names are borrowed from the text. */
enum status spell_query(struct speller *s, struct str text, struct query *query);

/* The wrapper's parameters that an abi form implies: all but the out ones, by value. */
struct argument_list abi_inputs(struct arena *arena, const struct argument_list *abi);

static inline bool is_name_byte(char c)
{
    return ascii_continues_name(c) || c == '`' || (unsigned char)c >= 0x80;
}

#endif
