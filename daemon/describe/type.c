/* type.c: a type's facts, and its members in brief or in full. */
#include "catalog/supplement.h"
#include "describe/describe.h"
#include "resolve/answer.h"
#include "resolve/replacements.h"

enum {
    DECLARATION_LIMIT = 24, /* a type with more exposed members than this lists only their names */
    NAME_LIMIT = 150,       /* in one list */
    LESSER_NAME_LIMIT = 50, /* in one of what is inherited or not exposed */
};

#define DENIED_TITLE "Denied by the policy"

static void add_fact(struct describer *d, const char *label, struct str value)
{
    if (value.len)
        page_add(&d->page,
                 (struct page_row){ { { INK_DIM, str_from(label) }, { INK_PLAIN, value } } });
}

static struct str joined(struct describer *d, str_vec items, size_t limit)
{
    struct buf text = { .arena = d->r->arena };
    buf_put_list(&text, items.items, MIN(items.count, limit));
    if (items.count > limit)
        buf_printf(&text, " and %zu more", items.count - limit);
    return buf_str(&text);
}

static struct str standing_in_udon(struct describer *d, type_id type, bool has_members)
{
    const struct image_definition *definition = type_definition(d->r, type);
    if (definition ? definition->flags & DEFINITION_IS_EXPOSED : type_is_abi_available(d->r, type))
        return type_token(d->r, type);
    if (type_get(d->r, type).kind == KIND_OPAQUE && has_members)
        return STR("no type, only the host of these externs");
    if (str_is(type_get(d->r, type).name, UDON_SHARP_BEHAVIOUR))
        return STR("an UdonBehaviour");
    return not_exposed_cell(d, replacement_for_type(d->r, type)).text;
}

static struct str sync_modes_of(struct describer *d, type_id type)
{
    unsigned modes = type_sync_modes(d->r, type);
    str_vec names = { 0 };
    for (unsigned mode = 0; mode < SYNC_MODE_COUNT; mode++)
        if (modes & 1U << mode)
            vec_push(d->r->arena, &names, str_from(sync_mode_names[mode]));
    return modes == 1U << SYNC_NONE ? STR("none (synced, without interpolation)")
                                    : joined(d, names, SIZE_MAX);
}

static void describe_facts(struct describer *d, type_id type, bool has_members, bool shows_all)
{
    struct resolver *r = d->r;
    const struct image_definition *definition = type_definition(r, type);
    struct str name = type_text(r, type, STYLE_FULL);
    if (definition)
        name = arena_printf(r->arena, "%s %s", category_names[definition->category], name.ptr);
    page_line(&d->page, BLOCK_DECLARATION, 0, (struct page_cell){ INK_BOLD, name, true });

    str_vec bases = { 0 };
    if (definition) {
        type_id id = type_definition_id(r, type);
        page_line(&d->page, BLOCK_PROSE, 2,
                  (struct page_cell){ INK_PLAIN, supplement_type_doc(r->image, id) });
        range_foreach(i, definition->closure) {
            const struct image_definition *base = type_definition(r, r->image->type_lists[i]);
            if (shows_all || !base || base->category != CATEGORY_INTERFACE ||
                definition->category == CATEGORY_INTERFACE)
                vec_push(r->arena, &bases, type_text(r, r->image->type_lists[i], STYLE_FULL));
        }
    }
    page_begin(&d->page, BLOCK_TABLE, 2);
    add_fact(d, "in Udon", standing_in_udon(d, type, has_members));
    if (definition && definition->underlying != NO_ID)
        add_fact(d, "underlying", type_text(r, definition->underlying, STYLE_FULL));
    add_fact(d, "bases", joined(d, bases, SIZE_MAX));
    add_fact(d, "sync modes", sync_modes_of(d, type));
    if (definition && (definition->flags & DEFINITION_IS_OBSOLETE)) {
        struct str message = supplement_type_obsolete(r->image, type_definition_id(r, type));
        add_fact(d, "obsolete", message.len ? message : STR("yes"));
    }
}

static void add_heading(struct describer *d, struct str title)
{
    page_line(&d->page, BLOCK_HEADING, 0, (struct page_cell){ INK_BOLD, title });
}

static void describe_names(struct describer *d, struct str title, str_vec names, size_t limit)
{
    if (!names.count)
        return;
    add_heading(d, title);
    page_line(&d->page, BLOCK_PROSE, 2, (struct page_cell){ INK_PLAIN, joined(d, names, limit) });
}

struct str constant_denial(struct describer *d, type_id type, uint32_t constant)
{
    const struct image *image = d->r->image;
    return policy_check_constant(d->r->arena, d->policy, image, type,
                                 image_str(image, image->constants[constant].name));
}

static void describe_constants(struct describer *d, type_id type, bool shows_all)
{
    const struct image *image = d->r->image;
    const struct image_definition *definition = type_definition(d->r, type);
    struct range constants = definition ? definition->constants : (struct range){ 0 };
    if (!shows_all && constants.count > DECLARATION_LIMIT) {
        str_vec allowed = { 0 }, denied = { 0 };
        range_foreach(i, constants) {
            str_vec *names = constant_denial(d, type, i).len ? &denied : &allowed;
            vec_push(d->r->arena, names, image_str(image, image->constants[i].name));
        }
        describe_names(d, STR("Constants"), allowed, NAME_LIMIT);
        describe_names(d, STR(DENIED_TITLE), denied, LESSER_NAME_LIMIT);
    } else if (constants.count) {
        add_heading(d, STR("Constants"));
        page_begin(&d->page, BLOCK_TABLE, 2);
        range_foreach(i, constants)
            page_add(&d->page,
                     (struct page_row){
                         { { INK_PLAIN, image_str(image, image->constants[i].name), true },
                           { INK_GREEN, image_str(image, image->constants[i].value) },
                           { INK_RED, constant_denial(d, type, i) } } });
    }
}

static void describe_rows(struct describer *d, struct str title, reach_vec members,
                          bool has_signatures)
{
    if (!members.count)
        return;
    add_heading(d, title);
    page_begin(&d->page, BLOCK_TABLE, 2);
    for (size_t i = 0; i < members.count; i++) {
        struct page_row row = member_row(d, members.items[i]);
        page_add(&d->page, has_signatures ? row : (struct page_row){ { row.cells[0] } });
    }
}

/* The sections of a brief description. A name stands in the first that one of its members fits. */
enum section {
    PROPERTIES,
    METHODS,
    OPERATORS,
    EVENTS,
    INHERITED,
    DENIED,
    NOT_EXPOSED,
    SECTION_COUNT
};

/* SECTION_COUNT for what is not worth its room: what all objects have, and what nobody calls. */
static enum section section_of(struct describer *d, struct reach reach, bool is_own)
{
    const struct image_member *member = member_get(d->r, reach.member);
    struct str name = member_name(d->r, reach.member);
    if (!is_own && (member->owner == TYPE_OBJECT || member->kind == MEMBER_OPERATOR))
        return SECTION_COUNT;
    if (member_denial(d, reach).len)
        return DENIED;
    if (reach.signature != NO_ID || (member->flags & MEMBER_IS_CONSTANT) ||
        member_is_rewritten(d, reach.member))
        return !is_own                           ? INHERITED
               : member->kind == MEMBER_OPERATOR ? OPERATORS
               : member->kind <= MEMBER_METHOD   ? METHODS
                                                 : PROPERTIES;
    if ((member->flags & MEMBER_IS_VIRTUAL) &&
        str_is(type_get(d->r, member->owner).name, UDON_SHARP_BEHAVIOUR))
        return EVENTS;
    bool is_hidden = (member->flags & MEMBER_IS_OBSOLETE) || str_starts_with(name, STR("_"));
    return is_hidden ? SECTION_COUNT : NOT_EXPOSED;
}

static struct str brief_name(struct describer *d, member_id member)
{
    struct str name = member_name(d->r, member);
    struct str symbol =
        member_get(d->r, member)->kind == MEMBER_OPERATOR ? operator_symbol(name) : STR("");
    return symbol.len ? symbol : name;
}

struct summary {
    str_vec names[SECTION_COUNT];
    reach_vec own; /* what Udon has of those that the type declares */
};

static struct summary summarize(struct describer *d, reach_vec own, reach_vec inherited)
{
    struct arena *arena = d->r->arena;
    reach_vec sections[SECTION_COUNT + 1] = { 0 };
    for (size_t i = 0; i < own.count + inherited.count; i++) {
        struct reach reach = i < own.count ? own.items[i] : inherited.items[i - own.count];
        reach_vec *section = &sections[section_of(d, reach, i < own.count)];
        vec_push(arena, section, reach);
    }
    struct summary summary = { 0 };
    struct map listed = { 0 };
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        for (size_t i = 0; i < sections[section].count; i++) {
            struct str name = brief_name(d, sections[section].items[i].member);
            bool added;
            map_insert(arena, &listed, name, &added);
            if (added)
                vec_push(arena, &summary.names[section], name);
            if (section < EVENTS)
                vec_push(arena, &summary.own, sections[section].items[i]);
        }
    }
    return summary;
}

static void describe_briefly(struct describer *d, struct summary summary)
{
    static const char *const titles[] = { "Properties", "Methods",    "Operators",  "Events",
                                          "Inherited",  DENIED_TITLE, "Not exposed" };
    bool has_room = summary.own.count <= DECLARATION_LIMIT;
    if (has_room)
        describe_rows(d, STR("Members"), summary.own, false);
    for (enum section section = has_room ? EVENTS : 0; section < SECTION_COUNT; section++)
        describe_names(d, str_from(titles[section]), summary.names[section],
                       section >= INHERITED ? LESSER_NAME_LIMIT : NAME_LIMIT);
}

void describe_type(struct describer *d, type_id type, bool shows_all)
{
    reach_vec members = members_visible(d->r, type), own = { 0 }, inherited = { 0 };
    for (size_t i = 0; i < members.count; i++) {
        type_id owner = member_get(d->r, members.items[i].member)->owner;
        bool is_own = owner == type || owner == type_definition_id(d->r, type);
        vec_push(d->r->arena, is_own ? &own : &inherited, members.items[i]);
    }
    describe_facts(d, type, members.count > 0, shows_all);
    describe_constants(d, type, shows_all);
    if (shows_all) {
        describe_rows(d, STR("Members"), own, true);
        describe_rows(d, STR("Inherited"), inherited, true);
    } else if (type_shape(d->r, type) != SHAPE_ENUM) {
        describe_briefly(d, summarize(d, own, inherited));
    }
}
