/* sync.c: what goes over the network: synced fields and [NetworkCallable] methods. */
#include "lang/udonsharp/check/rules.h"

enum { NETWORK_PARAMETER_LIMIT = 8, NETWORK_RATE_LIMIT = 100 };

/* The values of UdonSharp's BehaviourSyncMode and UdonSyncMode. */
enum behaviour_mode { MODE_ANY, MODE_NONE, MODE_NO_VARIABLE_SYNC, MODE_CONTINUOUS, MODE_MANUAL };
enum { WRITTEN_LINEAR = 2, WRITTEN_SMOOTH = 3 };

/* Bits of enum sync_mode; all of them where that is not known. */
static unsigned sync_modes(struct us_binder *b, type_id type)
{
    if (type == b->c->error || b->r->image->is_partial ||
        (type_get(b->r, type).flags & TYPE_IS_OPEN))
        return ~0U;
    return type_sync_modes(b->r, udonsharp_slot_type(b->r, type));
}

static enum sync_mode interpolation_of(const struct us_binder *b, const struct us_member *field)
{
    struct us_constant mode =
        us_attribute_value(b, field->part, us_attribute(field->decl, "UdonSynced"));
    if (mode.kind != US_CONSTANT_INTEGER)
        return SYNC_NONE;
    return mode.integer == WRITTEN_LINEAR   ? SYNC_LINEAR
           : mode.integer == WRITTEN_SMOOTH ? SYNC_SMOOTH
                                            : SYNC_NONE;
}

/* UdonSharp reads it only from the class that it compiles, never from a base. */
static enum behaviour_mode mode_of(const struct us_binder *b, const struct us_type *type)
{
    if (type->modifiers & US_ABSTRACT)
        return MODE_ANY;
    for (const struct us_part *part = type->parts; part; part = part->next) {
        const struct us_node *attribute = us_attribute(part->decl, "UdonBehaviourSyncMode");
        struct us_constant mode = { 0 };
        if (attribute)
            mode = us_attribute_value(b, part, attribute);
        if (mode.kind == US_CONSTANT_INTEGER && (uint64_t)mode.integer <= MODE_MANUAL)
            return (enum behaviour_mode)mode.integer;
    }
    return MODE_ANY;
}

static bool check_mode(struct us_binder *b, struct span span, const struct us_member *field,
                       const struct us_type *type, enum behaviour_mode mode)
{
    const char *conflict = NULL;
    if (mode == MODE_NONE || mode == MODE_NO_VARIABLE_SYNC)
        conflict = "syncs no variables; use BehaviourSyncMode.Manual or Continuous";
    else if (mode == MODE_CONTINUOUS && cs_array_element(b->r, field->type) != NO_ID)
        conflict = "syncs no arrays; use BehaviourSyncMode.Manual";
    else if (mode == MODE_MANUAL && interpolation_of(b, field) != SYNC_NONE)
        conflict =
            "does not interpolate; use BehaviourSyncMode.Continuous, or a plain [UdonSynced]";
    if (conflict)
        us_reject(b, span, US_CODE_SYNC, "'%.*s' cannot be synced, as the mode of %.*s %s",
                  STR_ARG(field->decl->name.text), STR_ARG(type->name), conflict);
    return conflict != NULL;
}

void us_check_synced_field(struct us_binder *b)
{
    const struct us_member *field = b->site.member;
    const struct us_type *owner = field->part->type;
    if (!us_attribute(field->decl, "UdonSynced"))
        return;
    unsigned modes = sync_modes(b, field->type);
    enum sync_mode interpolation = interpolation_of(b, field);
    if (!modes)
        us_reject(b, field->decl->type->span, US_CODE_SYNC,
                  "%s cannot be synced; sync a number, such as an index or a player's id, or a "
                  "string, vector, colour or VRCUrl",
                  us_type_name(b, field->type));
    else if (!(modes & 1U << interpolation))
        us_reject(b, field->decl->type->span, US_CODE_SYNC,
                  "%s has no %s interpolation; use a plain [UdonSynced]",
                  us_type_name(b, field->type), sync_mode_names[interpolation]);
    for (const struct us_type *type = owner; type; type = us_next_heir(owner, type))
        if (check_mode(b, field->decl->name.span, field, type, mode_of(b, type)))
            return;
}

void us_check_sync_mode(struct us_binder *b)
{
    const struct us_type *type = b->site.part->type;
    const struct us_node *attribute = us_attribute(b->site.part->decl, "UdonBehaviourSyncMode");
    enum behaviour_mode mode = attribute && type->base ? mode_of(b, type) : MODE_ANY;
    for (const struct us_type *base = type->base; base && mode != MODE_ANY; base = base->base)
        for (const struct us_part *part = base->parts; part; part = part->next)
            for (const struct us_member *field = part->members; field; field = field->next)
                if (field->decl->kind == US_DECL_FIELD && us_attribute(field->decl, "UdonSynced") &&
                    check_mode(b, attribute->span, field, type, mode))
                    return;
}

static const char *fault_of_method(struct us_binder *b)
{
    const struct us_member *method = b->site.member;
    uint32_t modifiers = method->decl->modifiers;
    if (us_event_of(b, method))
        return "cannot be a built-in event";
    if (!(modifiers & US_PUBLIC))
        return "must be public";
    if (modifiers & (US_VIRTUAL | US_OVERRIDE | US_SEALED))
        return "cannot be virtual or an override; let it call a virtual method";
    if (modifiers & (US_ASYNC | US_STATIC))
        return "cannot be async or static";
    if (method->type != TYPE_VOID)
        return "must return void";
    return method->parameters.count > NETWORK_PARAMETER_LIMIT
               ? "takes at most eight parameters; send an array"
               : NULL;
}

static void check_network_parameters(struct us_binder *b)
{
    const type_id *type = b->site.member->parameters.items;
    us_decl_foreach(parameter, b->site.member->decl->parameters) {
        if (parameter->body_form || (parameter->modifiers & (US_REF | US_OUT | US_IN | US_PARAMS)))
            us_reject(b, parameter->name.span, US_CODE_NETWORK_CALLABLE,
                      "a [NetworkCallable] method takes plain parameters, without a default, ref, "
                      "out or params");
        else if (!sync_modes(b, *type))
            us_reject(b, parameter->type->span, US_CODE_NETWORK_CALLABLE,
                      "%s cannot be sent over the network; send a number, such as an index or a "
                      "player's id, or a string, vector, colour or VRCUrl",
                      us_type_name(b, *type));
        type++;
    }
}

/* UdonSharp lays out an override with the method that it overrides, and looks only at that one. */
static bool has_own_entry(const struct us_member *method)
{
    if (!(method->decl->modifiers & US_OVERRIDE))
        return true;
    for (const struct us_type *base = method->part->type->base; base; base = base->base)
        if (us_own_member(base, method->decl->name.text))
            return false;
    return true;
}

static bool is_checked_callable(const struct us_member *method)
{
    return method->decl->kind == US_DECL_METHOD && !(method->decl->modifiers & US_ABSTRACT) &&
           us_attribute(method->decl, "NetworkCallable") && has_own_entry(method);
}

static void check_name_is_unique(struct us_binder *b, bool is_callable)
{
    const struct us_member *method = b->site.member;
    struct us_name name = method->decl->name;
    for (const struct us_member *other = us_own_member(method->part->type, name.text); other;
         other = other->namesake) {
        if (other == method || !has_own_entry(other) || !has_own_entry(method) ||
            !(is_callable || (is_checked_callable(other) && !us_is_static(other))))
            continue;
        us_reject(b, name.span, US_CODE_NETWORK_CALLABLE,
                  "a [NetworkCallable] method cannot be overloaded; rename one '%.*s'",
                  STR_ARG(name.text));
        return;
    }
}

/* Of a base's methods, only those with parameters have taken the name. */
static bool is_overloaded_in_base(const struct us_member *method)
{
    for (const struct us_type *base = method->part->type->base; base; base = base->base)
        for (const struct us_member *other = us_own_member(base, method->decl->name.text); other;
             other = other->namesake)
            if (other->parameters.count && !is_checked_callable(other))
                return true;
    return false;
}

void us_check_network_callable(struct us_binder *b)
{
    const struct us_member *method = b->site.member;
    bool is_callable = is_checked_callable(method);
    check_name_is_unique(b, is_callable);
    if (!is_callable)
        return;
    const char *fault =
        is_overloaded_in_base(method) ? "cannot overload a base's method" : fault_of_method(b);
    if (fault)
        us_reject(b, method->decl->name.span, US_CODE_NETWORK_CALLABLE,
                  "a [NetworkCallable] method %s", fault);
    check_network_parameters(b);
    const struct us_node *attribute = us_attribute(method->decl, "NetworkCallable");
    struct us_constant rate = us_attribute_value(b, method->part, attribute);
    if (rate.kind == US_CONSTANT_INTEGER && (rate.integer < 1 || rate.integer > NETWORK_RATE_LIMIT))
        us_reject(b, attribute->call.arguments->span, US_CODE_NETWORK_CALLABLE,
                  "the rate must be from 1 to %d events a second", NETWORK_RATE_LIMIT);
}
