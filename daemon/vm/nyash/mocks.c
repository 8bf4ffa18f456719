/* mocks.c: the machine's half of the exchange with tsuyu_mocks.py, which lies beside the plugin.
 *
 * A request is JSON, passed to that module's `serve` in as many pieces as it takes. The reply is
 * JSON too; while a piece of it is full, `serve` without arguments gives the next.
 */
#include "vm/nyash/mocks.h"

#include "os/file.h"
#include "os/path.h"
#include "os/process.h"
#include "protocol/json.h"
#include "vm/aliases.h"
#include "vm/values/value_json.h"

#define PLUGIN_NAME "libtsuyu_python.so"

struct mocks {
    struct machine *m;
    struct library *python;
    struct nyash_handle runtime, serve;
    struct map classes; /* only the names matter */
};

struct mock {
    struct mocks *mocks;
    json_int_t number;
};

/* A plain method of the plugin answers with a handle, or with the text of an exception. */
static enum status call_for_handle(struct mocks *mocks, struct nyash_handle self, uint32_t method,
                                   const struct nyash_list *arguments, struct nyash_handle *out,
                                   struct error *err)
{
    struct nyash_reader reply;
    struct nyash_entry entry = { 0 };
    TRY(library_call(mocks->python, self, method, arguments, &reply, err));
    if (!nyash_next(&reply, &entry) || entry.tag != NYASH_HANDLE)
        return error_set(err, STATUS_INVALID, "Python: %.*s",
                         STR_ARG(((struct str){ entry.payload, entry.size })));
    *out = nyash_scalar_of(entry).handle;
    return STATUS_OK;
}

static enum status fetch_piece(struct mocks *mocks, const struct nyash_list *request,
                               struct buf *out, struct error *err)
{
    struct nyash_handle piece;
    struct nyash_reader reply;
    struct nyash_entry entry;
    TRY(call_for_handle(mocks, mocks->serve, NYASH_PYTHON_CALL, request, &piece, err));
    enum status status = library_call(mocks->python, piece, NYASH_PYTHON_STR, NULL, &reply, err);
    if (status == STATUS_OK && nyash_next(&reply, &entry))
        buf_append(out, (struct str){ entry.payload, entry.size });
    library_fini(mocks->python, piece);
    return status;
}

/* Ends the request's object, sends it, and gives the reply's "value". */
static enum status exchange(struct mocks *mocks, struct json_writer *request, json_t **value,
                            struct error *err)
{
    struct arena *arena = &mocks->m->spare;
    struct nyash_list pieces = { { .arena = arena } };
    jw_end_object(request);
    for (size_t at = 0; at < request->out->len; at += NYASH_PAYLOAD_LIMIT)
        nyash_add(&pieces, NYASH_BYTES, request->out->ptr + at,
                  MIN(request->out->len - at, NYASH_PAYLOAD_LIMIT));

    struct buf text = { .arena = arena };
    for (size_t count = 0; text.len == count * NYASH_PAYLOAD_LIMIT; count++)
        TRY(fetch_piece(mocks, count ? NULL : &pieces, &text, err));
    json_t *reply;
    TRY(json_parse(arena, buf_str(&text), JSON_ALLOW_NUL, &reply, err));
    *value = json_object_get(reply, "value");
    return *value ? STATUS_OK
                  : error_set(err, STATUS_INVALID, "%.*s", STR_ARG(json_get_str(reply, "error")));
}

static struct json_writer begin_request(struct mocks *mocks, const char *verb)
{
    struct json_writer w = { arena_new(&mocks->m->spare, struct buf) };
    w.out->arena = &mocks->m->spare;
    jw_object(&w, NULL);
    jw_cstr(&w, "verb", verb);
    return w;
}

static enum status load_own_plugin(struct arena *arena, struct library *python, struct error *err)
{
    static const char *const places[] = { "python-plugin/" PLUGIN_NAME,
                                          "../lib/tsuyu/" PLUGIN_NAME };
    const char *program;
    TRY(os_executable_path(arena, &program, err));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *path = os_path_join(arena, os_path_parent(arena, program), places[i]);
        if (os_kind_of(path) == OS_FILE)
            return library_load(arena, path, python, err);
    }
    return error_set(err, STATUS_NOT_FOUND,
                     "--mock needs the Python plugin, which is built separately, on Linux or "
                     "macOS: run 'make python-plugin' in tsuyu's source folder, then add "
                     "'--plugin THAT-FOLDER/build/python-plugin/" PLUGIN_NAME "'");
}

/* The module's path goes in as an argument, so that it never has to be quoted as Python. */
static enum status start_server(struct mocks *mocks, struct error *err)
{
    static const struct str loader =
        STR_INIT("lambda path: __import__('runpy').run_path(path)['Server']().serve");
    struct arena *arena = mocks->m->arena;
    const char *module =
        os_path_join(arena, os_path_parent(arena, mocks->python->path), "tsuyu_mocks.py");
    struct nyash_list code = { { .arena = arena } }, path = { { .arena = arena } };
    nyash_add(&code, NYASH_STRING, loader.ptr, loader.len);
    nyash_add(&path, NYASH_STRING, module, strlen(module));

    struct nyash_handle function;
    TRY(library_birth(mocks->python, NYASH_PYTHON_RUNTIME, NULL, &mocks->runtime, err));
    TRY(call_for_handle(mocks, mocks->runtime, NYASH_PYTHON_EVAL, &code, &function, err));
    enum status status =
        call_for_handle(mocks, function, NYASH_PYTHON_CALL, &path, &mocks->serve, err);
    library_fini(mocks->python, function);
    return status;
}

enum status mocks_open(struct machine *m, struct library *python, str_vec paths, struct mocks **out,
                       struct error *err)
{
    if (!python) {
        python = arena_new(m->arena, struct library);
        TRY(load_own_plugin(m->arena, python, err));
    }
    struct mocks *mocks = *out = arena_copy(m->arena, &(struct mocks){ m, python }, sizeof *mocks);
    TRY(start_server(mocks, err));
    struct json_writer request = begin_request(mocks, "load");
    json_t *classes;
    jw_strs(&request, "paths", paths.items, paths.count);
    jw_bool(&request, "prints_aside", m->output != stdout);
    TRY(exchange(mocks, &request, &classes, err));
    for (size_t i = 0; i < json_array_size(classes); i++)
        map_insert(m->arena, &mocks->classes,
                   arena_str(m->arena, json_str(json_array_get(classes, i))), NULL);
    return STATUS_OK;
}

bool mocks_have(const struct mocks *mocks, str_vec names)
{
    for (size_t i = 0; i < names.count; i++) {
        if (map_find(&mocks->classes, names.items[i]))
            return true;
    }
    return false;
}

void mocks_close(struct mocks *mocks)
{
    if (mocks->serve.instance)
        library_fini(mocks->python, mocks->serve);
    if (mocks->runtime.instance)
        library_fini(mocks->python, mocks->runtime);
}

/* The mock changed its copy of an array. The new items go into the array that the program has. */
static bool update_array(struct machine *m, const json_t *items, const struct object *array)
{
    if (json_array_size(items) != array->length)
        return halt(m, "An array cannot change its length");
    for (size_t i = 0; i < array->length; i++) {
        if (!value_read(m, json_array_get(items, i), array->element, &array->items[i]))
            return false;
    }
    return true;
}

/* The reply has an item for each operand: an output's value, a changed array, or else null. */
static bool take_operand(struct machine *m, const json_t *item, const struct operand *operand,
                         struct value *value)
{
    if (operand->direction != DIRECTION_IN)
        return value_read(m, item ? item : json_null(), operand->type, value);
    const struct object *array = object_of(m, value, OBJECT_ARRAY);
    return !array || !json_is_array(item) || update_array(m, item, array);
}

static bool call_mock(const struct call *call)
{
    struct machine *m = call->m;
    const struct mock *mock = call->callee->context;
    const struct operand *operands = call->callee->plan.operands;
    struct json_writer request = begin_request(mock->mocks, "call");
    jw_int(&request, "number", mock->number);
    jw_array(&request, "operands");
    for (size_t i = 0; i < call->count; i++) {
        struct value input =
            operands[i].direction == DIRECTION_OUT ? (struct value){ 0 } : *call->v[i];
        value_write(m, &request, &input, operands[i].type, FOR_MOCKS);
    }
    jw_end_array(&request);

    json_t *reply;
    if (exchange(mock->mocks, &request, &reply, &m->fault) != STATUS_OK)
        return false;
    for (size_t i = 0; i < call->count; i++) {
        if (!take_operand(m, json_array_get(reply, i), &operands[i], call->v[i]))
            return error_wrap(&m->fault, false, "The mock's '%.*s'", STR_ARG(operands[i].name));
    }
    return true;
}

bool mocks_bind(struct mocks *mocks, struct callee *callee)
{
    struct machine *m = mocks->m;
    str_vec classes = host_aliases(m, callee);
    if (!mocks_have(mocks, classes))
        return true;
    struct json_writer request = begin_request(mocks, "bind");
    jw_strs(&request, "classes", classes.items, classes.count);
    jw_str(&request, "name", callee->name);
    jw_array(&request, "operands");
    for (size_t i = 0; i < callee->plan.count; i++) {
        jw_object(&request, NULL);
        jw_cstr(&request, "role", operand_role_names[callee->plan.operands[i].role]);
        jw_cstr(&request, "direction", operand_direction_names[callee->plan.operands[i].direction]);
        jw_end_object(&request);
    }
    jw_end_array(&request);

    json_t *number;
    if (exchange(mocks, &request, &number, &m->fault) != STATUS_OK)
        return false;
    if (json_is_integer(number)) {
        struct mock mock = { mocks, json_integer_value(number) };
        callee->function = call_mock;
        callee->context = arena_copy(m->arena, &mock, sizeof mock);
    }
    return true;
}
