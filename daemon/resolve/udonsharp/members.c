/* members.c: the extern of a method, constructor, accessor or array operation. */
#include "resolve/csharp/uses.h"
#include "resolve/udonsharp/judge.h"

static type_id slot_of(const struct judge *j, const struct cs_member *member, type_id declared,
                       struct type_list type_arguments)
{
    return judge_slot(j, cs_member_type(j->r, member, declared, type_arguments));
}

/* A result keeps the name of a VRC.SDKBase type, where a parameter takes its subclass's. */
static type_id result_of(const struct judge *j, const struct cs_member *member,
                         struct type_list type_arguments)
{
    struct resolver *r = j->r;
    type_id type = judge_actual(
        j, cs_member_type(r, member, member_get(r, member->id)->result, type_arguments));
    bool keeps_name = type < r->image->count.definitions &&
                      str_starts_with(type_get(r, type).name, STR("VRC.SDKBase."));
    return keeps_name ? type : udonsharp_slot_type(r, type);
}

/* An accessor of either kind, whichever the record is: SystemSingle ends both. */
static extern_id field_extern(const struct judge *j, const struct cs_member *field, type_id host,
                              enum member_kind kind)
{
    struct resolver *r = j->r;
    struct extern_name name =
        extern_name_start(r, host, accessor_prefix(kind), member_name(r, field->id));
    type_id type = cs_value_type(r, member_get(r, field->id));
    return extern_name_find(&name, slot_of(j, field, type, (struct type_list){ 0 }));
}

static extern_id spell_member(const struct judge *j, const struct cs_member *member, type_id host,
                              struct type_list type_arguments, bool marks_references)
{
    struct resolver *r = j->r;
    const struct image_member *record = member_get(r, member->id);
    if (type_get(r, host).kind == KIND_GENERIC)
        return NO_ID; /* UdonSharp spells such a host with .NET's backquotes */
    if (member_is_field(record))
        return field_extern(j, member, host, record->kind);

    bool is_constructor = record->kind == MEMBER_CONSTRUCTOR;
    struct extern_name name =
        extern_name_start(r, host, accessor_prefix(record->kind),
                          is_constructor ? STR("ctor") : member_name(r, member->id));
    range_foreach(i, record->parameters) {
        const struct image_parameter *parameter = parameter_get(r, i);
        extern_name_add(&name, slot_of(j, member, parameter->type, type_arguments),
                        marks_references && parameter->passing != PASSING_VALUE);
    }
    if (is_constructor && !record->parameters.count)
        buf_puts(&name.text, "__");
    return extern_name_find(&name, is_constructor ? host : result_of(j, member, type_arguments));
}

extern_id judge_member_extern(const struct judge *j, const struct cs_member *member,
                              struct type_list type_arguments)
{
    return spell_member(j, member, judge_slot(j, member->owner), type_arguments, true);
}

extern_id judge_extern_on(const struct judge *j, const struct cs_member *member, type_id host)
{
    return spell_member(j, member, judge_slot(j, host), j->bound->choice.type_arguments, false);
}

/* The receiver's interfaces are tried as hosts, and then its own type, but none of its bases. */
static extern_id second_try(const struct judge *j, const struct cs_member *member)
{
    struct resolver *r = j->r;
    type_id receiver = judge_actual(j, j->query->type);
    bool is_array = cs_array_element(r, receiver) != NO_ID;
    struct type_list supertypes = type_supertypes(r, is_array ? TYPE_SYSTEM_ARRAY : receiver);
    for (size_t i = 0; i < supertypes.count; i++) {
        type_id host = supertypes.items[i];
        extern_id found = cs_is_interface(r, host) ? judge_extern_on(j, member, host) : NO_ID;
        if (found != NO_ID)
            return found;
    }
    return judge_extern_on(j, member, receiver);
}

/* Even a plain assignment to a field is bound as a read first. */
static bool lacks_getter(const struct judge *j, const struct cs_member *field)
{
    return member_get(j->r, field->id)->kind == MEMBER_FIELD_SETTER &&
           field_extern(j, field, judge_slot(j, field->owner), MEMBER_FIELD_GETTER) == NO_ID &&
           field_extern(j, field, judge_slot(j, j->query->type), MEMBER_FIELD_GETTER) == NO_ID;
}

static bool mentions_unknown(const struct judge *j)
{
    struct type_list arguments = j->bound->choice.type_arguments;
    for (size_t i = 0; i < arguments.count; i++)
        if (cs_fits_anything(j->r, judge_slot(j, arguments.items[i])))
            return true;
    return cs_fits_anything(j->r, judge_slot(j, j->query->type));
}

void judge_settle(struct judge *j, extern_id signature)
{
    member_id member = j->bound->member;
    if (signature != NO_ID)
        j->verdict.signature = judge_allowed(j, signature, member);
    else if (mentions_unknown(j))
        j->verdict.ruling = MAX(j->verdict.ruling, UDONSHARP_CANNOT_TELL);
    else
        judge_rule(j, UDONSHARP_NOT_EXPOSED, "%s%s is not exposed to Udon",
                   member_is_setter(member_get(j->r, member)) ? "setting " : "",
                   member_brief(j->r, member).ptr);
}

/* A class that is no behaviour offers static methods and constants, and nothing else. */
static void judge_source_member(struct judge *j)
{
    struct resolver *r = j->r;
    const struct image_member *record = member_get(r, j->bound->member);
    const char *problem = NULL;
    if (record->flags & MEMBER_IS_CONSTANT)
        return;
    if (record->kind == MEMBER_OPERATOR)
        problem = "user-defined operators; call a static method instead";
    else if (record->kind == MEMBER_CONSTRUCTOR)
        problem = "constructors of your own types; keep the data in a behaviour, arrays or a "
                  "DataDictionary instead";
    else if (udonsharp_is_behaviour(r, record->owner) || !cs_has_known_supertypes(r, record->owner))
        return;
    else if (record->kind != MEMBER_METHOD)
        problem = "fields and properties outside a behaviour; use a constant or a static method "
                  "instead";
    else if (!(record->flags & MEMBER_IS_STATIC))
        problem = "instance methods outside a behaviour; make the method static instead";
    if (problem)
        judge_rule(j, UDONSHARP_NOT_SUPPORTED, "%s cannot be used: UdonSharp does not support %s",
                   member_brief(r, j->bound->member).ptr, problem);
}

static extern_id plain_extern(const struct judge *j)
{
    const struct cs_candidate *choice = &j->bound->choice;
    extern_id signature = judge_member_extern(j, &choice->member, choice->type_arguments);
    if (signature == NO_ID && !(member_get(j->r, choice->member.id)->flags & MEMBER_IS_STATIC))
        signature = second_try(j, &choice->member);
    return lacks_getter(j, &choice->member) ? NO_ID : signature;
}

static extern_id remembered_extern(const struct judge *j)
{
    struct resolver *r = j->r;
    if (!r->lasting || j->bound->choice.type_arguments.count)
        return plain_extern(j);
    uint64_t key = id_pair(j->bound->member, judge_actual(j, j->query->type));
    const struct id_entry *known = id_table_find(&r->memos.externs, key);
    if (known)
        return known->id;
    extern_id signature = plain_extern(j);
    return id_table_insert(r->lasting, &r->memos.externs, key)->id = signature;
}

void judge_member(struct judge *j)
{
    if (member_is_declared(j->r, j->bound->member))
        judge_source_member(j);
    else if (!judge_lowering(j))
        judge_settle(j, remembered_extern(j));
}

static extern_id array_extern(struct resolver *r, enum query_kind kind, type_id array)
{
    type_id element = cs_array_element(r, array), unity_object = unity_types(r)->object;
    if (kind == QUERY_NEW)
        return extern_find(r, array, "ctor", TYPE_I32, NO_ID, array);
    if (element == unity_object || type_has_supertype(r, element, unity_object)) {
        element = TYPE_OBJECT;
        array = type_array(r, element);
    }
    return kind == QUERY_GET ? extern_find(r, array, "Get", TYPE_I32, NO_ID, element)
                             : extern_find(r, array, "Set", TYPE_I32, element, TYPE_VOID);
}

void judge_array(struct judge *j)
{
    struct resolver *r = j->r;
    type_id array = judge_slot(j, j->query->type);
    if (cs_fits_anything(r, array)) {
        j->verdict.ruling = UDONSHARP_CANNOT_TELL;
        return;
    }
    extern_id signature = array_extern(r, j->query->kind, array);
    if (signature != NO_ID)
        j->verdict.signature = judge_allowed(j, signature, NO_ID);
    else
        judge_rule(j, UDONSHARP_NOT_EXPOSED,
                   "Udon cannot %s %s; use an array of a base type, or object[], instead",
                   j->query->kind == QUERY_NEW ? "create a" : "index a",
                   cs_type_name(r, judge_actual(j, j->query->type)));
}
