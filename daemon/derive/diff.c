/* diff.c: pairs the records of two images and describes those that differ.
 *
 * Ids mean nothing across images, so records are compared by 64-bit fingerprints of their content.
 * Text is made only for what differs.
 */
#include "derive/diff.h"

#include "resolve/members.h"

const char *const change_verb_names[] = { "removed", "changed", "added" };
const char *const change_subject_names[] = { "type",     "member",     "overload",
                                             "constant", "capability", "extern" };

/* A record under the fingerprint of what identifies it. */
struct keyed {
    uint64_t key;
    uint32_t id;
};

typedef VEC(struct keyed) keyed_vec;

struct side {
    const struct image *image;
    struct resolver resolver;
    uint64_t *type_prints; /* by type */
    enum change_verb verb; /* for a record that only this side has */
};

struct differ {
    struct arena *arena;
    struct diff *diff;
    struct side older, newer;
    /* Of two formats, only what both can say is compared. */
    bool is_mixed;
    type_id old_type, new_type; /* whose parts are being compared; either may be NO_ID */
};

static uint64_t mix(uint64_t print, uint64_t value)
{
    print = (print ^ value) * 0x9E3779B97F4A7C15;
    return print ^ (print >> 29);
}

static uint64_t mix_string(uint64_t print, const struct side *side, string_id text)
{
    return mix(print, str_hash(image_str(side->image, text)));
}

static uint64_t mix_types(uint64_t print, const struct side *side, struct range list)
{
    range_foreach(i, list)
        print = mix(print, side->type_prints[side->image->type_lists[i]]);
    return mix(print, list.count);
}

static struct side side_of(struct arena *arena, const struct image *image, enum change_verb verb)
{
    struct side side = {
        image, { image, arena }, arena_array(arena, uint64_t, image->count.types), verb
    };
    for (type_id id = 0; id < image->count.types; id++) {
        const struct image_type *type = &image->types[id];
        uint64_t print = mix(mix(1, type->kind + 2), type->number);
        if (type->kind == KIND_NAMED || type->kind == KIND_OPAQUE)
            print = mix_string(print, &side, type->name);
        if (type->element != NO_ID)
            print = mix(print, side.type_prints[type->element]);
        side.type_prints[id] = mix_types(print, &side, type->arguments);
    }
    return side;
}

static int compare_keyed(const void *left, const void *right)
{
    const struct keyed *a = left, *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->id, b->id);
}

/* Calls `visit` once for each key, with NO_ID for the side that lacks it. */
static void pair_up(struct differ *d, keyed_vec older, keyed_vec newer,
                    void (*visit)(struct differ *d, uint32_t old_id, uint32_t new_id))
{
    vec_sort(&older, compare_keyed);
    vec_sort(&newer, compare_keyed);
    for (size_t i = 0, j = 0; i < older.count || j < newer.count;) {
        bool in_old =
            j == newer.count || (i < older.count && older.items[i].key <= newer.items[j].key);
        bool in_new =
            i == older.count || (j < newer.count && newer.items[j].key <= older.items[i].key);
        visit(d, in_old ? older.items[i++].id : NO_ID, in_new ? newer.items[j++].id : NO_ID);
    }
}

static void add_change(struct differ *d, const struct side *side, type_id type,
                       struct change change)
{
    while (side->image->types[type].element != NO_ID)
        type = side->image->types[type].element;
    change.type = image_str(side->image, side->image->types[type].name);
    vec_push(d->arena, &d->diff->changes, change);
}

static void add_note(struct buf *notes, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_note(struct buf *notes, const char *format, ...)
{
    buf_puts(notes, notes->len ? "; " : "");
    va_list args;
    va_start(args, format);
    buf_vprintf(notes, format, args);
    va_end(args);
}

static void note_flag(struct buf *notes, uint32_t older, uint32_t newer, uint32_t flag,
                      const char *name)
{
    if ((older ^ newer) & flag)
        add_note(notes, "%s %s", newer & flag ? "now" : "no longer", name);
}

static uint64_t constraints_print(const struct side *side, struct range generic_parameters)
{
    uint64_t print = 1;
    range_foreach(i, generic_parameters) {
        const struct image_generic_parameter *parameter = &side->image->generic_parameters[i];
        print = mix(mix(print, parameter->variance), parameter->constraint_flags);
        print = mix_types(print, side, parameter->constraints);
    }
    return print;
}

/* A field that becomes a property stays the same member. */
static uint64_t member_key(const struct side *side, const struct image_member *member)
{
    enum member_kind kind = member_is_getter(member)   ? MEMBER_PROPERTY_GETTER
                            : member_is_setter(member) ? MEMBER_PROPERTY_SETTER
                                                       : member->kind;
    uint64_t key = mix(mix_string(1, side, member->name), kind);
    key = mix(mix(key, member->flags & MEMBER_IS_STATIC), member->generic_parameters.count);
    uint32_t count = member->parameters.count;
    count -= count && member_is_setter(member);
    for (uint32_t i = 0; i < count; i++) {
        const struct image_parameter *parameter =
            &side->image->parameters[member->parameters.first + i];
        key = mix(key, MAX(parameter->rank, 1));
        key =
            mix(mix(key, side->type_prints[parameter->type]), parameter->passing != PASSING_VALUE);
    }
    return kind == MEMBER_OPERATOR ? mix(key, side->type_prints[member->result]) : key;
}

/* All that a member's text shows beyond its key. */
static uint64_t declaration_print(const struct differ *d, const struct side *side,
                                  const struct image_member *member)
{
    uint64_t print = side->type_prints[member->result];
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = &side->image->parameters[i];
        print = mix(mix_string(print, side, parameter->name), side->type_prints[parameter->type]);
        print = mix(print, parameter->passing);
        print = mix(print, !d->is_mixed && (parameter->flags & PARAMETER_IS_PARAMS));
    }
    return print;
}

static struct change member_change(const struct side *side, member_id id, enum change_verb verb)
{
    const struct image_member *member = &side->image->members[id];
    struct change change = { .verb = verb,
                             .subject = SUBJECT_MEMBER,
                             .text = member_text(&side->resolver, id, STYLE_SHORT) };
    if (member->flags & MEMBER_IS_EXPOSED)
        change.signature = image_str(side->image, member->signature);
    return change;
}

static void add_lone_member(struct differ *d, const struct side *side, member_id id)
{
    const struct side *other = side == &d->older ? &d->newer : &d->older;
    type_id other_type = side == &d->older ? d->new_type : d->old_type;
    const struct image_member *member = &side->image->members[id];
    bool is_exposed = member->flags & MEMBER_IS_EXPOSED;
    bool is_enum = side->image->definitions[member->owner].category == CATEGORY_ENUM;
    if (!is_exposed && (other_type == NO_ID || is_enum || d->is_mixed))
        return; /* its type's line, or its constant's, says as much */

    struct change change = member_change(side, id, side->verb);
    if (!is_exposed)
        change.note = STR("not exposed");
    else if (image_find_extern(other->image, change.signature) != NO_ID)
        change.note = STR("both catalogs have its extern");
    string_id name = image_find_string(other->image, image_str(side->image, member->name));
    if (other_type != NO_ID && !member_is_getter(member) && !member_is_setter(member) &&
        image_own_members(other->image, other_type, name).count)
        change.subject = SUBJECT_OVERLOAD;
    add_change(d, side, member->owner, change);
}

static void compare_members(struct differ *d, member_id old_id, member_id new_id)
{
    if (old_id == NO_ID || new_id == NO_ID) {
        add_lone_member(d, old_id == NO_ID ? &d->newer : &d->older, MIN(old_id, new_id));
        return;
    }
    const struct image_member *older = &d->older.image->members[old_id];
    const struct image_member *newer = &d->newer.image->members[new_id];
    struct str old_signature = image_str(d->older.image, older->signature);
    struct buf notes = { .arena = d->arena };
    note_flag(&notes, older->flags, newer->flags, MEMBER_IS_EXPOSED, "exposed");
    if (declaration_print(d, &d->older, older) != declaration_print(d, &d->newer, newer))
        add_note(&notes, "was %s", member_text(&d->older.resolver, old_id, STYLE_SHORT).ptr);
    if (older->kind != newer->kind && !d->is_mixed)
        add_note(&notes, "was a %s", older->kind < newer->kind ? "property" : "field");
    if (constraints_print(&d->older, older->generic_parameters) !=
        constraints_print(&d->newer, newer->generic_parameters))
        add_note(&notes, "other constraints");
    if ((older->flags & newer->flags & MEMBER_IS_EXPOSED) &&
        !str_eq(old_signature, image_str(d->newer.image, newer->signature)))
        add_note(&notes, "its extern was %s", old_signature.ptr);
    if (!notes.len)
        return;
    struct change change = member_change(&d->newer, new_id, CHANGE_CHANGED);
    change.note = buf_str(&notes);
    add_change(d, &d->newer, newer->owner, change);
}

static void compare_constants(struct differ *d, uint32_t old_id, uint32_t new_id)
{
    const struct side *side = new_id == NO_ID ? &d->older : &d->newer;
    const struct image_constant *constant =
        &side->image->constants[new_id == NO_ID ? old_id : new_id];
    struct str value = image_str(side->image, constant->value);
    struct change change = { .verb = side->verb, .subject = SUBJECT_CONSTANT };
    if (old_id != NO_ID && new_id != NO_ID) {
        struct str old_value = image_str(d->older.image, d->older.image->constants[old_id].value);
        if (str_eq(old_value, value))
            return;
        change.verb = CHANGE_CHANGED;
        change.note = arena_concat(d->arena, STR("was "), old_value);
    }
    change.text =
        arena_printf(d->arena, "%s = %s", image_str(side->image, constant->name).ptr, value.ptr);
    add_change(d, side, new_id == NO_ID ? d->old_type : d->new_type, change);
}

static struct str category_text(struct differ *d, const struct side *side, type_id type)
{
    return arena_printf(d->arena, "%s %s", category_names[side->image->definitions[type].category],
                        type_text(&side->resolver, type, STYLE_SHORT).ptr);
}

static bool lists_type(const struct side *side, struct range list, uint64_t print)
{
    range_foreach(i, list)
        if (side->type_prints[side->image->type_lists[i]] == print)
            return true;
    return false;
}

static void note_interfaces(struct buf *notes, const struct side *side, struct range list,
                            const struct side *other, struct range other_list)
{
    range_foreach(i, list) {
        type_id type = side->image->type_lists[i];
        if (!lists_type(other, other_list, side->type_prints[type]))
            add_note(notes, "%s lists %s", side->verb == CHANGE_ADDED ? "now" : "no longer",
                     type_text(&side->resolver, type, STYLE_SHORT).ptr);
    }
}

static void note_type(struct differ *d, struct buf *notes, const char *role, type_id older,
                      type_id newer)
{
    if ((older == NO_ID ? 0 : d->older.type_prints[older]) ==
        (newer == NO_ID ? 0 : d->newer.type_prints[newer]))
        return;
    add_note(notes, "%s is %s, was %s", role,
             newer == NO_ID ? "none" : type_text(&d->newer.resolver, newer, STYLE_SHORT).ptr,
             older == NO_ID ? "none" : type_text(&d->older.resolver, older, STYLE_SHORT).ptr);
}

static struct str header_notes(struct differ *d)
{
    const struct image_definition *older = &d->older.image->definitions[d->old_type];
    const struct image_definition *newer = &d->newer.image->definitions[d->new_type];
    struct buf notes = { .arena = d->arena };
    if (older->category != newer->category)
        add_note(&notes, "was %s", category_text(d, &d->older, d->old_type).ptr);
    note_type(d, &notes, "the underlying type", older->underlying, newer->underlying);
    if (!d->is_mixed) {
        note_flag(&notes, older->flags, newer->flags, DEFINITION_IS_EXPOSED, "exposed");
        note_flag(&notes, older->flags, newer->flags, DEFINITION_IS_ABSTRACT, "abstract");
        note_flag(&notes, older->flags, newer->flags, DEFINITION_IS_SEALED, "sealed");
        note_flag(&notes, older->flags, newer->flags, DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR,
                  "constructible without arguments");
        note_type(d, &notes, "the base", older->base, newer->base);
        note_interfaces(&notes, &d->older, older->interfaces, &d->newer, newer->interfaces);
        note_interfaces(&notes, &d->newer, newer->interfaces, &d->older, older->interfaces);
        if (constraints_print(&d->older, older->generic_parameters) !=
            constraints_print(&d->newer, newer->generic_parameters))
            add_note(&notes, "other constraints or variance");
    }
    return (struct str){ notes.ptr, notes.len };
}

static void key_parts(struct differ *d, const struct side *side, type_id type, keyed_vec *members,
                      keyed_vec *constants)
{
    if (type == NO_ID)
        return;
    const struct image *image = side->image;
    /* A decoded member comes and goes with its extern: the other catalog may tie that elsewhere. */
    uint32_t left_out = MEMBER_IS_DECODED | (d->is_mixed ? MEMBER_IS_NAME_ONLY : 0);
    range_foreach(id, image->definitions[type].members)
        if (!(image->members[id].flags & left_out))
            vec_push(d->arena, members, { member_key(side, &image->members[id]), id });
    range_foreach(id, image->definitions[type].constants)
        vec_push(d->arena, constants, { mix_string(1, side, image->constants[id].name), id });
}

/* Format 1's early dialect has only the name of a type that is not exposed. */
static bool may_be_only_a_name(const struct side *side, type_id type)
{
    return side->image->format_version == 1 &&
           !(side->image->definitions[type].flags & DEFINITION_IS_EXPOSED);
}

static void compare_types(struct differ *d, type_id old_type, type_id new_type)
{
    if (d->is_mixed && old_type != NO_ID && new_type != NO_ID &&
        (may_be_only_a_name(&d->older, old_type) || may_be_only_a_name(&d->newer, new_type)))
        return;
    d->old_type = old_type;
    d->new_type = new_type;
    const struct side *side = new_type == NO_ID ? &d->older : &d->newer;
    type_id type = new_type == NO_ID ? old_type : new_type;
    struct change change = { .verb = side->verb, .subject = SUBJECT_TYPE };
    if (old_type != NO_ID && new_type != NO_ID)
        change = (struct change){ .verb = CHANGE_CHANGED, .note = header_notes(d) };
    else if (!(side->image->definitions[type].flags & DEFINITION_IS_EXPOSED))
        change.note = STR("not exposed");
    if (change.verb != CHANGE_CHANGED || change.note.len) {
        change.text = category_text(d, side, type);
        add_change(d, side, type, change);
    }

    keyed_vec members[2] = { 0 }, constants[2] = { 0 };
    key_parts(d, &d->older, old_type, &members[0], &constants[0]);
    key_parts(d, &d->newer, new_type, &members[1], &constants[1]);
    pair_up(d, members[0], members[1], compare_members);
    pair_up(d, constants[0], constants[1], compare_constants);
}

static struct str sync_text(struct differ *d, const struct side *side, type_id type)
{
    struct buf text = { .arena = d->arena };
    unsigned modes = type == NO_ID ? 0 : side->image->types[type].sync_modes;
    for (unsigned mode = 0; mode < SYNC_MODE_COUNT && !d->is_mixed; mode++)
        if (modes & 1U << mode)
            buf_printf(&text, "%s%s", text.len ? ", " : "", sync_mode_names[mode]);
    return buf_str(&text);
}

static struct str array_text(struct differ *d, const struct side *side, type_id type)
{
    struct buf text = { .arena = d->arena };
    struct range members =
        type == NO_ID ? (struct range){ 0 } : side->image->types[type].intrinsics;
    range_foreach(id, members) {
        buf_puts(&text, text.len ? ", " : "");
        buf_append(&text, image_str(side->image, side->image->members[id].signature));
    }
    return buf_str(&text);
}

/* `older` and `newer` describe a capability, and are empty where there is none. */
static void add_capability(struct differ *d, const char *name, struct str older, struct str newer,
                           bool shows_detail)
{
    if (str_eq(older, newer))
        return;
    const struct side *side = newer.len ? &d->newer : &d->older;
    type_id type = newer.len ? d->new_type : d->old_type;
    struct change change = { .verb = side->verb, .subject = SUBJECT_CAPABILITY };
    change.text =
        arena_printf(d->arena, "%s %s%s%s", name, type_text(&side->resolver, type, STYLE_SHORT).ptr,
                     shows_detail ? ": " : "", shows_detail ? (newer.len ? newer : older).ptr : "");
    if (older.len && newer.len) {
        change.verb = CHANGE_CHANGED;
        change.note = arena_concat(d->arena, STR("was "), older);
    }
    add_change(d, side, type, change);
}

static void compare_capabilities(struct differ *d, type_id older, type_id newer)
{
    d->old_type = older;
    d->new_type = newer;
    add_capability(d, "array", array_text(d, &d->older, older), array_text(d, &d->newer, newer),
                   false);
    add_capability(d, "sync", sync_text(d, &d->older, older), sync_text(d, &d->newer, newer), true);
}

static void key_types(struct differ *d, const struct side *side, keyed_vec *declared,
                      keyed_vec *capable)
{
    for (type_id id = 0; id < side->image->count.types; id++) {
        const struct image_type *type = &side->image->types[id];
        if (type->kind == KIND_NAMED && type_definition(&side->resolver, id))
            vec_push(d->arena, declared, { side->type_prints[id], id });
        if (type->intrinsics.count || type->sync_modes)
            vec_push(d->arena, capable, { side->type_prints[id], id });
    }
}

/* An extern gets a line of its own unless that of its member or capability stands for it. */
static void add_lone_extern(struct differ *d, const struct side *side, extern_id id, str_vec *list)
{
    const struct image_extern *tie = &side->image->externs[id];
    const struct image_member *member = &side->image->members[tie->member];
    struct str signature = image_str(side->image, id);
    vec_push(d->arena, list, signature);
    struct change change = {
        .verb = side->verb, .subject = SUBJECT_EXTERN, .text = signature, .signature = signature
    };
    if (member->flags & MEMBER_IS_DECODED)
        change = member_change(side, tie->member, side->verb);
    if ((member->flags & MEMBER_IS_DECODED) || member->signature != id)
        add_change(d, side, tie->host, change);
}

static void compare_externs(struct differ *d)
{
    const struct image *older = d->older.image, *newer = d->newer.image;
    for (extern_id i = 0, j = 0; i < older->count.externs || j < newer->count.externs;) {
        int order = i == older->count.externs ? 1
                    : j == newer->count.externs
                        ? -1
                        : str_compare(image_str(older, i), image_str(newer, j));
        if (order < 0)
            add_lone_extern(d, &d->older, i, &d->diff->removed_externs);
        if (order > 0)
            add_lone_extern(d, &d->newer, j, &d->diff->added_externs);
        i += order <= 0;
        j += order >= 0;
    }
}

static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    int order = a->type.ptr == b->type.ptr ? 0 : str_compare(a->type, b->type);
    if (!order)
        order =
            a->subject != b->subject ? COMPARE(a->subject, b->subject) : COMPARE(a->verb, b->verb);
    if (!order)
        order = str_compare(a->text, b->text);
    return order ? order : str_compare(a->signature, b->signature);
}

struct diff diff_images(struct arena *arena, const struct image *older, const struct image *newer)
{
    struct diff diff = { older, newer };
    struct differ d = { arena, &diff, side_of(arena, older, CHANGE_REMOVED),
                        side_of(arena, newer, CHANGE_ADDED),
                        older->format_version != newer->format_version };
    keyed_vec declared[2] = { 0 }, capable[2] = { 0 };
    key_types(&d, &d.older, &declared[0], &capable[0]);
    key_types(&d, &d.newer, &declared[1], &capable[1]);
    pair_up(&d, declared[0], declared[1], compare_types);
    pair_up(&d, capable[0], capable[1], compare_capabilities);
    compare_externs(&d);
    vec_sort(&diff.changes, compare_changes);
    return diff;
}
