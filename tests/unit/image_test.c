/* image_test.c: an image of many windows is checked to its last byte and its last record. */
#include "catalog/image_file.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

static bool opens(struct str bytes, struct image *image)
{
    struct error err;
    return image_open(bytes, image, &err) == STATUS_OK;
}

static struct str writable_image(struct image *image)
{
    struct str bytes = loaded_from(NEED_DATA(FULL_CATALOG)).bytes;
    bytes.ptr = arena_copy(test_arena(), bytes.ptr, bytes.len);
    cr_assert(opens(bytes, image));
    return bytes;
}

Test(image, a_flipped_bit_is_found_anywhere)
{
    enum { STEP = 200003 };
    struct image image;
    struct str bytes = writable_image(&image);
    for (size_t back = 1; back <= bytes.len; back += STEP) {
        char *byte = (char *)bytes.ptr + bytes.len - back;
        *byte ^= 1;
        cr_expect_not(opens(bytes, &image), "%zu bytes from the end", back);
        *byte ^= 1;
    }
}

static void expect_refused_with(struct str bytes, const uint32_t *field, uint32_t value)
{
    uint32_t before = *field;
    *(uint32_t *)field = value;
    ((struct image_header *)(void *)bytes.ptr)->checksum = image_checksum(bytes);
    cr_expect_not(opens(bytes, &(struct image){ 0 }));
    *(uint32_t *)field = before;
}

Test(image, a_right_checksum_does_not_excuse_a_wrong_record)
{
    struct image image;
    struct str bytes = writable_image(&image);
    const struct image_member *member = &image.members[image.count.members - 1];
    const struct image_string *string = &image.strings[image.count.strings - 1];
    expect_refused_with(bytes, &member->owner, image.count.types);
    expect_refused_with(bytes, &string->length, string->length + 1);
    expect_refused_with(bytes, &image.strings[0].length, image.strings[0].length - 1);
    expect_refused_with(bytes, &image.strings[0].offset, UINT32_MAX);
}
