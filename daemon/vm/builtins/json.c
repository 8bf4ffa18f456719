/* json.c: VRCJson. The SDK reads a nested value only when it is asked for, and so passes some
 * broken texts that fail here at once. */
#include "vm/builtins/builtins.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"

#include <math.h>

enum { EXPORT_BEAUTIFY = 0, JSON_DEPTH_LIMIT = 256 };

static bool token_of_json(struct machine *m, const json_t *json, struct value *out)
{
    struct value content = { 0 }, key, item;
    const char *name;
    json_t *field;
    if (json_is_number(json))
        content = double_value(json_number_value(json));
    if (json_is_boolean(json))
        content = integer_value(TYPE_BOOL, json_is_true(json));
    if ((json_is_string(json) && !string_from_utf8(m, json_str(json), &content)) ||
        (json_is_array(json) && !new_growing(m, OBJECT_LIST, m->known[KNOWN_LIST], &content)) ||
        (json_is_object(json) &&
         !new_growing(m, OBJECT_TABLE, m->known[KNOWN_DICTIONARY], &content)))
        return false;
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!token_of_json(m, json_array_get(json, i), &item) ||
            !list_append(m, content.object, item))
            return false;
    }
    json_object_foreach((json_t *)json, name, field) {
        if (!string_from_utf8(m, str_from(name), &key) || !token_wrap(m, &key, &key) ||
            !token_of_json(m, field, &item) || !table_put(m, content.object, key, item))
            return false;
    }
    return token_wrap(m, &content, out);
}

static bool require_containers(struct machine *m)
{
    return (m->known[KNOWN_LIST] != NO_ID && m->known[KNOWN_DICTIONARY] != NO_ID) ||
           stop(m, "VRCJson is not built in for a mock's DataList or DataDictionary");
}

/* What the SDK takes a text for, by its first character. */
static const char *root_kind(char first)
{
    first = ascii_lower(first);
    if (first == '-' || ascii_is_digit(first))
        return "Number";
    if (first == '"')
        return "String";
    if (first == 'n')
        return "Null";
    return ascii_is_one_of(first, "tf") ? "Boolean" : "Invalid";
}

static bool deserialize(const struct call *call)
{
    struct machine *m = call->m;
    struct str text = text_operand(call, 0), trimmed = str_trim(str_without_bom(text));
    char first = (char)(trimmed.len ? trimmed.ptr[0] : 0);
    struct error problem = { "string was null or empty" };
    json_t *json;
    if (!require_containers(m))
        return false;
    if (text.len && first != '{' && first != '[')
        return token_fail(m, DATA_TYPE_UNSUPPORTED,
                          arena_printf(&m->spare,
                                       "Unable to Deserialize from Json: Root object must be a "
                                       "list or dictionary, was %s instead",
                                       root_kind(first)),
                          call->v[1]);
    if (text.len && str_without_bom(text).ptr != trimmed.ptr)
        problem = (struct error){ "the SDK fails on white space before the first bracket" };
    size_t flags =
        JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    if (text.len && str_without_bom(text).ptr == trimmed.ptr &&
        json_parse(&m->spare, text, flags, &json, &problem) == STATUS_OK)
        return token_of_json(m, json, call->v[1]) && give(call, true);
    return token_fail(
        m, DATA_UNABLE_TO_PARSE,
        arena_printf(&m->spare, "Unable to Deserialize from Json: %s", problem.message),
        call->v[1]);
}

struct serializer {
    struct machine *m;
    bool is_pretty;
    int depth;
    enum data_error error; /* with `why`; none after a halt */
    struct str why;
};

#define refuse(s, code, ...)                                                                       \
    ((s)->error = (code), (s)->why = arena_printf(&(s)->m->spare, __VA_ARGS__), false)

/* The SDK escapes no more than these, not even a backslash; and nothing in a key. */
static void put_string(struct machine *m, struct units text, bool is_key)
{
    static const uint8_t escapes[] = { ['"'] = '"', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't' };
    text_repeat(m, '"', 1);
    for (size_t i = 0; i < text.len; i++) {
        uint16_t unit = text.ptr[i];
        uint16_t escape = is_key || unit >= COUNT_OF(escapes) ? 0 : escapes[unit];
        text_repeat(m, '\\', escape != 0);
        text_repeat(m, escape ? escape : unit, 1);
    }
    text_repeat(m, '"', 1);
}

static void break_line(const struct serializer *s)
{
    text_repeat(s->m, '\n', s->is_pretty);
    text_repeat(s->m, '\t', s->is_pretty ? (size_t)s->depth : 0);
}

static bool put_container(struct serializer *s, struct object *container);

/* The place of an item is its key, or its index. */
static bool put_item(struct serializer *s, const struct value *token, const struct value *key,
                     size_t index)
{
    struct machine *m = s->m;
    struct value content = token_content(m, token);
    bool is_finite = !token_is_number(token) || isfinite(value_real(&content));
    if (token->token_type >= TOKEN_REFERENCE || !is_finite) {
        const char *place = key ? units_to_utf8(&m->spare, units_of(key)).ptr
                                : arena_printf(&m->spare, "index %zu", index).ptr;
        return is_finite ? refuse(s, DATA_TYPE_UNSUPPORTED, "%s %sunsupported type %s", place,
                                  key ? "contains an " : "", token_type_name(token->token_type))
                         : refuse(s, DATA_VALUE_UNSUPPORTED,
                                  "%s contains an unsupported NaN or Infinity value", place);
    }
    if (token->token_type == TOKEN_LIST || token->token_type == TOKEN_DICTIONARY)
        return put_container(s, content.object);
    if (token_is_number(token))
        return text_add_value(m, &content, STR(""));
    if (token->token_type == TOKEN_STRING)
        put_string(m, units_of(&content), false);
    else if (token->token_type == TOKEN_BOOLEAN)
        text_add_utf8(m, content.integer ? STR("true") : STR("false"));
    else
        text_add_utf8(m, STR("null"));
    return true;
}

static bool put_entry(struct serializer *s, const struct value *pair)
{
    struct buf text = { .arena = &s->m->spare };
    struct value key = token_content(s->m, &pair[0]);
    if (pair[0].token_type != TOKEN_STRING) {
        value_describe(s->m, &text, &pair[0]);
        return refuse(s, DATA_TYPE_UNSUPPORTED, "%s %s unsupported key type",
                      token_type_name(pair[0].token_type), buf_str(&text).ptr);
    }
    put_string(s->m, units_of(&key), true);
    text_add_utf8(s->m, s->is_pretty ? STR(": ") : STR(":"));
    return put_item(s, &pair[1], &key, 0);
}

static bool put_container(struct serializer *s, struct object *container)
{
    bool is_list = container->kind == OBJECT_LIST, is_written = true, is_first = true;
    if (container->is_marked)
        return refuse(s, DATA_VALUE_UNSUPPORTED, "Recursive containers found");
    if (s->depth == JSON_DEPTH_LIMIT || s->m->text.len > OBJECT_BYTES_LIMIT)
        return stop(s->m, "The JSON would nest more than %d deep, or be too long",
                    JSON_DEPTH_LIMIT);
    container->is_marked = true;
    text_repeat(s->m, is_list ? '[' : '{', 1);
    s->depth++;
    break_line(s);
    for (size_t i = 0; is_written && i < container->length; i += is_list ? 1 : 2) {
        if (container->items[i].type == TYPE_VOID)
            continue;
        if (!is_first) {
            text_repeat(s->m, ',', 1);
            break_line(s);
        }
        is_first = false;
        is_written = is_list ? put_item(s, &container->items[i], NULL, i)
                             : put_entry(s, &container->items[i]);
    }
    s->depth--;
    break_line(s);
    text_repeat(s->m, is_list ? ']' : '}', 1);
    container->is_marked = false;
    return is_written;
}

static bool serialize(const struct call *call)
{
    struct machine *m = call->m;
    const struct value *root = call->v[0];
    struct serializer s = { m, call->v[1]->integer == EXPORT_BEAUTIFY };
    if (root->token_type != TOKEN_LIST && root->token_type != TOKEN_DICTIONARY)
        return token_fail(m, DATA_TYPE_UNSUPPORTED,
                          arena_printf(&m->spare,
                                       "Unable to serialize to Json: Root object must be a list or "
                                       "dictionary, was %s instead",
                                       token_type_name(root->token_type)),
                          call->v[2]);
    if (put_container(&s, root->object))
        return text_finish(m, call->v[2]) && token_wrap(m, call->v[2], call->v[2]) &&
               give(call, true);
    return s.error &&
           token_fail(m, s.error,
                      arena_concat(&m->spare, STR("Unable to serialize to JSON: "), s.why),
                      call->v[2]);
}

const struct builtin json_builtins[] = {
    { "VRCJson.TryDeserializeFromJson String DataToken Boolean", deserialize },
    { "VRCJson.TrySerializeToJson DataToken enum DataToken Boolean", serialize },
    { 0 },
};
