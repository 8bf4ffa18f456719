/* boxes.c: an object is born in the plugin when an extern first needs it, and gets its fini when
 * the machine frees it. A Vector3 travels as the bytes of three Singles. */
#include "vm/nyash/boxes.h"

#include "vm/aliases.h"
#include "vm/values/text.h"
#include "vm/values/value_json.h"

struct instance {
    struct handle handle;
    struct box_host *host;
    struct nyash_handle id;
    struct value value; /* null once it is released */
};

struct method {
    struct box_host *host;
    const struct box *box;
    uint32_t id;
};

static void release(struct handle *handle)
{
    struct instance *instance = CONTAINER_OF(handle, struct instance, handle);
    library_fini(&instance->host->library, instance->id);
    instance->value = (struct value){ 0 };
}

static struct instance *instance_for(struct machine *m, struct box_host *host,
                                     struct nyash_handle key)
{
    struct instance *instance = map_get(&host->instances, STR_OF_OBJECT(key));
    if (instance)
        return instance;
    instance = arena_new(m->arena, struct instance);
    *instance = (struct instance){ { release }, host, key };
    map_put(m->arena, &host->instances,
            (struct str){ arena_copy(m->arena, &key, sizeof key), sizeof key }, instance);
    return instance;
}

static void attach(struct instance *instance, const struct value *value)
{
    instance->value = *value;
    value->object->handle = &instance->handle;
}

static const struct box *box_of(const struct box_host *host, str_vec names)
{
    for (size_t i = 0; i < names.count; i++) {
        const struct box *box = map_get(&host->library.boxes, names.items[i]);
        if (box)
            return box;
    }
    return NULL;
}

/* `slot` holds a foreign object, or a struct's default value. */
static bool handle_of(struct machine *m, struct box_host *host, struct value *slot,
                      struct nyash_handle *out)
{
    if (!slot->object && !new_blank(m, slot->type, slot))
        return false;
    if (slot->object->handle) {
        const struct instance *known = CONTAINER_OF(slot->object->handle, struct instance, handle);
        *out = known->id;
        return known->host == host ||
               halt(m, "This %s belongs to another plugin", type_name(m, slot->type));
    }
    const struct box *box = box_of(host, type_aliases(m, slot->type));
    if (!box)
        return halt(m, "The plugin has no box for a %s", type_name(m, slot->type));
    if (library_birth(&host->library, box->type, NULL, out, &m->fault) != STATUS_OK)
        return false;
    attach(instance_for(m, host, *out), slot);
    return true;
}

static bool static_handle(struct machine *m, const struct method *method, struct nyash_handle *out)
{
    struct instance *holder =
        instance_for(m, method->host, (struct nyash_handle){ method->box->type });
    struct value value;
    if (!holder->id.instance) {
        if (!new_blank(m, TYPE_OBJECT, &value) ||
            library_birth(&method->host->library, method->box->type, NULL, &holder->id,
                          &m->fault) != STATUS_OK)
            return false;
        attach(instance_for(m, method->host, holder->id), &value);
        share_object(m, &value);
    }
    *out = holder->id;
    return true;
}

static bool add_bytes(struct machine *m, struct nyash_list *list, enum nyash_tag tag,
                      struct str bytes)
{
    if (bytes.len > NYASH_PAYLOAD_LIMIT)
        return halt(m, "A plugin takes at most %d bytes in one value", NYASH_PAYLOAD_LIMIT);
    nyash_add(list, tag, bytes.ptr, bytes.len);
    return true;
}

static bool add_object(struct machine *m, struct box_host *host, struct nyash_list *list,
                       struct value *value)
{
    struct nyash_handle handle = { 0 };
    if (value->type == TYPE_STRING)
        return add_bytes(m, list, NYASH_STRING, units_to_utf8(&m->spare, units_of(value)));
    if (value->object && value->object->kind == OBJECT_ARRAY) {
        if (value->object->element != TYPE_U8)
            return halt(m, "A plugin takes no %s", type_name(m, value->type));
        struct buf bytes = { .arena = &m->spare };
        for (size_t i = 0; i < value->object->length; i++)
            buf_putc(&bytes, (char)value->object->items[i].integer);
        return add_bytes(m, list, NYASH_BYTES, buf_str(&bytes));
    }
    if (value->type != TYPE_VOID && !handle_of(m, host, value, &handle))
        return false;
    nyash_add(list, NYASH_HANDLE, &handle, sizeof handle);
    return true;
}

static bool add_value(struct machine *m, struct box_host *host, struct nyash_list *list,
                      struct value *value)
{
    enum form form = form_of(m, value->type);
    type_id type = underlying_type(m, value->type);
    if (type == TYPE_BOOL)
        nyash_add(list, NYASH_BOOL, &(uint8_t){ value->integer != 0 }, 1);
    else if (type == TYPE_U32 || type == TYPE_I64 || type == TYPE_U64)
        nyash_add(list, NYASH_I64, &value->integer, sizeof(int64_t));
    else if (form == FORM_INTEGER)
        nyash_add(list, NYASH_I32, &(int32_t){ (int32_t)value->integer }, sizeof(int32_t));
    else if (form == FORM_F32)
        nyash_add(list, NYASH_F32, &value->f32, sizeof value->f32);
    else if (form == FORM_F64)
        nyash_add(list, NYASH_F64, &value->f64, sizeof value->f64);
    else if (type == m->known[KNOWN_VECTOR3])
        nyash_add(list, NYASH_BYTES, &value->vector, sizeof value->vector);
    else if (form != FORM_NULL &&
             (form != FORM_OBJECT || (value->object && value->object->kind > OBJECT_FOREIGN)))
        return halt(m, "The plugin has no box for a %s", type_name(m, type));
    else
        return add_object(m, host, list, value);
    return true;
}

/* A handle that comes back is the same object as before. */
static bool take_handle(struct machine *m, struct box_host *host, struct nyash_handle id,
                        type_id type, struct value *out)
{
    *out = (struct value){ 0 };
    if (id.instance && form_of(m, type) == FORM_OBJECT && type != TYPE_STRING &&
        !is_array_type(m, type)) {
        struct instance *instance = instance_for(m, host, id);
        *out = instance->value;
        if (out->type == TYPE_VOID && !new_blank(m, type, out))
            return false;
        attach(instance, out);
    } else if (id.instance) {
        library_fini(&host->library, id);
        return halt(m, "A handle is not a %s", type_name(m, type));
    }
    return value_fits(m, out, type) ||
           halt(m, "%s is not a %s", type_name(m, out->type), type_name(m, type));
}

static bool take_bytes(struct machine *m, struct nyash_entry entry, type_id type, struct value *out)
{
    if (type == m->known[KNOWN_VECTOR3] && entry.size == sizeof out->vector) {
        memcpy(&out->vector, entry.payload, entry.size);
        return true;
    }
    if (type != type_array(m->resolver, TYPE_U8) && type != TYPE_OBJECT)
        return halt(m, "%zu bytes are not a %s", entry.size, type_name(m, type));
    return new_bytes(m, (struct str){ entry.payload, entry.size }, out);
}

static bool take_value(struct machine *m, struct box_host *host, struct nyash_reader *reply,
                       type_id type, struct value *out)
{
    struct nyash_entry entry;
    if (!nyash_next(reply, &entry))
        return halt(m, "It lacks a %s", type_name(m, type));
    union nyash_scalar scalar = nyash_scalar_of(entry);
    struct value number = { .type = TYPE_I64 };
    switch (entry.tag) {
    case NYASH_HANDLE:
        return take_handle(m, host, scalar.handle, type, out);
    case NYASH_BYTES:
        return take_bytes(m, entry, type, out);
    case NYASH_STRING:
        if (type != TYPE_STRING && type != TYPE_OBJECT)
            return halt(m, "A string is not a %s", type_name(m, type));
        return string_from_utf8(m, (struct str){ entry.payload, entry.size }, out);
    case NYASH_BOOL:
        number = integer_value(TYPE_BOOL, scalar.truth != 0);
        break;
    case NYASH_F32:
    case NYASH_F64:
        number = double_value(entry.tag == NYASH_F32 ? scalar.f32 : scalar.f64);
        break;
    default:
        number.integer = entry.tag == NYASH_I32 ? scalar.i32 : scalar.i64;
        number.type = type == TYPE_U64 ? TYPE_U64 : TYPE_I64;
    }
    return value_read_number(m, number, type, out);
}

/* The result comes first in a reply, then each ref and out parameter. */
static bool take_reply(const struct call *call, struct box_host *host, struct nyash_reader *reply)
{
    struct plan plan = call->callee->plan;
    if (has_result(plan) &&
        !take_value(call->m, host, reply, plan.operands[plan.count - 1].type, call->result))
        return false;
    for (size_t i = 0; i < plan.count; i++) {
        const struct operand *operand = &plan.operands[i];
        if (operand->role == ROLE_ARGUMENT && operand->direction != DIRECTION_IN &&
            !take_value(call->m, host, reply, operand->type, call->v[i]))
            return false;
    }
    return true;
}

/* A number, string or vector is no instance: it is the first argument of a static call. */
static bool is_called_on_instance(const struct machine *m, struct plan plan)
{
    if (!has_receiver(plan))
        return false;
    type_id type = plan.operands[0].type;
    return form_of(m, type) == FORM_OBJECT && type != TYPE_STRING && type != TYPE_OBJECT &&
           type != TYPE_SYSTEM_ARRAY && !is_array_type(m, type);
}

static bool call_method(const struct call *call)
{
    struct machine *m = call->m;
    const struct method *method = call->callee->context;
    struct box_host *host = method->host;
    struct plan plan = call->callee->plan;
    bool is_on_instance = is_called_on_instance(m, plan);

    struct nyash_list arguments = { { .arena = &m->spare } };
    for (size_t i = is_on_instance; i < plan.count; i++) {
        if (plan.operands[i].direction != DIRECTION_OUT &&
            !add_value(m, host, &arguments, call->v[i]))
            return false;
    }
    struct nyash_handle self;
    if (method->id == NYASH_BIRTH)
        return library_birth(&host->library, method->box->type, &arguments, &self, &m->fault) ==
                   STATUS_OK &&
               take_handle(m, host, self, plan.operands[plan.count - 1].type, call->result);

    struct nyash_reader reply;
    if (!(is_on_instance ? handle_of(m, host, call->v[0], &self) : static_handle(m, method, &self)))
        return false;
    /* A method's id means something else in another box. */
    if (self.type != method->box->type)
        return halt(m, "The object belongs to another box than the one with this method");
    if (library_call(&host->library, self, method->id, &arguments, &reply, &m->fault) != STATUS_OK)
        return false;
    return take_reply(call, host, &reply) || error_wrap(&m->fault, false, "The plugin's reply");
}

static bool can_cross(struct machine *m, struct plan plan)
{
    for (size_t i = 0; i < plan.count; i++) {
        struct type type = type_get(m->resolver, plan.operands[i].type);
        if (type.kind == KIND_ARRAY && type.element != TYPE_U8)
            return halt(m, "A %s cannot be passed to or from a plugin; use --mock",
                        type_name(m, plan.operands[i].type));
    }
    /* Copies of a struct would share one handle, and change together. */
    if (has_receiver(plan) && plan.operands[0].direction == DIRECTION_INOUT && !has_result(plan))
        return halt(m, "A plugin cannot change a struct in place; use --mock");
    return true;
}

bool boxes_have(const struct box_host *host, str_vec names)
{
    return box_of(host, names) != NULL;
}

bool boxes_bind(struct machine *m, struct box_host *host, struct callee *callee)
{
    struct method method = { host, box_of(host, host_aliases(m, callee)), NYASH_BIRTH };
    if (!method.box)
        return true;
    /* A method is named by the signature after ".__", to tell overloads apart, or by its name. */
    const struct map_entry *entry = map_find(&method.box->methods, str_from(callee->name.ptr));
    if (!entry)
        entry = map_find(&method.box->methods,
                         str_is(callee->name, "ctor") ? STR("birth") : callee->name);
    if (!entry)
        return true;
    method.id = (uint32_t)entry->number;
    if (method.id == NYASH_FINI || (method.id == NYASH_BIRTH && !has_result(callee->plan)))
        return halt(m, "The plugin's manifest gives it the id of birth or fini");
    callee->function = call_method;
    callee->context = arena_copy(m->arena, &method, sizeof method);
    return can_cross(m, callee->plan);
}
