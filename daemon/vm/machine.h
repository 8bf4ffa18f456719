/* machine.h: what the programs of one world share: types, objects, limits and the last fault. */
#ifndef VM_MACHINE_H
#define VM_MACHINE_H

#include "protocol/json.h"
#include "resolve/plan.h"
#include "vm/value.h"

enum {
    OBJECT_BYTES_LIMIT = 1 << 30, /* of all objects together */
    FIRST_COLLECTION_BYTES = 1 << 20,
    VALUE_NESTING_LIMIT = 32, /* arrays inside arrays, when they are read or shown */
    BYTES_PER_STEP = 64,      /* what making objects counts for against the step limit */
};

/* clang-format off */
#define KNOWN_TYPES(X) \
    /* Structs of parts. */ \
    X(VECTOR3, "UnityEngineVector3") X(VECTOR2, "UnityEngineVector2") \
    X(VECTOR4, "UnityEngineVector4") X(QUATERNION, "UnityEngineQuaternion") \
    X(COLOR, "UnityEngineColor") X(RECT, "UnityEngineRect") \
    X(VECTOR2_INT, "UnityEngineVector2Int") X(VECTOR3_INT, "UnityEngineVector3Int") \
    X(COLOR32, "UnityEngineColor32") X(LAYER_MASK, "UnityEngineLayerMask") \
    X(PLANE, "UnityEnginePlane") X(BOUNDS, "UnityEngineBounds") X(RAY, "UnityEngineRay") \
    X(MATRIX, "UnityEngineMatrix4x4") \
    /* Others that the machine holds in a form of its own. */ \
    X(DATE_TIME, "SystemDateTime") X(TIME_SPAN, "SystemTimeSpan") X(DECIMAL, "SystemDecimal") \
    X(TOKEN, "VRCSDK3DataDataToken") X(LIST, "VRCSDK3DataDataList") \
    X(DICTIONARY, "VRCSDK3DataDataDictionary") X(BUILDER, "SystemTextStringBuilder") \
    /* Foreign objects. */ \
    X(UNITY_OBJECT, "UnityEngineObject") X(GAME_OBJECT, "UnityEngineGameObject") \
    X(COMPONENT, "UnityEngineComponent") X(TRANSFORM, "UnityEngineTransform") \
    X(UDON_BEHAVIOUR, "VRCUdonUdonBehaviour") X(PLAYER, "VRCSDKBaseVRCPlayerApi") \
    X(URL, "VRCSDKBaseVRCUrl")

enum known_type {
#define X(name, token) KNOWN_##name,
    KNOWN_TYPES(X)
#undef X
    KNOWN_COUNT,
    KNOWN_PARTS_COUNT = KNOWN_DATE_TIME,
    KNOWN_NATIVE_COUNT = KNOWN_UNITY_OBJECT,
};
/* clang-format on */

struct slots {
    struct value *values;
    size_t count;
};

struct limits {
    uint64_t steps;   /* of one event, with those that it causes */
    uint64_t seconds; /* likewise; 0 for none */
};

struct machine {
    struct arena *arena;
    struct resolver *resolver;
    struct world *world;
    type_id known[KNOWN_COUNT]; /* NO_ID if the catalog lacks it, or a plugin has taken it over */
    VEC(type_id) taken_over;    /* no built-in extern can work on these */
    uint8_t *forms;             /* for each type of the image, once it has been asked for */

    struct object *objects;
    size_t object_bytes, collect_at_bytes;
    VEC(struct slots) roots;
    value_vec shared; /* objects that are kept to the end, and that a mock may name again */
    struct map names; /* of those in a heap file or a scenario, to their indices in `shared` */

    /* A scenario's meaning of a name, or NULL. It leaves *out null for a name that is not its. */
    bool (*find_named)(struct machine *m, struct str name, type_id type, struct value *out);

    struct buf text;    /* UTF-16 that is being put together */
    struct arena spare; /* for one extern call; an event that the call causes ends it */

    struct limits limits;
    int64_t steps_left;
    uint64_t deadline_ns;
    uint32_t event_depth, call_count;

    /* For Debug.Log; its owner sets them. A mock prints to `output` too. */
    void (*log)(void *context, FILE *stream, struct str line);
    void *log_context;
    FILE *output;

    struct error fault; /* why a program halted */
    bool is_stopped;    /* Udon would have gone on, in a way that is not known here */
};

void machine_open(struct machine *m, struct arena *arena, struct resolver *resolver);
void machine_close(struct machine *m);

/* Makes a type's values foreign objects, as a plugin needs. Before there are any values. */
void machine_give_up_type(struct machine *m, enum known_type known);

/* Both give false, for use after `return`. A halt is one behaviour's; a stop ends the world. */
#define halt(m, ...) error_set(&(m)->fault, false, __VA_ARGS__)
#define stop(m, ...) ((m)->is_stopped = true, halt(m, __VA_ARGS__))

enum form form_of(const struct machine *m, type_id type);
struct value default_value(const struct machine *m, type_id type);
bool type_is_a(const struct machine *m, type_id type, enum known_type known);
bool value_fits(struct machine *m, const struct value *value, type_id type);
const char *type_name(const struct machine *m, type_id type);       /* as Udon spells it */
const char *type_short_name(const struct machine *m, type_id type); /* without its namespace */

static inline bool is_array_type(const struct machine *m, type_id type)
{
    return type_get(m->resolver, type).kind == KIND_ARRAY;
}

static inline bool is_enum_type(const struct machine *m, type_id type)
{
    return type_shape(m->resolver, type) == SHAPE_ENUM;
}

static inline bool is_struct_type(const struct machine *m, type_id type)
{
    return type_shape(m->resolver, type) == SHAPE_VALUE;
}

static inline bool is_reference_type(const struct machine *m, type_id type)
{
    return type_shape(m->resolver, type) == SHAPE_REFERENCE;
}

static inline bool is_bulky_type(const struct machine *m, type_id type)
{
    return type == m->known[KNOWN_BOUNDS] || type == m->known[KNOWN_RAY] ||
           type == m->known[KNOWN_MATRIX];
}

/* The integer type whose values an enum has; any other type is its own. */
type_id underlying_type(const struct machine *m, type_id type);

/* ---- objects.c ---- */

/* The value's object if it has one of that kind; else NULL. */
struct object *object_of(const struct machine *m, const struct value *value, enum object_kind kind);

/* Those of a foreign object, until the next extern is called; NULL for a struct's default value. */
json_t *foreign_fields(struct machine *m, const struct value *value);

/* These halt when memory runs out. A new object is zeroed, and safe until the next collection. */
bool new_string(struct machine *m, size_t length, struct value *out);
bool new_array(struct machine *m, type_id type, size_t length, struct value *out);
bool new_foreign(struct machine *m, type_id type, struct str fields, struct value *out);
bool new_blank(struct machine *m, type_id type, struct value *out); /* foreign, without fields */
bool new_bytes(struct machine *m, struct str bytes, struct value *out); /* a Byte[] */
bool new_growing(struct machine *m, enum object_kind kind, type_id type, struct value *out);

/* Gives a value of a bulky type a bulk of its own, with the same content, which may then be set. */
bool renew_bulk(struct machine *m, struct value *value);

/* Any other value is passed on as it is. */
bool array_copy_of(struct machine *m, const struct value *value, struct value *out);

/* Makes room for `capacity` items or units in an object that grows. */
bool object_reserve(struct machine *m, struct object *object, size_t capacity);
bool object_resize(struct machine *m, struct object *object, size_t capacity); /* to just so many */
bool list_append(struct machine *m, struct object *list, struct value item);

/* Counts memory that is no object against the limits, for good. */
bool machine_charge(struct machine *m, size_t count, size_t item_bytes);

/* Keeps an object to the end and gives it a number, if it has none. */
uint32_t share_object(struct machine *m, const struct value *value);

/* Keeps whatever these values lead to, at any time. */
void add_roots(struct machine *m, struct value *values, size_t count);

/* Frees unreachable objects, if enough have been made since the last time. */
void collect_garbage(struct machine *m);

#endif
