/* trial.h: one scenario while it runs.
 *
 * What gives false has ended it: as broken, with the cause in the machine's `fault`, unless it
 * called trial_fail.
 */
#ifndef SCENARIO_TRIAL_H
#define SCENARIO_TRIAL_H

#include "vm/scenario/scenario.h"

enum { RECORD_LIMIT = 100000 }; /* of log lines, and of calls, after one action */

enum step_kind {
    STEP_SET,
    STEP_SEND,
    STEP_WAIT,
    STEP_FRAMES,
    STEP_JOIN,
    STEP_LEAVE,
    STEP_EXPECT, /* this and the rest are expectations, and look at what the last action caused */
    STEP_LOGGED,
    STEP_CALLED,
    STEP_HALTED,
    STEP_KIND_COUNT,
};

enum step_kind step_kind_of(const json_t *step); /* STEP_KIND_COUNT if it is none */
const char *step_name(enum step_kind kind);

/* The externs that a name such as AudioSource.Play stands for. */
struct extern_name {
    struct str text;
    type_id type; /* NO_ID if the text is a signature */
    struct str member;
    const json_t *stub; /* or NULL if calls are only recorded */
};

struct recorded_call {
    const struct extern_name *name;
    const struct callee *callee;
    struct value *operands;
};

struct trial {
    struct stage stage;
    struct arena arena;
    const struct scenario_file *file;
    const json_t *scenario;
    struct scenario_result result; /* in the trial's arena until it ends */

    VEC(struct extern_name) extern_names;
    uint32_t unrecorded_depth; /* the event depth of the scenario's own calls, plus one */
    VEC(struct recorded_call) calls;
    size_t expected_halt_count;
};

static inline struct trial *trial_of(struct machine *m)
{
    return CONTAINER_OF(m, struct trial, stage.machine);
}

/* A key of the scenario, or else of its file. */
const json_t *trial_setting(const struct trial *t, const char *key);

/* The entries of such a key in both, to their JSON; the scenario's replace the file's. */
struct map trial_settings(struct trial *t, const char *key);

bool trial_fail(struct trial *t, struct str expected, struct str got, const char *format, ...)
    PRINTF_LIKE(4, 5);

#define trial_fail_plainly(t, ...) trial_fail(t, STR(""), STR(""), __VA_ARGS__)

/* setup.c: players, objects and first values. */
bool trial_set_up(struct trial *t);

/* steps.c */
bool trial_step(struct trial *t, const json_t *step);

/* calls.c: stubs and recording. Externs are watched from the start, before any program is added. */
bool trial_watch_externs(struct trial *t);
bool trial_expect_call(struct trial *t, const json_t *step);

/* names.c: Hall/Door, Hall/Door:AudioSource, or a player. A miss is null, and no fault. */
struct value scenario_object(struct machine *m, struct str name);
bool refuse_name(struct machine *m, struct str name);

/* The machine's find_named. */
bool scenario_named(struct machine *m, struct str name, type_id type, struct value *out);

/* A type with that member; or a component, if `member` is empty. NO_ID if there is none. */
type_id type_named(struct machine *m, struct str name, struct str member);

/* members.c: Hall/Door.isOpen, Lamp:Light.intensity, Aoi.GetWalkSpeed, RenderSettings.fog. */
bool scenario_get(struct machine *m, struct str path, struct value *out);
bool scenario_set(struct machine *m, struct str path, const json_t *json);

/* match.c: values as a scenario has them. */
bool value_matches(struct machine *m, const struct value *value, const json_t *expected);
struct str value_text(struct machine *m, const struct value *value);
struct str json_text_of(struct arena *arena, const json_t *json);

#endif
