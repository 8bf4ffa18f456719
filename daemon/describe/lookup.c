/* lookup.c: tries a name as each kind of thing in turn. */
#include "describe/lookup.h"

#include "catalog/model.h"
#include "catalog/signature.h"
#include "resolve/answer.h"
#include "resolve/replacements.h"
#include "resolve/suggestions.h"

enum { NAMESAKE_LIMIT = 40 }; /* of a member that is named without its type */

const char *const named_kind_names[] = { "extern", "type", "member", "constant", "event" };

/* The signature within a line such as "... exception in EXTERN to 'Host.__name__Result'." */
static struct str signature_within(struct str line)
{
    size_t dot = str_find(line, AFTER_HOST);
    if (dot == STR_NOT_FOUND)
        return STR("");
    size_t start = dot, end = dot + 1;
    while (start && ascii_continues_name(line.ptr[start - 1]))
        start--;
    while (end < line.len && ascii_continues_name(line.ptr[end]))
        end++;
    struct str signature = str_slice(line, start, end);
    /* A stack trace names the wrapper's class. */
    if (str_ends_with(str_slice(line, 0, start), STR("Wrapper.Modules.")))
        str_strip_prefix(&signature, STR("Extern"));
    return signature;
}

/* NO_ID on a miss, which is no diagnostic. */
static type_id find_type(const struct speller *speller, struct str text)
{
    struct speller quiet = *speller;
    quiet.answer = &(struct resolution){ 0 };
    quiet.err = &(struct error){ "" };
    type_id type;
    if (spell_type(&quiet, text, AS_RECEIVER, &type) == STATUS_OK &&
        !quiet.answer->diagnostics.count)
        return type;
    const struct image *image = speller->r->image;
    struct range rows = IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, text));
    bool is_generic =
        rows.count &&
        image->definitions[image->types_by_short_name[rows.first].value].generic_parameters.count;
    if (is_generic) /* List, for List<T> */
        return image->types_by_short_name[rows.first].value;
    return type_by_token(speller->r, text);
}

/* gameObject stands for a GameObject, in code that is pasted. */
static type_id find_owner(const struct speller *speller, struct str text)
{
    type_id type = find_type(speller, text);
    if (type != NO_ID || !text.len || !ascii_is_lower(text.ptr[0]))
        return type;
    return find_type(speller, arena_printf(speller->r->arena, "%c%.*s", text.ptr[0] - 'a' + 'A',
                                           STR_ARG(str_skip(text, 1))));
}

static bool find_event(struct resolver *r, struct str name, struct named *named)
{
    const struct udon_event *event =
        event_find(events_of(r->arena, r->image), name, EVENT_BY_ANY_NAME);
    if (event)
        *named = (struct named){ NAMED_EVENT, true, .event = event };
    return event != NULL;
}

static bool find_member(struct resolver *r, type_id type, struct str name, struct named *named)
{
    *named = (struct named){ NAMED_CONSTANT, true, .type = type,
                             .constant = enum_constant(r, type, name) };
    if (named->constant != NO_ID)
        return true;
    if (str_is(type_get(r, type).name, UDON_SHARP_BEHAVIOUR) && find_event(r, name, named))
        return true;
    *named = (struct named){ NAMED_MEMBER, .type = type };
    reach_vec all = members_visible(r, type);
    for (size_t i = 0; i < all.count; i++)
        if (str_eq(member_name(r, all.items[i].member), name))
            vec_push(r->arena, &named->members, all.items[i]);
    named->is_found = named->members.count > 0;
    return named->is_found;
}

/* What a behaviour has under that name, or else what any type exposes. */
static bool find_bare_member(struct resolver *r, struct str name, struct named *named)
{
    const struct image *image = r->image;
    type_id behaviour = type_by_runtime_name(r, STR(UDON_SHARP_BEHAVIOUR));
    if (behaviour != NO_ID && find_member(r, behaviour, name, named))
        return true;
    *named = (struct named){ NAMED_MEMBER };
    string_id wanted = image_find_string(image, name);
    for (member_id id = 0; id < image->count.members && named->members.count < NAMESAKE_LIMIT; id++)
        if (image->members[id].name == wanted && (image->members[id].flags & MEMBER_IS_EXPOSED))
            vec_push(r->arena, &named->members, { id, image->members[id].signature });
    named->is_found = named->members.count > 0;
    return named->is_found;
}

static void diagnose_member(struct speller *speller, type_id type, struct str name)
{
    struct resolver *r = speller->r;
    struct buf message = { .arena = r->arena };
    struct str owner = type_text(r, type, STYLE_SHORT);
    buf_printf(&message, "%s has no member '%.*s'%s", owner.ptr, STR_ARG(name),
               r->image->is_partial ? " in the starter catalog" : "");
    str_vec nearest = suggest_member_names(r, type, name, speller->rules);
    struct str advice = replacement_for_name(r, owner, name);
    if (advice.len) {
        buf_printf(&message, "; %.*s", STR_ARG(advice));
    } else if (nearest.count) {
        buf_puts(&message, "; did you mean ");
        buf_put_choices(&message, nearest.items, nearest.count);
        buf_putc(&message, '?');
    }
    answer_diagnose(r, speller->answer, SEVERITY_ERROR, "unknown-member", "%s",
                    buf_str(&message).ptr);
}

/* Mathf.Clamp(a, b); and GetComponent<Light>() name their members well enough. */
static struct str without_call(struct str text)
{
    struct str rest;
    str_cut(text, STR("("), &text, &rest);
    str_strip_suffix(&text, STR(";"));
    size_t dot = str_find_last(text, '.'), start = dot == STR_NOT_FOUND ? 0 : dot;
    size_t bracket = str_find(str_skip(text, start), STR("<"));
    return str_trim(bracket == STR_NOT_FOUND ? text : str_slice(text, 0, start + bracket));
}

enum status named_find(struct speller *speller, struct str text, struct named *named)
{
    struct resolver *r = speller->r;
    *named = (struct named){ NAMED_EXTERN, .signature = signature_within(text) };
    if (named->signature.len) {
        named->is_found = image_find_extern(r->image, named->signature) != NO_ID;
        return STATUS_OK;
    }
    str_strip_prefix(&text, STR("%"));
    type_id type = find_type(speller, text);
    bool is_foreign = type < r->image->count.definitions &&
                      (r->image->definitions[type].flags & DEFINITION_IS_ADDED);
    struct str name = with_dots(r->arena, without_call(text));
    if ((type == NO_ID || is_foreign) && find_event(r, name, named)) /* Update is a type too */
        return STATUS_OK;
    if (type != NO_ID) {
        *named = (struct named){ NAMED_TYPE, true, .type = type };
        return STATUS_OK;
    }

    size_t dot = str_find_last(name, '.');
    type_id owner = dot == STR_NOT_FOUND ? NO_ID : find_owner(speller, str_slice(name, 0, dot));
    if (owner != NO_ID) {
        if (!find_member(r, owner, str_skip(name, dot + 1), named))
            diagnose_member(speller, owner, str_skip(name, dot + 1));
        return STATUS_OK;
    }
    if (dot == STR_NOT_FOUND && find_bare_member(r, name, named))
        return STATUS_OK;
    *named = (struct named){ NAMED_TYPE, .type = NO_ID };
    return spell_type(speller, text, AS_VALUE, &type); /* for its diagnostic */
}

static void describe_constant(struct describer *d, const struct named *named)
{
    struct hit hit = hit_of(USE_CONSTANT, named->constant, named->type, false);
    page_line(&d->page, BLOCK_DECLARATION, 0,
              (struct page_cell){ INK_BOLD, hit_declaration(d, &hit), true });
    describe_denial(d, constant_denial(d, named->type, named->constant));
    /* An exposed enum has each constant as a field too. */
    struct range fields =
        image_own_members(d->r->image, named->type, d->r->image->constants[named->constant].name);
    if (fields.count)
        describe_member_remarks(d, fields.first);
}

void describe_named(struct describer *d, const struct named *named, bool shows_all)
{
    if (named->kind == NAMED_EXTERN && !named->is_found)
        describe_unknown_extern(d, named->signature);
    if (!named->is_found)
        return;
    switch (named->kind) {
    case NAMED_EXTERN:
        describe_extern(d, image_find_extern(d->r->image, named->signature));
        break;
    case NAMED_TYPE:
        describe_type(d, named->type, shows_all);
        break;
    case NAMED_MEMBER:
        describe_members(d, named->members);
        break;
    case NAMED_CONSTANT:
        describe_constant(d, named);
        break;
    case NAMED_EVENT:
        describe_event(d, named->event);
        break;
    }
}
