/* member.c: the members that share a name, with their documentation. */
#include "catalog/supplement.h"
#include "describe/describe.h"
#include "resolve/replacements.h"

enum { TEXT_LIMIT = 3 }; /* overloads mostly repeat one another */

/* An override has no text of its own. */
static struct str member_documentation(const struct resolver *r, member_id member)
{
    if (member_is_declared(r, member))
        return STR("");
    struct str text = supplement_member_doc(r->image, member);
    const struct image_member *record = member_get(r, member);
    if (text.len || !(record->flags & MEMBER_IS_OVERRIDE))
        return text;
    member_vec namesakes = members_named(r, record->owner, member_name(r, member));
    for (size_t i = 0; !text.len && i < namesakes.count; i++)
        if (members_collide(r, member, namesakes.items[i]))
            text = supplement_member_doc(r->image, namesakes.items[i]);
    return text;
}

static struct str obsolete_text(const struct resolver *r, member_id member)
{
    if (!(member_get(r, member)->flags & MEMBER_IS_OBSOLETE))
        return STR("");
    struct str message = supplement_member_obsolete(r->image, member);
    return arena_printf(r->arena, "Obsolete%s %.*s", message.len ? ":" : ".", STR_ARG(message));
}

void describe_member_remarks(struct describer *d, member_id member)
{
    page_line(&d->page, BLOCK_PROSE, 2,
              (struct page_cell){ INK_PLAIN, member_documentation(d->r, member) });
    page_line(&d->page, BLOCK_PROSE, 2,
              (struct page_cell){ INK_YELLOW, str_trim(obsolete_text(d->r, member)) });
}

struct page_cell not_exposed_cell(struct describer *d, struct str replacement)
{
    return (struct page_cell){ INK_YELLOW,
                               arena_printf(d->r->arena, "not exposed%s%.*s",
                                            replacement.len ? "; " : "", STR_ARG(replacement)) };
}

/* What scripts usually give a generic method: its constraint, if that is narrower, or GameObject.
 */
static type_id usual_type_argument(struct resolver *r, const struct image_member *member)
{
    type_id game_object = type_by_runtime_name(r, STR("UnityEngine.GameObject"));
    struct type_list constraints =
        type_list_get(r, generic_parameter_get(r, member->generic_parameters.first)->constraints);
    return game_object == NO_ID ? TYPE_OBJECT
           : constraints.count && !type_has_supertype(r, game_object, constraints.items[0])
               ? constraints.items[0]
               : game_object;
}

bool member_is_rewritten(struct describer *d, member_id id)
{
    struct resolver *r = d->r;
    const struct image_member *member = member_get(r, id);
    if (d->rules != RULES_UDONSHARP || member->kind != MEMBER_METHOD ||
        member->generic_parameters.count > 1 ||
        (member->flags & (MEMBER_IS_NAME_ONLY | MEMBER_IS_VIRTUAL)))
        return false;
    type_id type_argument =
        member->generic_parameters.count ? usual_type_argument(r, member) : NO_ID;
    struct query query = { RULES_UDONSHARP,
                           QUERY_METHOD,
                           .type = member->owner,
                           .member = member_name(r, id),
                           .type_arguments = { &type_argument, member->generic_parameters.count },
                           .needs_no_advice = true };
    struct argument *arguments = arena_array(r->arena, struct argument, member->parameters.count);
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = parameter_get(r, i);
        arguments[query.arguments.count++] =
            (struct argument){ type_substitute(r, parameter->type, (struct type_list){ 0 },
                                               query.type_arguments),
                               parameter->passing };
    }
    query.arguments.items = arguments;
    struct resolution answer = resolve(r, &query);
    return answer.selected && !resolution_has_error(&answer);
}

/* What stands in an extern's place. C# needs none for a constant. */
static struct page_cell absence_of(struct describer *d, member_id member)
{
    struct stated_value constant = supplement_constant(d->r->image, member);
    if (constant.has_text)
        return (struct page_cell){ INK_GREEN,
                                   arena_concat(d->r->arena, STR("the constant "), constant.text) };
    if (member_is_rewritten(d, member))
        return (struct page_cell){ INK_GREEN, STR("UdonSharp compiles it to other externs") };
    return not_exposed_cell(d, replacement_for_member(d->r, member));
}

struct str member_denial(struct describer *d, struct reach reach)
{
    const struct image *image = d->r->image;
    bool has_extern = reach.signature != NO_ID;
    if (!d->policy || (!has_extern && !member_is_rewritten(d, reach.member)))
        return STR("");
    return policy_check_member(d->r->arena, d->policy, image, reach.member,
                               has_extern ? image->externs[reach.signature].host : NO_ID,
                               reach.signature);
}

void describe_denial(struct describer *d, struct str denial)
{
    page_line(&d->page, BLOCK_PROSE, 2, (struct page_cell){ INK_RED, denial });
}

struct page_row member_row(struct describer *d, struct reach reach)
{
    struct str declaration = member_text(d->r, reach.member, d->style);
    struct str denial = member_denial(d, reach);
    if (denial.len)
        return (struct page_row){ { { INK_DIM, declaration, true }, { INK_RED, denial } } };
    if (reach.signature == NO_ID)
        return (struct page_row){ { { INK_DIM, declaration, true }, absence_of(d, reach.member) } };
    return (struct page_row){ { { INK_PLAIN, declaration, true },
                                { INK_GREEN, image_str(d->r->image, reach.signature), true } } };
}

static bool is_new(struct describer *d, struct map *seen, struct str text)
{
    bool added = false;
    if (text.len)
        map_insert(d->r->arena, seen, text, &added);
    return added;
}

/* KeyCode.E is clearer than 101. */
static struct str default_text(struct describer *d, uint32_t index)
{
    const struct image *image = d->r->image;
    type_id type = image->parameters[index].type;
    struct stated_value value = supplement_default(image, index);
    if (!value.has_text)
        return type_shape(d->r, type) == SHAPE_REFERENCE ? STR("null") : STR("default");
    struct range constants =
        type < image->count.definitions ? image->definitions[type].constants : (struct range){ 0 };
    range_foreach(i, constants)
        if (str_eq(image_str(image, image->constants[i].value), value.text))
            return arena_printf(d->r->arena, "%s.%s", type_text(d->r, type, STYLE_SHORT).ptr,
                                image_str(image, image->constants[i].name).ptr);
    return type == TYPE_STRING ? arena_printf(d->r->arena, "\"%s\"", value.text.ptr) : value.text;
}

static struct str parameter_text(struct describer *d, uint32_t index)
{
    struct str text = supplement_parameter_doc(d->r->image, index);
    if (!(d->r->image->parameters[index].flags & PARAMETER_IS_OPTIONAL))
        return text;
    return str_trim(arena_printf(d->r->arena, "%s Optional; the default is %s.", text.ptr,
                                 default_text(d, index).ptr));
}

static void describe_parameters(struct describer *d, reach_vec members)
{
    const struct image *image = d->r->image;
    struct map seen = { 0 };
    for (size_t i = 0; i < members.count; i++) {
        range_foreach(j, image->members[members.items[i].member].parameters) {
            struct str name = image_str(image, image->parameters[j].name),
                       text = parameter_text(d, j);
            if (!text.len || !is_new(d, &seen, name))
                continue;
            if (seen.entries.count == 1)
                page_line(&d->page, BLOCK_HEADING, 0,
                          (struct page_cell){ INK_BOLD, STR("Parameters") });
            page_begin(&d->page, BLOCK_PROSE, 2);
            page_add(&d->page, (struct page_row){
                                   { { INK_CYAN, name, true },
                                     { INK_PLAIN, arena_concat(d->r->arena, STR(": "), text) } } });
        }
    }
}

void describe_members(struct describer *d, reach_vec members)
{
    page_begin(&d->page, BLOCK_TABLE, 0);
    for (int is_exposed = 1; is_exposed >= 0; is_exposed--)
        for (size_t i = 0; i < members.count; i++)
            if ((members.items[i].signature != NO_ID) == is_exposed)
                page_add(&d->page, member_row(d, members.items[i]));

    struct map seen = { 0 };
    bool is_all_obsolete = members.count > 0;
    for (size_t i = 0; i < members.count; i++) {
        struct str text = member_documentation(d->r, members.items[i].member);
        is_all_obsolete &=
            (member_get(d->r, members.items[i].member)->flags & MEMBER_IS_OBSOLETE) != 0;
        if (seen.entries.count < TEXT_LIMIT && is_new(d, &seen, text))
            page_line(&d->page, BLOCK_PROSE, 2, (struct page_cell){ INK_PLAIN, text });
    }
    if (is_all_obsolete)
        page_line(&d->page, BLOCK_PROSE, 2,
                  (struct page_cell){ INK_YELLOW,
                                      str_trim(obsolete_text(d->r, members.items[0].member)) });
    describe_parameters(d, members);
}
