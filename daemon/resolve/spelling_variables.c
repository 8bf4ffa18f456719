/* spelling_variables.c: `this`, and what people's usual names for variables stand for. */
#include "resolve/spelling_variables.h"

#include "catalog/events.h"
#include "resolve/answer.h"
#include "resolve/csharp/bind.h"
#include "resolve/spelling_names.h"

#include <ctype.h>

type_id spell_this(const struct speller *s)
{
    return s->rules == RULES_SOBAKASU ? NO_ID
                                      : type_by_runtime_name(s->r, STR(UDON_SHARP_BEHAVIOUR));
}

bool is_member_of_this(const struct speller *s, struct str name)
{
    type_id self = spell_this(s);
    return self != NO_ID && cs_has_member(s->r, self, name);
}

/* Component still has `rigidbody` and `camera`, which nobody means any more. */
static bool is_live_member_of_this(const struct speller *s, struct str name)
{
    type_id self = spell_this(s);
    cs_member_vec members = self == NO_ID ? (cs_member_vec){ 0 } : cs_lookup(s->r, self, name);
    return members.count && member_get(s->r, members.items[0].id)->result !=
                                type_by_runtime_name(s->r, STR("UnityEngine.Component"));
}

bool is_variable_name(const struct speller *s, struct str name)
{
    if (s->rules != RULES_UDONSHARP || !name.len || ascii_is_upper(name.ptr[0]) ||
        ascii_is_digit(name.ptr[0]))
        return false;
    for (size_t i = 0; i < name.len; i++)
        if (!is_name_byte(name.ptr[i]))
            return false;
    return !is_live_member_of_this(s, name);
}

static type_id usual_meaning(const struct speller *s, struct str word)
{
    static const struct {
        const char *word, *type;
    } meanings[] = {
        { "player", "VRCPlayerApi" }, { "owner", "VRCPlayerApi" },
        { "prefab", "GameObject" },   { "go", "GameObject" },
        { "obj", "GameObject" },      { "object", "GameObject" },
        { "rb", "Rigidbody" },        { "anim", "Animator" },
        { "audio", "AudioSource" },   { "cam", "Camera" },
        { "hit", "RaycastHit" },      { "other", "Collider" },
        { "mat", "Material" },        { "pickup", "VRCPickup" },
        { "station", "VRCStation" },  { "particles", "ParticleSystem" },
        { "agent", "NavMeshAgent" },
    };
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (str_eq_ignoring_case(word, str_from(meanings[i].word)))
            return spell_short_name(s, str_from(meanings[i].type));
    return NO_ID;
}

/* An argument called `text` or `time` is seldom of that type, so only a receiver is taken so. */
static type_id guess(const struct speller *s, struct str name, enum type_role role)
{
    for (size_t at = 0; at < name.len; at++) {
        if (at && !ascii_is_upper(name.ptr[at]) && name.ptr[at - 1] != '_')
            continue;
        struct str word = str_skip(name, at);
        type_id type = usual_meaning(s, word);
        if (type == NO_ID && role == AS_RECEIVER && word.ptr[0] != '_')
            type = spell_short_name(s, arena_printf(s->r->arena, "%c%.*s",
                                                    toupper((unsigned char)word.ptr[0]),
                                                    STR_ARG(str_skip(word, 1))));
        if (type != NO_ID)
            return type;
    }
    return NO_ID;
}

struct argument spell_variable(struct speller *s, struct str name, enum type_role role)
{
    type_id type = guess(s, name, role);
    if (type != NO_ID) {
        answer_diagnose(s->r, s->answer, SEVERITY_HINT, "guessed-type",
                        "the type of '%.*s' is taken to be %s", STR_ARG(name),
                        cs_type_name(s->r, type));
        return (struct argument){ type };
    }
    answer_diagnose(s->r, s->answer, role == AS_VALUE ? SEVERITY_HINT : SEVERITY_ERROR,
                    UNKNOWN_VARIABLE,
                    "the type of '%.*s' is not known; write the type in its place", STR_ARG(name));
    return (struct argument){ type_special(s->r, KIND_ERROR), .value.form = VALUE_UNTYPED };
}
