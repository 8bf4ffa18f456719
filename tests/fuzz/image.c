/* image.c: whatever image_open accepts must be safe to query.
 *
 * An input is a list of edits to a small catalog's image. The checksum is repaired after them,
 * or no input would get past it; and lookups go to the records near each edit.
 */
#include "catalog/compile.h"
#include "catalog/image_file.h"
#include "resolve/members.h"
#include "resolve/query.h"
#include "tests/support/harness.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { EDIT_LIMIT = 8, MEMBERS_PER_TYPE = 4 };

struct edit {
    uint8_t section; /* or, one past the last, the header */
    uint8_t field;
    uint16_t record;
    int16_t value;
    uint8_t is_relative, unused;
};

static struct str sound_image(void)
{
    static struct buf bytes;
    struct error err;
    if (!bytes.len && image_compile(read_file(fixture_path("csharp-rules.json")),
                                    text_of("%032d", 0), false, &bytes, &err) != STATUS_OK)
        die("%s", err.message);
    return (struct str){ bytes.ptr, bytes.len };
}

/* Returns the index of the record that it changed. */
static uint32_t apply(char *bytes, struct edit edit)
{
    static const size_t record_sizes[] = {
#define X(type, name) sizeof(type),
        IMAGE_SECTIONS(X)
#undef X
    };
    const struct image_header *header = (const void *)sound_image().ptr;
    size_t section = edit.section % (SECTION_COUNT + 1), start = 0, size = sizeof *header;
    uint32_t record = 0;
    if (section < SECTION_COUNT && header->sections[section].count) {
        size = record_sizes[section];
        record = edit.record % header->sections[section].count;
        start = header->sections[section].offset + record * size;
    }
    uint32_t word = 0;
    size_t width = MIN(size, sizeof word);
    char *field = bytes + start + edit.field % (size / width) * width;
    if (edit.is_relative & 1)
        memcpy(&word, field, width);
    word += (uint32_t)edit.value;
    memcpy(field, &word, width);
    return record;
}

static void ask_for_member(struct resolver *r, type_id type, member_id id)
{
    const struct image_member *member = &r->image->members[id];
    struct argument *arguments = arena_array(r->arena, struct argument, member->parameters.count);
    for (uint32_t i = 0; i < member->parameters.count; i++)
        arguments[i].type = r->image->parameters[member->parameters.first + i].type;
    struct query query = {
        .kind = member_is_getter(member) ? QUERY_GET : QUERY_METHOD,
        .type = type,
        .member = image_str(r->image, member->name),
        .arguments = { arguments, member->parameters.count },
    };
    member_text(r, id, STYLE_FULL);
    for (query.rules = RULES_SOBAKASU; query.rules <= RULES_CSHARP; query.rules++)
        resolve(r, &query);
}

static void ask_for_type(struct resolver *r, type_id type, uint32_t choice)
{
    type_text(r, type, STYLE_FULL);
    type_by_token(r, type_token(r, type));
    type_shape(r, type);
    enum_constant(r, type, STR("None"));
    member_vec members = members_unsorted(r, type);
    for (size_t i = 0; i < MIN(members.count, MEMBERS_PER_TYPE); i++)
        ask_for_member(r, type, members.items[(choice + i) % members.count]);
}

static bool holds(struct range range, uint32_t record)
{
    return record - range.first < range.count;
}

/* Asks about whatever has that index, in any section, or owns a record that has it. */
static void look_near(struct resolver *r, uint32_t record)
{
    const struct image *image = r->image;
    for (type_id id = 0; id < image->count.types; id++) {
        const struct image_definition *definition =
            id < image->count.definitions ? &image->definitions[id] : NULL;
        if (id == record || holds(image->types[id].arguments, record) ||
            (definition &&
             (holds(definition->closure, record) || holds(definition->interfaces, record) ||
              holds(definition->constants, record))))
            ask_for_type(r, id, record);
    }
    for (member_id id = 0; id < image->count.members; id++) {
        const struct image_member *member = &image->members[id];
        if (id == record || holds(member->parameters, record) ||
            holds(member->generic_parameters, record))
            ask_for_member(r, member->owner, id);
    }
    if (record < image->count.externs) {
        plan_for_extern(r, record);
        image_find_extern(image, image_str(image, record));
        image_externs_with_prefix(image, image_str(image, record));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = { 0 };
    struct str sound = sound_image();
    char *bytes = arena_copy(&arena, sound.ptr, sound.len);
    uint32_t records[EDIT_LIMIT];
    size_t count = MIN(size / sizeof(struct edit), EDIT_LIMIT);
    for (size_t i = 0; i < count; i++) {
        struct edit edit;
        memcpy(&edit, data + i * sizeof edit, sizeof edit);
        records[i] = apply(bytes, edit);
    }

    struct str damaged = { bytes, sound.len };
    ((struct image_header *)(void *)bytes)->checksum = image_checksum(damaged);
    struct image image;
    struct error err;
    if (image_open(damaged, &image, &err) == STATUS_OK)
        for (size_t i = 0; i < count; i++)
            look_near(&(struct resolver){ .image = &image, .arena = &arena }, records[i]);
    else if (count == 0)
        die("the sound image was refused: %s", err.message);
    arena_free(&arena);
    return 0;
}
