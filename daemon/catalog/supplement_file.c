/* supplement_file.c: the JSON around a supplement's declarations. */
#include "catalog/supplement_file.h"

#include "catalog/declarations.h"
#include "protocol/json.h"
#include "protocol/json_writer.h"

enum { SUPPLEMENT_VERSION = 1 };

void supplement_file_write(const struct model *catalog, str_vec declarations, struct buf *out)
{
    struct json_writer w = { out, .pretty = true };
    jw_object(&w, NULL);
    jw_uint(&w, SUPPLEMENT_VERSION_KEY, SUPPLEMENT_VERSION);
    jw_object(&w, "target");
    jw_str(&w, "unityVersion", catalog->unity_version);
    jw_str(&w, "vrchatSdkVersion", catalog->sdk_version);
    jw_end_object(&w);
    jw_strs(&w, "declarations", declarations.items, declarations.count);
    jw_end_object(&w);
    buf_putc(out, '\n');
}

static enum status check_heading(const json_t *root, const struct model *model, struct error *err)
{
    const json_t *version = json_object_get(root, SUPPLEMENT_VERSION_KEY);
    if (!json_is_integer(version))
        return error_set(err, STATUS_INVALID,
                         "\"" SUPPLEMENT_VERSION_KEY "\" is missing, so this is no supplement");
    if (json_integer_value(version) != SUPPLEMENT_VERSION)
        return error_set(err, STATUS_INVALID,
                         "unknown supplement version %lld; this tsuyu reads version %d",
                         (long long)json_integer_value(version), SUPPLEMENT_VERSION);

    /* It would vouch that what a newer SDK has added does not exist. */
    struct str sdk = json_get_str(json_object_get(root, "target"), "vrchatSdkVersion");
    if (!str_eq(sdk, model->sdk_version) && sdk.len && ascii_is_digit(sdk.ptr[0]) &&
        model->sdk_version.len && ascii_is_digit(model->sdk_version.ptr[0]))
        return error_set(err, STATUS_INVALID,
                         "it is of SDK %.64s, but the catalog of %.*s; generate it again", sdk.ptr,
                         STR_ARG(model->sdk_version));
    return STATUS_OK;
}

enum status supplement_file_read(struct str json, struct model *model, struct error *err)
{
    json_t *root;
    TRY(json_parse(model->arena, json, JSON_REJECT_DUPLICATES, &root, err));
    TRY(check_heading(root, model, err));
    const json_t *list = json_object_get(root, "declarations");
    if (!json_array_size(list))
        return error_set(err, STATUS_INVALID, "\"declarations\" must be a list of strings");
    str_vec lines = { 0 };
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i)))
            return error_set(err, STATUS_INVALID, "declaration %zu: it is no string", i + 1);
        vec_push(model->arena, &lines, json_str(json_array_get(list, i)));
    }
    return declarations_read(model, lines, false, err);
}
