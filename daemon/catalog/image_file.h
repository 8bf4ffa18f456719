/* image_file.h: how an image starts. The sections follow the header, each aligned to eight. */
#ifndef CATALOG_IMAGE_FILE_H
#define CATALOG_IMAGE_FILE_H

#include "catalog/image.h"

#define IMAGE_MAGIC "tsuyuimg"

enum image_section {
#define X(type, name) SECTION_##name,
    IMAGE_SECTIONS(X)
#undef X
        SECTION_COUNT
};

struct image_header {
    char magic[8];
    uint64_t checksum; /* of every byte after this field */
    uint32_t version;  /* IMAGE_VERSION; it also exposes a foreign byte order */
    uint32_t format_version;
    uint32_t is_partial;
    uint32_t knowledge;
    string_id unity_version, sdk_version;
    char id[CATALOG_ID_SIZE - 1];
    struct {
        uint32_t offset, count; /* bytes from the image's start; records */
    } sections[SECTION_COUNT];
};

#define IMAGE_CHECKED_FROM offsetof(struct image_header, version)

/* `bytes` is a whole image, at least a header long. */
static inline uint64_t image_checksum(struct str bytes)
{
    return str_hash(str_skip(bytes, IMAGE_CHECKED_FROM));
}

/* Where the search for a string starts; it goes on to the next slot, wrapping, until a free one. */
static inline uint32_t image_first_slot(uint32_t hash, uint32_t slot_count)
{
    return (uint32_t)((uint64_t)hash * slot_count >> 32);
}

#endif
