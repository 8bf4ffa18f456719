/* world.h: what programs run in: a tree of objects, behaviours, players and a clock.
 *
 * It is one client's view, without physics or rendering. Everything in it lives as long as the
 * machine's arena; what is destroyed is only marked so.
 */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "vm/runner.h"

enum {
    ENTITY_LIMIT = 200000,
    NODE_DEPTH_LIMIT = 256,
    FRAME_US = 20000, /* Unity's fixed step, so each frame has one _fixedUpdate */
    US_PER_S = 1000000,
};

#define FRAME_SECONDS 0.02F

/* What the world knows of a foreign object. */
struct entity {
    struct value self;
    int32_t id;
    struct node *node;           /* of a GameObject or a component; else NULL */
    struct behaviour *behaviour; /* of an UdonBehaviour that has a program */
    struct player *player;
    bool is_enabled;
    bool is_destroyed; /* or, for a player, has left */
};

struct pose {
    struct vector3 position;
    struct vector4 rotation;
    struct vector3 scale;
};

enum sync_method {
    SYNC_METHOD_MANUAL,
    SYNC_METHOD_CONTINUOUS,
    SYNC_METHOD_NONE,
    SYNC_METHOD_COUNT
};

extern const char *const sync_method_names[SYNC_METHOD_COUNT];

/* A GameObject with its place in the tree. */
struct node {
    struct str name;
    struct entity *game_object;
    VEC(struct entity *) components; /* the first is the Transform */
    struct node *parent;             /* the world's `root` for one at the top */
    VEC(struct node *) children;
    uint32_t index; /* among those of its parent */
    struct pose local;
    struct pose unchanged; /* its pose in the world when hasChanged was last cleared */
    bool is_unchanged;     /* whether it ever was */
    bool is_active_self, is_active;
    enum sync_method sync; /* of its behaviours */
    struct player *owner;  /* NULL for the master */
};

enum phase {
    PHASE_UPDATE,
    PHASE_LATE_UPDATE,
    PHASE_POST_LATE_UPDATE,
    PHASE_FIXED_UPDATE,
    PHASE_COUNT,
    PHASE_END_OF_FRAME, /* it has no event; objects are destroyed then */
};

struct behaviour {
    struct entity *entity;
    struct runner runner;
    const struct entry_point *frame_events[PHASE_COUNT];
    struct value *first_values; /* of assembly text, for copies of it */
    bool has_started, has_halted;
    bool is_awake; /* enabled, on an active object */
    bool wants_serialization;
};

struct player {
    struct entity *entity;
    struct str name;
    int32_t id;
    struct value data, data_states; /* tables by key: PlayerData, and what changed in this frame */
    struct value last_infos;        /* kept while each behaviour gets it in _onPlayerDataUpdated */
};

struct halt_report {
    const struct behaviour *behaviour;
    uint32_t instruction;
    struct str message;
};

/* An event, or without a behaviour the destruction of an entity. */
struct delayed {
    struct behaviour *behaviour;
    const struct entry_point *event;
    struct entity *doomed;
    enum phase phase;
    bool counts_frames;
    int64_t due; /* a frame, or microseconds */
    uint64_t order;
};

typedef VEC(struct delayed) delayed_vec;

struct world {
    struct machine *m;
    struct programs *programs;
    struct plugins *plugins;
    /* A scenario's last word on each extern, or NULL. */
    void (*rebind)(struct world *world, struct callee *callee, bool is_mocked);
    bool is_watched;    /* any variable may be looked at, at any time */
    struct map callees; /* for each program, by its address */

    struct node root;
    int32_t entity_count;
    VEC(struct behaviour *) behaviours; /* in the order of their turns, as of the frame's start */
    VEC(struct halt_report) halts;
    struct value statics;   /* a table of static properties */
    struct map names_by_id; /* of shader properties and animator parameters */

    VEC(struct player *) players; /* those present, the master first */
    struct player *local_player, *calling_player;
    int32_t last_player_id;

    int64_t frame, time_us;
    enum phase phase;
    delayed_vec delayed, due;
    uint64_t delayed_count;
    int64_t start_ticks; /* the date at time 0; or 0 if nobody said */
    uint32_t random_state[4];
};

/* `plugins` have been loaded. The world has no objects and no players. */
void world_open(struct world *world, struct machine *m, struct programs *programs,
                struct plugins *plugins);
void world_close(struct world *world);

/* Gives a built-in callee to a mock, a plugin or a stub that wants it. */
void world_bind(struct world *world, struct callee *callee);

void world_seed(struct world *world, uint32_t seed); /* UnityEngine.Random */
uint32_t world_random(struct world *world);

/* "door.uasm:7:3: error: Division by zero [halted]", and the instruction on a line of its own. */
struct str halt_text(struct arena *arena, const struct halt_report *report);

#endif
