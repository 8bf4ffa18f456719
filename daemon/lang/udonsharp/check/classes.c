/* classes.c: what UdonSharp lets a behaviour declare, and a class that a behaviour uses. */
#include "lang/udonsharp/check/rules.h"
#include "os/path.h"

enum { RESERVED_EXECUTION_ORDERS = 1000000 }; /* the lowest ones are UdonSharp's own */

static struct str script_name(const struct us_file *file)
{
    struct str name = str_from(os_path_name(file->path));
    str_strip_suffix(&name, STR(".cs"));
    return name;
}

static bool is_concrete(const struct us_type *type)
{
    return !(type->modifiers & US_ABSTRACT) && !type->type_parameters.count;
}

/* Where a project has no assets at all, one part of each behaviour is taken to have one. */
static const struct us_part *main_part(const struct us_compilation *c, const struct us_type *type)
{
    for (const struct us_part *part = type->parts; part; part = part->next)
        if (c->sources.has_program_assets ? part->file->program_assets > 0
                                          : str_eq(script_name(part->file), type->name))
            return part;
    return NULL;
}

/* Libraries cast an object[] to a behaviour with static members alone, to have a type of their own.
 * Its file needs no program asset, unless another behaviour there does. */
static bool is_mere_type(const struct us_part *part)
{
    const struct us_file *file = part->file;
    for (size_t i = 0; i < file->parts.count; i++) {
        const struct us_type *other = file->parts.items[i]->type;
        if (other->is_behaviour && is_concrete(other) && str_eq(other->name, script_name(file)))
            return false;
    }
    for (const struct us_member *member = part->members; member; member = member->next)
        if (!us_is_static(member))
            return false;
    return part->members;
}

static void check_without_asset(struct us_binder *b)
{
    const struct us_part *part = b->site.part;
    const struct us_type *type = part->type;
    if (!is_concrete(type) || part != type->parts || main_part(b->c, type) || type->heirs)
        return;
    if (b->c->sources.has_program_assets)
        us_error(b, part->decl->name.span, US_CODE_NO_PROGRAM_ASSET,
                 "%.*s has no program asset, so UdonSharp does not compile it; in Unity, create an "
                 "Udon C# Program Asset and give it this script",
                 STR_ARG(type->name));
    else if (os_path_is_absolute(part->file->path) && !is_mere_type(part))
        us_error(b, part->decl->name.span, US_CODE_PROGRAM_ASSET,
                 "a behaviour must have the name of its file; move it to %.*s.cs",
                 STR_ARG(type->name));
}

static void check_program_asset(struct us_binder *b)
{
    const struct us_part *part = b->site.part;
    const struct us_type *type = part->type;
    struct span span = part->decl->name.span;
    bool has_file_name = str_eq(script_name(part->file), type->name);
    if (!part->file->program_assets)
        check_without_asset(b);
    else if (!has_file_name && !(type->modifiers & US_ABSTRACT))
        us_error(
            b, span, US_CODE_PROGRAM_ASSET,
            "a behaviour must have the name of its file; rename it to %.*s, or move it to %.*s.cs",
            STR_ARG(script_name(part->file)), STR_ARG(type->name));
    else if (has_file_name && !is_concrete(type))
        us_error(b, span, US_CODE_PROGRAM_ASSET,
                 "an abstract or generic behaviour cannot have a program asset; delete the asset");
    else if (has_file_name &&
             (part->file->program_assets > 1 || main_part(b->c, type)->file != part->file))
        us_error(b, span, US_CODE_PROGRAM_ASSET,
                 "%.*s has more than one program asset; delete all but one", STR_ARG(type->name));
}

/* UdonSharpBehaviour has a few interfaces itself, which may be repeated. */
static void check_interfaces(struct us_binder *b)
{
    const struct us_part *part = b->site.part;
    us_node_foreach(base, part->decl->bases) {
        type_id type = us_resolve_type(&b->site, base);
        bool is_new = type == b->c->error ? base != part->decl->bases
                                          : cs_is_interface(b->r, type) &&
                                                !cs_derives_from(b->r, b->c->behaviour, type);
        if (is_new && !str_ends_with(us_text(b, base->span), STR("ISerializationCallbackReceiver")))
            us_reject(b, base->span, US_CODE_UNSUPPORTED_DECLARATION,
                      "a behaviour cannot implement an interface; derive from an abstract "
                      "behaviour, or hide it behind #if !COMPILER_UDONSHARP");
    }
}

static void check_execution_order(struct us_binder *b)
{
    const struct us_node *attribute = us_attribute(b->site.part->decl, "DefaultExecutionOrder");
    if (!attribute || !is_concrete(b->site.part->type))
        return;
    struct us_constant order = us_attribute_value(b, b->site.part, attribute);
    if (order.kind == US_CONSTANT_INTEGER && order.integer < INT32_MIN + RESERVED_EXECUTION_ORDERS)
        us_reject(b, attribute->span, US_CODE_UNSUPPORTED_DECLARATION,
                  "execution orders below int.MinValue + %d are reserved",
                  RESERVED_EXECUTION_ORDERS);
}

/* It is enough that the class has such a method. */
static void check_defaults(struct us_binder *b, const struct us_member *member)
{
    const type_id *type = member->parameters.items;
    us_decl_foreach(parameter, member->decl->parameters) {
        const struct us_type *own = parameter->body_form ? us_type_of(b->c, *type) : NULL;
        if (own && own->kind == US_DECL_ENUM && !own->is_external)
            us_reject(
                b, parameter->name.span, US_CODE_UNSUPPORTED_DECLARATION,
                "UdonSharp fails on a default for a parameter of your own enum; write an overload");
        type++;
    }
}

void us_check_class(struct us_binder *b)
{
    const struct us_part *part = b->site.part;
    us_decl_foreach(decl, part->decl->members)
        if (us_decl_is_type(decl) && !us_tree_of(part->file)->is_broken)
            us_reject(b, decl->name.span, US_CODE_UNSUPPORTED_DECLARATION,
                      "UdonSharp does not compile a type inside a class; move %.*s out of %.*s",
                      STR_ARG(decl->name.text), STR_ARG(part->type->name));
    for (const struct us_member *member = part->members; member; member = member->next)
        check_defaults(b, member);
    if (!part->type->is_behaviour)
        return;
    check_program_asset(b);
    check_interfaces(b);
    check_execution_order(b);
    us_check_sync_mode(b);
}

static const char *refusal_for_behaviour(const struct us_member *member)
{
    const struct us_decl *decl = member->decl;
    if (decl->kind == US_DECL_OPERATOR || decl->kind == US_DECL_CONVERSION)
        return "UdonSharp does not compile your own operators; call a static method";
    if (us_is_static(member))
        return NULL;
    if (decl->modifiers & US_EXTERN)
        return "a behaviour's methods cannot be extern";
    if (decl->kind == US_DECL_CONSTRUCTOR || decl->kind == US_DECL_DESTRUCTOR)
        return "a behaviour cannot have a constructor or a destructor; use Start and OnDestroy";
    if (decl->type_parameters)
        return "a behaviour's generic methods must be static";
    return NULL;
}

/* A property that has a hidden field. */
static bool is_automatic(const struct us_decl *decl)
{
    return decl->kind == US_DECL_PROPERTY && decl->members && !decl->members->body_form &&
           !(decl->modifiers & US_ABSTRACT);
}

static const char *refusal_for(const struct us_member *member)
{
    const struct us_decl *decl = member->decl;
    bool is_property = decl->kind == US_DECL_PROPERTY || decl->kind == US_DECL_INDEXER;

    if (decl->kind == US_DECL_EVENT)
        return "UdonSharp does not compile events; keep an array of behaviours, and call "
               "SendCustomEvent on each";
    if ((decl->kind == US_DECL_FIELD || is_automatic(decl)) && us_is_static(member) &&
        !us_is_constant(member))
        return "UdonSharp has no static fields; make it a const, or an instance field of a "
               "behaviour";
    if ((decl->modifiers & US_PARTIAL) && us_can_be_compiled(member))
        return "UdonSharp does not compile partial methods; declare the method once, with its body";
    if (member->part->type->is_behaviour)
        return refusal_for_behaviour(member);
    return is_property ? "a class that is no behaviour cannot have properties once a behaviour "
                         "uses it; make this a static method"
                       : NULL;
}

static bool hides(const struct us_binder *b, const struct us_member *member,
                  const struct us_member *other)
{
    if (member->decl->kind != other->decl->kind)
        return false;
    if (member->decl->kind == US_DECL_FIELD)
        return !us_is_constant(other);
    if (is_automatic(member->decl) && is_automatic(other->decl))
        return true;
    for (size_t i = 0; i < member->parameters.count; i++)
        if (member->parameters.items[i] == b->c->error)
            return false;
    return !(member->decl->modifiers & (US_OVERRIDE | US_ABSTRACT)) && !member->decl->bases &&
           member->decl->kind <= US_DECL_METHOD && us_same_parameters(member, other);
}

static void check_hiding(struct us_binder *b)
{
    const struct us_member *member = b->site.member;
    struct us_name name = member->decl->name;
    for (const struct us_type *base = member->part->type->base; base; base = base->base) {
        for (const struct us_member *other = us_own_member(base, name.text); other;
             other = other->namesake) {
            if (!hides(b, member, other) || base->is_external)
                continue;
            us_reject(b, name.span, US_CODE_UNSUPPORTED_DECLARATION,
                      "'%.*s' hides a member of %.*s, which UdonSharp does not allow; %s",
                      STR_ARG(name.text), STR_ARG(base->name),
                      member->decl->modifiers & US_OVERRIDE
                          ? "give the override accessors with bodies"
                      : member->decl->kind == US_DECL_FIELD
                          ? "rename one of them"
                          : "make that one virtual and this an override, or rename one");
            return;
        }
    }
}

static void check_callback(struct us_binder *b)
{
    const struct us_member *field = b->site.member;
    const struct us_node *attribute = us_attribute(field->decl, "FieldChangeCallback");
    if (!attribute || field->part->type->is_incomplete)
        return;
    struct us_constant name = us_attribute_value(b, field->part, attribute);
    if (name.kind != US_CONSTANT_STRING)
        return;
    const struct us_member *property = us_own_member(field->part->type, name.text);
    if (!property || property->decl->kind != US_DECL_PROPERTY)
        us_reject(b, attribute->call.arguments->span, US_CODE_FIELD_CALLBACK,
                  "%.*s itself declares no property '%.*s'", STR_ARG(field->part->type->name),
                  STR_ARG(name.text));
    else if (property->type != field->type && property->type != b->c->error &&
             field->type != b->c->error)
        us_reject(b, attribute->call.arguments->span, US_CODE_FIELD_CALLBACK,
                  "the property '%.*s' must have the field's type, %s", STR_ARG(name.text),
                  us_type_name(b, field->type));
}

void us_check_class_member(struct us_binder *b)
{
    const struct us_member *member = b->site.member;
    const struct us_decl *decl = member->decl;
    const char *refusal = refusal_for(member);
    if (refusal)
        us_reject(b, decl->name.span, US_CODE_UNSUPPORTED_DECLARATION, "%s", refusal);
    if (refusal || !us_can_be_compiled(member))
        return;
    check_hiding(b);

    if (decl->modifiers & US_ASYNC)
        us_reject(b, decl->name.span, US_CODE_MISCOMPILED,
                  "UdonSharp ignores 'async', and runs the method at once; remove it");
    if (!member->part->type->is_behaviour)
        return;
    if (decl->kind == US_DECL_FIELD && !us_is_constant(member)) {
        check_callback(b);
        us_check_synced_field(b);
    } else if (decl->kind == US_DECL_METHOD) {
        us_check_event(b);
        us_check_network_callable(b);
    }
}

static bool has_reference_parameter(const struct us_member *member)
{
    us_decl_foreach(parameter, member->decl->parameters)
        if (parameter->modifiers & (US_REF | US_OUT))
            return true;
    return false;
}

/* NULL if UdonSharp can emit the use. */
static struct diagnostic *reject_use(struct us_binder *b, const struct us_question *question,
                                     const struct us_member *member)
{
    const struct us_type *owner = member->part->type;
    struct str name = member->decl->name.text;
    bool is_on_this = question->query.value.form == VALUE_THIS;
    if (question->query.kind == QUERY_SET && !is_on_this &&
        us_attribute(member->decl, "FieldChangeCallback"))
        return us_reject(
            b, question->span, US_CODE_FIELD_CALLBACK,
            "'%.*s' has a [FieldChangeCallback], so only its own behaviour can assign it; "
            "assign the property",
            STR_ARG(name));
    if (owner == b->site.part->type && owner->type_parameters.count && owner->is_behaviour &&
        is_on_this && !us_is_static(member))
        return us_reject(
            b, question->span, US_CODE_UNSUPPORTED_USE,
            "UdonSharp fails when a generic behaviour uses its own members; move '%.*s' to a "
            "base that is not generic",
            STR_ARG(name));
    if (has_reference_parameter(member) && us_attribute(b->site.member->decl, "RecursiveMethod"))
        return us_reject(
            b, question->span, US_CODE_UNSUPPORTED_USE,
            "a [RecursiveMethod] cannot call '%.*s', which has a ref or out parameter; "
            "return the value, or keep it in a field",
            STR_ARG(name));
    return NULL;
}

void us_check_use(struct us_binder *b, const struct us_question *question,
                  const struct us_member *member)
{
    const struct us_type *owner = member->part->type;
    if (owner->is_external && !owner->is_behaviour && us_is_static(member) &&
        !us_is_constant(member))
        us_reject(b, question->span, US_CODE_NOT_EXPOSED,
                  "%.*s is in an assembly that UdonSharp does not compile; give that assembly a U# "
                  "Assembly Definition",
                  STR_ARG(owner->name));
    else
        us_when_emitted(b, reject_use(b, question, member));
}
