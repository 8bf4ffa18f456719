/* compile.c: runs the passes, and lays their sections out as one image. */
#include "catalog/compile.h"

#include "catalog/compiler/builder.h"
#include "catalog/image_file.h"
#include "catalog/order.h"
#include "catalog/read.h"
#include "catalog/reconcile.h"

static string_id intern(struct builder *b, struct str text, bool must_copy)
{
    bool added;
    struct map_entry *entry = map_insert(b->arena, &b->string_ids, text, &added);
    if (added) {
        entry->number = b->string_ids.entries.count - 1;
        entry->key = must_copy ? arena_str(b->arena, text) : text;
    }
    return (string_id)entry->number;
}

string_id builder_string(struct builder *b, struct str text)
{
    return intern(b, text, false);
}

string_id builder_scratch_string(struct builder *b)
{
    string_id id = intern(b, buf_str(&b->scratch), true);
    b->scratch.len = 0;
    return id;
}

struct str builder_str(const struct builder *b, string_id id)
{
    return b->string_ids.entries.items[id].key;
}

static void build_strings(struct builder *b)
{
    uint32_t count = (uint32_t)b->string_ids.entries.count, slot_count = count + count / 2 + 1;
    for (string_id id = 0; id < count; id++)
        b->text.count += builder_str(b, id).len + 1;
    b->text.items = arena_array(b->arena, char, b->text.count);
    b->strings.items = arena_array(b->arena, struct image_string, count);
    b->strings.count = count;
    b->slots.items = arena_array(b->arena, struct image_slot, slot_count);
    b->slots.count = slot_count;
    for (uint32_t at = 0; at < slot_count; at++)
        b->slots.items[at].string = NO_ID;

    uint32_t offset = 0;
    for (string_id id = 0; id < count; id++) {
        struct str text = builder_str(b, id);
        if (text.len)
            memcpy(b->text.items + offset, text.ptr, text.len);
        uint32_t letters = id < b->externs.count ? UINT32_MAX : str_letters(text);
        b->strings.items[id] = (struct image_string){ offset, (uint32_t)text.len, letters };
        offset += (uint32_t)text.len + 1;

        uint32_t hash = (uint32_t)str_hash(text), at = image_first_slot(hash, slot_count);
        while (b->slots.items[at].string != NO_ID)
            at = at + 1 < slot_count ? at + 1 : 0;
        b->slots.items[at] = (struct image_slot){ hash, id };
    }
}

static size_t aligned(size_t offset)
{
    return (offset + 7) & ~(size_t)7;
}

static enum status write_image(const struct builder *b, struct image_header *header,
                               struct buf *out, struct error *err)
{
    const struct {
        const void *records;
        size_t count, record_size;
    } sections[] = {
#define X(type, name) { b->name.items, b->name.count, sizeof(type) },
        IMAGE_SECTIONS(X)
#undef X
    };
    size_t size = sizeof *header;
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        header->sections[i].offset = (uint32_t)aligned(size);
        header->sections[i].count = (uint32_t)sections[i].count;
        size = aligned(size) + sections[i].count * sections[i].record_size;
    }
    if (size > UINT32_MAX)
        return error_set(err, STATUS_LIMIT, "the catalog compiles to more than 4 GB");

    buf_reserve(out, size);
    buf_append(out, STR_OF_OBJECT(*header));
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        while (out->len < header->sections[i].offset)
            buf_putc(out, '\0');
        buf_append(
            out, (struct str){ sections[i].records, sections[i].count * sections[i].record_size });
    }
    uint64_t checksum = image_checksum(buf_str(out));
    memcpy(out->ptr + offsetof(struct image_header, checksum), &checksum, sizeof checksum);
    return STATUS_OK;
}

static enum status compile_model(struct model *model, struct image_header *header, struct buf *out,
                                 struct error *err)
{
    model_reconcile(model);
    model_sort(model);

    struct builder b = { .arena = model->arena, .model = model, .scratch.arena = model->arena };
    build_extern_table(&b);
    build_named_types(&b);
    build_definitions(&b);
    build_members(&b);
    tie_externs(&b);
    sort_members(&b);
    build_type_indexes(&b);
    if (header->knowledge != KNOWLEDGE_CATALOG) {
        build_supplement_indexes(&b);
        build_word_index(&b);
    }
    header->format_version = (uint32_t)model->format_version;
    header->unity_version = builder_string(&b, model->unity_version);
    header->sdk_version = builder_string(&b, model->sdk_version);
    build_strings(&b);
    return write_image(&b, header, out, err);
}

static struct image_header header_of(const char id[CATALOG_ID_SIZE], bool is_partial)
{
    struct image_header header = { .version = IMAGE_VERSION, .is_partial = is_partial };
    memcpy(header.magic, IMAGE_MAGIC, sizeof header.magic);
    memcpy(header.id, id, sizeof header.id);
    return header;
}

enum status image_compile(struct str json, const char id[CATALOG_ID_SIZE], bool is_partial,
                          struct buf *out, struct error *err)
{
    struct image_header header = header_of(id, is_partial);
    struct arena arena = { 0 };
    struct model model;
    enum status status = catalog_read(&arena, json, &model, err);
    if (status == STATUS_OK)
        status = compile_model(&model, &header, out, err);
    arena_free(&arena);
    return status;
}

enum status image_compile_supplement(struct model *model, const struct image *catalog,
                                     enum knowledge knowledge, struct buf *out, struct error *err)
{
    struct image_header header = header_of(catalog->id, catalog->is_partial);
    header.knowledge = knowledge;
    return compile_model(model, &header, out, err);
}
