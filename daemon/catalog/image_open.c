/* image_open.c: proves that an image is safe to read without further checks.
 *
 * The checksum catches damage. The rest makes sure that even a file with a right checksum cannot
 * send a reader out of bounds or round a cycle.
 *
 * The bytes are read once, a window at a time. Every check meets a window while the processor's
 * cache has it, and the pages behind it are shed, so opening takes little memory at any size.
 */
#include "catalog/image_file.h"
#include "catalog/supplement.h"
#include "os/mapping.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { WINDOW_BYTES = 256 << 10, SHED_BYTES = 2 << 20 };

struct section_view {
    const char *name;
    size_t record_size;
    const char *records;
    uint32_t count;
    struct range fresh; /* the records that end in the current window */
};

enum field_kind {
    FIELD_ID,          /* an index into the target section */
    FIELD_OPTIONAL_ID, /* or NO_ID */
    FIELD_RANGE,       /* a struct range within the target section */
    FIELD_AT_MOST,     /* `target` is the largest value */
};

struct field_rule {
    enum image_section section;
    size_t offset;
    enum field_kind kind;
    uint32_t target;
};

/* clang-format off */
#define RULE(section, record, field, kind, target) \
    { SECTION_##section, offsetof(struct image_##record, field), FIELD_##kind, target }
#define INDEX_RULES(section, target) \
    RULE(section, entry, key, ID, SECTION_strings), RULE(section, entry, value, ID, target)
#define TEXT_RULES(section, owner) \
    RULE(section, entry, key, ID, owner), RULE(section, entry, value, ID, SECTION_strings)
/* clang-format on */

static const struct field_rule field_rules[] = {
    RULE(types, type, kind, AT_MOST, KIND_OPAQUE),
    RULE(types, type, name, ID, SECTION_strings),
    RULE(types, type, token, ID, SECTION_strings),
    RULE(types, type, element, OPTIONAL_ID, SECTION_types),
    RULE(types, type, number, AT_MOST, PARAMETER_COUNT_LIMIT - 1),
    RULE(types, type, arguments, RANGE, SECTION_type_lists),
    RULE(types, type, array, OPTIONAL_ID, SECTION_types),
    RULE(types, type, operators, RANGE, SECTION_member_lists),
    RULE(types, type, intrinsics, RANGE, SECTION_members),
    RULE(definitions, definition, category, AT_MOST, CATEGORY_ENUM),
    RULE(definitions, definition, source_name, ID, SECTION_strings),
    RULE(definitions, definition, short_name, ID, SECTION_strings),
    RULE(definitions, definition, space, ID, SECTION_strings),
    RULE(definitions, definition, host, ID, SECTION_strings),
    RULE(definitions, definition, base, OPTIONAL_ID, SECTION_types),
    RULE(definitions, definition, underlying, OPTIONAL_ID, SECTION_definitions),
    RULE(definitions, definition, interfaces, RANGE, SECTION_type_lists),
    RULE(definitions, definition, closure, RANGE, SECTION_type_lists),
    RULE(definitions, definition, generic_parameters, RANGE, SECTION_generic_parameters),
    RULE(definitions, definition, generic_parameters.count, AT_MOST, PARAMETER_COUNT_LIMIT),
    RULE(definitions, definition, members, RANGE, SECTION_members),
    RULE(definitions, definition, constants, RANGE, SECTION_constants),
    RULE(members, member, kind, AT_MOST, MEMBER_OPERATOR),
    RULE(members, member, name, ID, SECTION_strings),
    RULE(members, member, owner, ID, SECTION_types),
    RULE(members, member, signature, ID, SECTION_strings),
    RULE(members, member, result, ID, SECTION_types),
    RULE(members, member, generic_parameters, RANGE, SECTION_generic_parameters),
    RULE(members, member, parameters, RANGE, SECTION_parameters),
    RULE(parameters, parameter, name, ID, SECTION_strings),
    RULE(parameters, parameter, type, ID, SECTION_types),
    RULE(parameters, parameter, passing, AT_MOST, PASSING_REF),
    RULE(generic_parameters, generic_parameter, name, ID, SECTION_strings),
    RULE(generic_parameters, generic_parameter, variance, AT_MOST, VARIANCE_OUT),
    RULE(generic_parameters, generic_parameter, constraints, RANGE, SECTION_type_lists),
    RULE(constants, constant, name, ID, SECTION_strings),
    RULE(constants, constant, value, ID, SECTION_strings),
    RULE(externs, extern, member, ID, SECTION_members),
    RULE(externs, extern, host, ID, SECTION_types),
    { SECTION_type_lists, 0, FIELD_ID, SECTION_types },
    { SECTION_member_lists, 0, FIELD_ID, SECTION_members },
    INDEX_RULES(types_by_name, SECTION_definitions),
    INDEX_RULES(types_by_short_name, SECTION_definitions),
    INDEX_RULES(types_by_token, SECTION_types),
    INDEX_RULES(generics_by_name, SECTION_types),
    TEXT_RULES(parameter_values, SECTION_parameters),
    TEXT_RULES(parameter_docs, SECTION_parameters),
    TEXT_RULES(member_values, SECTION_members),
    TEXT_RULES(member_warnings, SECTION_members),
    TEXT_RULES(member_docs, SECTION_members),
    TEXT_RULES(type_warnings, SECTION_definitions),
    TEXT_RULES(type_docs, SECTION_definitions),
    INDEX_RULES(extensions, SECTION_members),
    RULE(slot_types, entry, key, ID, SECTION_strings),
    RULE(slot_types, entry, value, AT_MOST, SLOT_REFUSED),
    INDEX_RULES(events, SECTION_strings),
    RULE(topics, topic, kind, AT_MOST, TOPIC_EVENT),
    RULE(topics, topic, owner, ID, SECTION_types),
    RULE(words, word, key, ID, SECTION_strings),
    RULE(words, word, value, ID, SECTION_topics),
    RULE(words, word, detail, AT_MOST, WORD_OF_TEXT),
    RULE(meanings, word, value, ID, SECTION_strings),
    RULE(senses, word, value, ID, SECTION_strings),
    RULE(minor_words, entry, value, AT_MOST, WORD_IS_IGNORED),
    RULE(slots, slot, string, OPTIONAL_ID, SECTION_strings),
};

/* Whether every number of a column, with `wrap` added, is below `limit`. These two loops are a good
 * part of a command's time, so they have no branch. */
static bool numbers_are_below(const char *field, size_t stride, uint32_t count, uint32_t wrap,
                              uint64_t limit)
{
    uint64_t signs = 0;
#pragma GCC unroll 4
    for (; count; count--, field += stride)
        signs |= limit - 1 - (*(const uint32_t *)(const void *)field + wrap);
    return !(signs >> 63);
}

static bool ranges_end_within(const char *field, size_t stride, uint32_t count, uint64_t limit)
{
    uint64_t signs = 0;
#pragma GCC unroll 4
    for (; count; count--, field += stride) {
        const struct range *range = (const void *)field;
        signs |= limit - range->first - range->count;
    }
    return !(signs >> 63);
}

static bool rule_holds(const struct field_rule *rule, const struct section_view *views)
{
    const struct section_view *view = &views[rule->section];
    size_t stride = view->record_size;
    uint32_t count = view->fresh.count;
    const char *field = view->records + (count ? view->fresh.first * stride + rule->offset : 0);
    if (rule->kind == FIELD_AT_MOST)
        return numbers_are_below(field, stride, count, 0, rule->target + 1ULL);
    uint64_t limit = views[rule->target].count;
    if (rule->kind == FIELD_RANGE)
        return ranges_end_within(field, stride, count, limit);
    uint32_t wrap = rule->kind == FIELD_OPTIONAL_ID; /* which turns NO_ID into zero */
    return numbers_are_below(field, stride, count, wrap, limit + wrap);
}

/* Strings lie in the order of their ids. Moves `next` past those that end before `text_end`. */
static bool strings_are_sound(const struct image *image, uint32_t text_end, string_id *next)
{
    string_id id = *next;
    for (; id < image->count.strings; id++) {
        uint64_t end = (uint64_t)image->strings[id].offset + image->strings[id].length;
        if (end >= text_end)
            break;
        if (image->text[end] != '\0')
            return false;
    }
    *next = id;
    return true;
}

static bool type_is_sound(const struct image *image, type_id id)
{
    const struct image_type *type = &image->types[id];
    bool has_element = type->kind == KIND_ARRAY || type->kind == KIND_GENERIC;
    if ((type->kind == KIND_NAMED) != (id < image->count.definitions) ||
        (has_element ? type->element >= id : type->element != NO_ID) ||
        (type->intrinsics.count && type->intrinsics.count != ARRAY_OPERATION_COUNT))
        return false;
    if (type->array != NO_ID &&
        (image->types[type->array].kind != KIND_ARRAY || image->types[type->array].element != id))
        return false;
    if (type->kind != KIND_GENERIC)
        return type->arguments.count == 0;
    range_foreach(i, type->arguments)
        if (image->type_lists[i] >= id)
            return false;
    return type->element < image->count.definitions &&
           type->arguments.count == image->definitions[type->element].generic_parameters.count;
}

/* A supertype has a definition and a smaller closure, so every walk upward ends. */
static bool is_above(const struct image *image, type_id super, const struct image_definition *below)
{
    if (image->types[super].kind == KIND_GENERIC)
        super = image->types[super].element;
    return super < image->count.definitions &&
           image->definitions[super].closure.count < below->closure.count;
}

static bool definition_is_sound(const struct image *image, type_id id)
{
    const struct image_definition *definition = &image->definitions[id];
    range_foreach(i, definition->interfaces)
        if (!is_above(image, image->type_lists[i], definition))
            return false;
    range_foreach(i, definition->closure)
        if (!is_above(image, image->type_lists[i], definition))
            return false;
    return (definition->base == NO_ID || is_above(image, definition->base, definition)) &&
           (definition->category == CATEGORY_ENUM) == (definition->underlying != NO_ID);
}

static bool member_is_sound(const struct image *image, member_id id)
{
    const struct image_member *member = &image->members[id];
    bool needs_parameter = member->kind == MEMBER_OPERATOR || member_is_setter(member);
    if (member->flags & MEMBER_IS_NAME_ONLY)
        return !(member->flags & MEMBER_IS_EXPOSED) && !member->parameters.count &&
               !member->generic_parameters.count;
    return member->parameters.count >= needs_parameter &&
           member->parameters.count <= PARAMETER_COUNT_LIMIT + 1 &&
           member->generic_parameters.count <= PARAMETER_COUNT_LIMIT &&
           (!(member->flags & MEMBER_IS_EXPOSED) || member->signature < image->count.externs);
}

static bool topic_is_sound(const struct image *image, const struct image_topic *topic)
{
    const uint32_t counts[] = { [TOPIC_TYPE] = image->count.definitions,
                                [TOPIC_MEMBER] = image->count.members,
                                [TOPIC_CONSTANT] = image->count.constants,
                                [TOPIC_EVENT] = image->count.strings };
    return topic->id < counts[topic->kind] &&
           (topic->kind == TOPIC_MEMBER || topic->owner < image->count.definitions);
}

/* These follow indexes into other sections, so every field must have been checked. */
static bool types_are_sound(const struct image *image)
{
    bool sound = image->count.definitions >= WELL_KNOWN_TYPE_COUNT &&
                 image->count.types >= image->count.definitions;
    for (type_id id = 0; sound && id < image->count.types; id++)
        sound = type_is_sound(image, id);
    for (type_id id = 0; sound && id < image->count.definitions; id++)
        sound = definition_is_sound(image, id);
    return sound;
}

static enum status contradiction(struct error *err)
{
    return error_set(err, STATUS_INVALID, "the image's records contradict one another");
}

static void move_window(struct section_view *views, const char *end)
{
    for (struct section_view *view = views; view < views + SECTION_COUNT; view++) {
        size_t whole = end > view->records ? (size_t)(end - view->records) / view->record_size : 0;
        view->fresh.first += view->fresh.count;
        view->fresh.count = (uint32_t)MIN(whole, view->count) - view->fresh.first;
    }
}

static enum status check_window(const struct image *image, const struct section_view *views,
                                string_id *next_string, struct error *err)
{
    for (const struct field_rule *rule = field_rules; rule < field_rules + COUNT_OF(field_rules);
         rule++)
        if (!rule_holds(rule, views))
            return error_set(err, STATUS_INVALID, "section %s: the field at %zu is out of range",
                             views[rule->section].name, rule->offset);
    range_foreach(id, views[SECTION_members].fresh)
        if (!member_is_sound(image, id))
            return contradiction(err);
    range_foreach(i, views[SECTION_topics].fresh)
        if (!topic_is_sound(image, &image->topics[i]))
            return contradiction(err);
    struct range text = views[SECTION_text].fresh;
    return !text.count || strings_are_sound(image, text.first + text.count, next_string)
               ? STATUS_OK
               : contradiction(err);
}

static enum status check_bytes(struct str bytes, const struct image *image,
                               struct section_view *views, struct error *err)
{
    XXH3_state_t hash = { 0 };
    XXH3_64bits_reset(&hash);
    string_id next_string = 0;
    for (size_t start = IMAGE_CHECKED_FROM, end; start < bytes.len; start = end) {
        end = MIN(start - start % WINDOW_BYTES + WINDOW_BYTES, bytes.len);
        XXH3_64bits_update(&hash, bytes.ptr + start, end - start);
        move_window(views, bytes.ptr + end);
        TRY(check_window(image, views, &next_string, err));
        if (end % SHED_BYTES == 0)
            os_shed_pages(str_slice(bytes, 0, end));
    }
    if (((const struct image_header *)(const void *)bytes.ptr)->checksum !=
        XXH3_64bits_digest(&hash))
        return error_set(err, STATUS_INVALID, "the image's checksum is wrong");
    return next_string == image->count.strings && types_are_sound(image) ? STATUS_OK
                                                                         : contradiction(err);
}

static enum status locate_sections(struct str bytes, struct section_view *views, struct error *err)
{
    const struct image_header *header = (const void *)bytes.ptr;
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        uint64_t offset = header->sections[i].offset, count = header->sections[i].count;
        if (offset % 8 || offset + count * views[i].record_size > bytes.len)
            return error_set(err, STATUS_INVALID, "section %s lies outside the image",
                             views[i].name);
        views[i].records = bytes.ptr + offset;
        views[i].count = (uint32_t)count;
    }
    return STATUS_OK;
}

enum status image_open(struct str bytes, struct image *image, struct error *err)
{
    const struct image_header *header = (const void *)bytes.ptr;
    if (bytes.len < sizeof *header || !str_starts_with(bytes, STR(IMAGE_MAGIC)))
        return error_set(err, STATUS_INVALID, "not a catalog image");
    if (header->version != IMAGE_VERSION)
        return error_set(err, STATUS_INVALID, "image version %u, not %d", header->version,
                         IMAGE_VERSION);

    struct section_view views[] = {
#define X(type, name) { #name, sizeof(type) },
        IMAGE_SECTIONS(X)
#undef X
    };
    TRY(locate_sections(bytes, views, err));

    struct image opened = { .format_version = (int)header->format_version,
                            .is_partial = header->is_partial,
                            .knowledge = header->knowledge };
#define X(type, name)                                                                              \
    opened.name = (const void *)views[SECTION_##name].records;                                     \
    opened.count.name = views[SECTION_##name].count;
    IMAGE_SECTIONS(X)
#undef X
    TRY(check_bytes(bytes, &opened, views, err));
    if (opened.count.externs > opened.count.strings || header->knowledge > KNOWLEDGE_ASSEMBLIES ||
        MAX(header->unity_version, header->sdk_version) >= opened.count.strings)
        return contradiction(err);

    memcpy(opened.id, header->id, sizeof header->id);
    opened.unity_version = image_str(&opened, header->unity_version);
    opened.sdk_version = image_str(&opened, header->sdk_version);
    *image = opened;
    if (bytes.len > SHED_BYTES)
        os_shed_pages(bytes);
    return STATUS_OK;
}
