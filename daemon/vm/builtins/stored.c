/* stored.c: the properties that no row serves, which only hold what was stored in them.
 *
 * A property is a getter of the catalog, with its setter if it has one. So is a pair of methods
 * such as SetFloat(name, value) and GetFloat(name), and whatever a player or the input is asked.
 */
#include "catalog/signature.h"
#include "resolve/members.h"
#include "vm/builtins/builtins.h"
#include "vm/values/text.h"
#include "vm/world/properties.h"

#define PLAYER_HOST "VRCSDKBaseVRCPlayerApi"

static const struct image_member *member_of(const struct resolver *r, const struct callee *callee)
{
    return &r->image->members[r->image->externs[callee->id].member];
}

/* A shader's property and an animator's parameter may go by a number that stands for the name. */
static void put_argument(const struct call *call, size_t operand, struct buf *key)
{
    struct str parameter = call->callee->plan.operands[operand].name;
    const struct value *value = call->v[operand];
    const char *name =
        value->type == TYPE_I32 && (str_is(parameter, "nameID") || str_is(parameter, "id"))
            ? map_get(&call->m->world->names_by_id, STR_OF_OBJECT(value->integer))
            : NULL;
    if (name)
        buf_puts(key, name);
    else
        value_describe(call->m, key, value);
}

/* The operands before `end` choose among the properties of one name. */
static struct str key_of(const struct call *call, size_t end)
{
    struct machine *m = call->m;
    struct buf key = { .arena = &m->spare };
    struct str name = call->callee->name;
    size_t first = has_receiver(call->callee->plan);
    if (!first) {
        buf_puts(&key, type_short_name(m, member_of(m->resolver, call->callee)->owner));
        buf_putc(&key, '.');
    }
    if (str_strip_prefix(&name, STR("Set")))
        buf_puts(&key, "Get");
    else if (!str_strip_prefix(&name, STR("get_")))
        str_strip_prefix(&name, STR("set_"));
    buf_append(&key, name);
    for (size_t i = first; i < end; i++) {
        buf_puts(&key, i == first ? "(" : ", ");
        put_argument(call, i, &key);
    }
    buf_puts(&key, end > first ? ")" : "");
    return buf_str(&key);
}

/* The engine keeps a copy of an array, and gives out copies; a field is the array itself. */
static bool pass(const struct call *call, const struct value *value, struct value *out)
{
    enum member_kind kind = member_of(call->m->resolver, call->callee)->kind;
    *out = *value;
    return kind == MEMBER_FIELD_GETTER || kind == MEMBER_FIELD_SETTER ||
           array_copy_of(call->m, value, out);
}

static bool get_stored(const struct call *call)
{
    struct value *owner, value;
    if (!require_owner(call, &owner))
        return false;
    if (owner && !owner->object &&
        member_of(call->m->resolver, call->callee)->kind == MEMBER_FIELD_GETTER)
        return true; /* a field of a struct's default value */
    return property_load(call->m, owner, key_of(call, call->count - 1), result_type(call),
                         &value) &&
           pass(call, &value, call->result);
}

/* Copies of a struct share its object, so one that changes gets a new one. */
static bool set_stored(const struct call *call)
{
    struct machine *m = call->m;
    struct value *owner, value;
    if (!require_owner(call, &owner) || !pass(call, call->v[call->count - 1], &value))
        return false;
    if (owner && is_struct_type(m, owner->type)) {
        const struct object *shared = owner->object;
        bool is_field = member_of(m->resolver, call->callee)->kind == MEMBER_FIELD_SETTER;
        if ((is_field || !shared) &&
            !new_foreign(m, owner->type, shared ? str_from(shared->fields) : STR("{}"), owner))
            return false;
        if (is_field && shared && !properties_copy(m, shared, owner->object))
            return false;
    }
    return property_store(m, owner, key_of(call, call->count - 1), value);
}

static bool has_method(struct resolver *r, type_id type, const char *verb, struct str noun,
                       size_t parameter_count)
{
    member_vec members = members_named(r, type, arena_concat(r->arena, str_from(verb), noun));
    for (size_t i = 0; i < members.count; i++) {
        if (r->image->members[members.items[i]].parameters.count == parameter_count)
            return true;
    }
    return false;
}

static bool takes_only_keys(const struct resolver *r, const struct callee *callee)
{
    for (size_t i = has_receiver(callee->plan); i + 1 < callee->plan.count; i++) {
        type_id type = callee->plan.operands[i].type;
        if (callee->plan.operands[i].direction != DIRECTION_IN ||
            (type != TYPE_STRING && type != TYPE_I32 && type_shape(r, type) != SHAPE_ENUM))
            return false;
    }
    return true;
}

/* A struct's properties follow from one another, unless it is a handle on a particle system. */
static bool may_be_set(const struct resolver *r, const struct callee *callee, struct str host)
{
    return type_shape(r, r->image->externs[callee->id].host) != SHAPE_VALUE ||
           member_of(r, callee)->kind == MEMBER_FIELD_SETTER || str_ends_with(host, STR("Module"));
}

/* What is not built in of these would be computed, so no stored value can stand for it. */
static bool is_computed(const struct resolver *r, const struct callee *callee, struct str host)
{
    static const char *const hosts[] = {
        "UnityEngineVector2",   "UnityEngineVector3", "UnityEngineVector4", "UnityEngineQuaternion",
        "UnityEngineColor",     "UnityEngineRect",    "UnityEngineTime",    "UnityEngineMathf",
        "VRCSDK3DataDataList",  "UnityEnginePlane",   "UnityEngineBounds",  "UnityEngineRay",
        "UnityEngineMatrix4x4",
    };
    return str_starts_with(host, STR("System")) || str_index(host, hosts, COUNT_OF(hosts)) >= 0 ||
           type_get(r, r->image->externs[callee->id].host).kind == KIND_ARRAY;
}

static bool reads_property(struct resolver *r, const struct callee *callee, struct str host)
{
    static const char *const asked[] = { PLAYER_HOST, "UnityEngineInput",
                                         "VRCSDKBaseInputManager" };
    const struct image_member *member = member_of(r, callee);
    struct str noun = callee->name;
    bool is_get = str_strip_prefix(&noun, STR("Get"));
    if (member_is_getter(member))
        return true;
    if (str_index(host, asked, COUNT_OF(asked)) >= 0)
        return is_get || str_starts_with(noun, STR("Is"));
    return is_get && has_method(r, r->image->externs[callee->id].host, "Set", noun,
                                member->parameters.count + 1);
}

static bool writes_property(struct resolver *r, const struct callee *callee, struct str host)
{
    const struct image_member *member = member_of(r, callee);
    struct str noun = callee->name;
    size_t count = member->parameters.count;
    if (member_is_setter(member))
        return true;
    return count && str_strip_prefix(&noun, STR("Set")) &&
           (str_is(host, PLAYER_HOST) ||
            has_method(r, r->image->externs[callee->id].host, "Get", noun, count - 1));
}

void stored_property_bind(struct resolver *r, struct callee *callee)
{
    struct str host = signature_host(callee->signature);
    bool gives = has_result(callee->plan);
    if (is_computed(r, callee, host) || !takes_only_keys(r, callee))
        return;
    if (gives && reads_property(r, callee, host))
        callee->function = get_stored;
    else if (!gives && may_be_set(r, callee, host) && writes_property(r, callee, host))
        callee->function = set_stored;
}

bool is_stored_property(struct callee getter)
{
    return getter.function == get_stored;
}
