/* params.c: a request's parameters, checked for their types. */
#include "base/limits.h"
#include "server/request.h"

enum { LOOP_ELEMENTS = 4096 }; /* a longer list or object is read on a worker */

/* JSON_TRUE stands for both booleans. An optional parameter that is absent leaves *value alone. */
static enum status find(struct request *req, const json_t *object, const char *name,
                        enum presence presence, json_type type, const char *wanted,
                        const json_t **value)
{
    const json_t *found = json_object_get(object, name);
    if (!found || json_is_null(found)) {
        if (presence == PARAM_OPTIONAL)
            return STATUS_OK;
        return request_fail(req, RPC_INVALID_PARAMS, "parameter '%s' is missing", name);
    }
    if ((json_is_false(found) ? JSON_TRUE : json_typeof(found)) != type)
        return request_fail(req, RPC_INVALID_PARAMS, "parameter '%s' must be %s", name, wanted);
    *value = found;
    bool is_long =
        json_array_size(found) > LOOP_ELEMENTS || json_object_size(found) > LOOP_ELEMENTS;
    return is_long ? request_needs_worker(req) : STATUS_OK;
}

/* What is asked of a catalog is a name, and a miss is compared with thousands of others. */
static enum status check_length(struct request *req, const char *name, const json_t *text)
{
    if (json_string_length(text) > LIMIT_NAME_BYTES && req->image &&
        !(req->method->needs & NEEDS_KEPT))
        return error_set(&req->error, STATUS_LIMIT,
                         "parameter '%.100s' is longer than the limit of %d bytes", name,
                         LIMIT_NAME_BYTES);
    return STATUS_OK;
}

enum status param_str(struct request *req, const json_t *object, const char *name,
                      enum presence presence, struct str *value)
{
    const json_t *found = NULL;
    TRY(find(req, object, name, presence, JSON_STRING, "a string", &found));
    if (found)
        *value = json_str(found);
    return check_length(req, name, found);
}

enum status param_bool(struct request *req, const json_t *object, const char *name,
                       enum presence presence, bool *value)
{
    const json_t *found = NULL;
    TRY(find(req, object, name, presence, JSON_TRUE, "true or false", &found));
    if (found)
        *value = json_is_true(found);
    return STATUS_OK;
}

enum status param_uint(struct request *req, const json_t *object, const char *name,
                       enum presence presence, uint32_t *value)
{
    static const char wanted[] = "a whole number from 0 to 4294967295";
    const json_t *found = NULL;
    TRY(find(req, object, name, presence, JSON_INTEGER, wanted, &found));
    if (!found)
        return STATUS_OK;
    json_int_t number = json_integer_value(found);
    if (number < 0 || number > UINT32_MAX)
        return request_fail(req, RPC_INVALID_PARAMS, "parameter '%s' must be %s", name, wanted);
    *value = (uint32_t)number;
    return STATUS_OK;
}

enum status param_object(struct request *req, const json_t *object, const char *name,
                         enum presence presence, const json_t **value)
{
    return find(req, object, name, presence, JSON_OBJECT, "an object", value);
}

enum status param_array(struct request *req, const json_t *object, const char *name,
                        enum presence presence, const json_t **value)
{
    return find(req, object, name, presence, JSON_ARRAY, "an array", value);
}

enum status param_strs(struct request *req, const json_t *object, const char *name,
                       enum presence presence, str_vec *value)
{
    const json_t *found = NULL;
    TRY(find(req, object, name, presence, JSON_ARRAY, "an array of strings", &found));
    if (!found)
        return STATUS_OK;
    size_t count = json_array_size(found);
    struct str *items = arena_array(req->arena, struct str, count);
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(found, i);
        if (!json_is_string(item))
            return request_fail(req, RPC_INVALID_PARAMS, "parameter '%s[%zu]' must be a string",
                                name, i);
        TRY(check_length(req, name, item));
        items[i] = json_str(item);
    }
    *value = (str_vec){ items, count, count };
    return STATUS_OK;
}

enum status param_choice(struct request *req, const json_t *object, const char *name,
                         enum presence presence, const char *const *choices, size_t count,
                         int *value)
{
    const json_t *found = NULL;
    TRY(find(req, object, name, presence, JSON_STRING, "a string", &found));
    if (!found)
        return STATUS_OK;
    int index = str_index(json_str(found), choices, count);
    if (index >= 0) {
        *value = index;
        return STATUS_OK;
    }
    str_vec names = { 0 };
    for (size_t i = 0; i < count; i++)
        if (choices[i])
            vec_push(req->arena, &names, str_from(choices[i]));
    struct buf list = { .arena = req->arena };
    buf_put_choices(&list, names.items, names.count);
    return request_fail(req, RPC_INVALID_PARAMS, "parameter '%s' must be one of: %s", name,
                        buf_str(&list).ptr);
}
