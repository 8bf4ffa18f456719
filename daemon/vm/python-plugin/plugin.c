/* plugin.c: CPython as a Nyash plugin, with a box for the interpreter and one for its objects.
 *
 * Every entry holds the GIL, which also guards the tables here. Each handle owns one reference
 * until its fini, and no id is used twice. The interpreter is never finalized.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "vm/nyash/abi.h"

#include <dlfcn.h>
#include <pthread.h>

#define EXPORTED __attribute__((visibility("default")))

enum {
    CALL_WITH_KEYWORDS = 5,
    /* Added to a method's id: the same, but an exception is a failure and not just a string. */
    AS_RESULT = 10,
    HANDLE_REPLY_SIZE = 2 * NYASH_HEADER_SIZE + sizeof(struct nyash_handle),
};

struct request {
    uint32_t type, method, instance;
    const uint8_t *arguments;
    size_t size;
};

struct reply {
    int32_t code;
    PyObject *bytes; /* or NULL for none */
};

static PyObject *runtimes, *objects; /* from instance ids to globals, and to objects */
static uint32_t last_runtime, last_object;

/* A reply that did not fit, kept for the retry so that its work is not done twice. */
static _Thread_local struct {
    PyObject *request;
    struct reply reply;
} unsent;

static void start_python(void)
{
    /* Extension modules expect libpython's symbols to be global; a host loads plugins locally. */
    Dl_info self;
    if (dladdr(Py_None, &self))
        dlopen(self.dli_fname, RTLD_NOW | RTLD_GLOBAL | RTLD_NOLOAD);

    if (!Py_IsInitialized()) {
        PyPreConfig preconfig;
        PyPreConfig_InitPythonConfig(&preconfig);
        preconfig.utf8_mode = 1;
        preconfig.configure_locale = 0; /* the host's numbers keep their decimal point */
        if (PyStatus_Exception(Py_PreInitialize(&preconfig)))
            return;
        PyConfig config;
        PyConfig_InitPythonConfig(&config);
        config.install_signal_handlers = 0;
        config.configure_c_stdio = 0;
        config.buffered_stdio = 0; /* nothing flushes at exit */
        config.write_bytecode = 0;
        /* Otherwise the first python3 on PATH would decide where the standard library is. */
        PyConfig_SetBytesString(&config, &config.program_name, PYTHON_PROGRAM);
        PyStatus status = Py_InitializeFromConfig(&config);
        PyConfig_Clear(&config);
        if (PyStatus_Exception(status))
            return;
        PyEval_SaveThread();
    }
    PyGILState_STATE gil = PyGILState_Ensure();
    runtimes = PyDict_New();
    objects = PyDict_New();
    PyGILState_Release(gil);
}

EXPORTED uint32_t nyash_plugin_abi(void)
{
    return NYASH_VERSION;
}

EXPORTED int32_t nyash_plugin_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_python);
    return runtimes && objects ? NYASH_OK : NYASH_PLUGIN_ERROR;
}

static struct reply failure(enum nyash_code code)
{
    PyErr_Clear();
    return (struct reply){ code };
}

static struct reply reply_of(enum nyash_code code, enum nyash_tag tag, const void *payload,
                             size_t size)
{
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(size + 2 * NYASH_HEADER_SIZE));
    if (!bytes)
        return failure(NYASH_OUT_OF_MEMORY);
    uint8_t *out = (uint8_t *)PyBytes_AS_STRING(bytes);
    nyash_put_header(out, NYASH_VERSION, 1);
    nyash_put_header(out + NYASH_HEADER_SIZE, tag, size);
    memcpy(out + 2 * NYASH_HEADER_SIZE, payload, size);
    return (struct reply){ code, bytes };
}

/* Takes over the reference to `text`, which may be NULL. */
static struct reply text_reply(enum nyash_code code, PyObject *text)
{
    PyObject *utf8 = text ? PyUnicode_AsEncodedString(text, "utf-8", "replace") : NULL;
    struct reply reply = failure(NYASH_PLUGIN_ERROR);
    if (utf8 && PyBytes_GET_SIZE(utf8) <= NYASH_PAYLOAD_LIMIT)
        reply =
            reply_of(code, NYASH_STRING, PyBytes_AS_STRING(utf8), (size_t)PyBytes_GET_SIZE(utf8));
    Py_XDECREF(utf8);
    Py_XDECREF(text);
    return reply;
}

static struct reply exception_reply(enum nyash_code code)
{
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    PyObject *text = PyUnicode_FromFormat("%s: %.10000S", Py_TYPE(value)->tp_name, value);
    struct reply reply = text_reply(code, text);
    Py_XDECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
    return reply;
}

/* A new reference, or NULL. */
static PyObject *look_up(PyObject *table, uint32_t id)
{
    PyObject *key = PyLong_FromUnsignedLong(id);
    PyObject *value = key ? PyDict_GetItem(table, key) : NULL;
    Py_XINCREF(value);
    Py_XDECREF(key);
    return value;
}

/* Stores a value under an id, or removes the id if the value is NULL. */
static bool store(PyObject *table, uint32_t id, PyObject *value)
{
    PyObject *key = id ? PyLong_FromUnsignedLong(id) : NULL;
    bool is_done =
        key && (value ? PyDict_SetItem(table, key, value) : PyDict_DelItem(table, key)) == 0;
    Py_XDECREF(key);
    return is_done;
}

/* 0 once they have run out. */
static uint32_t next_id(uint32_t *last)
{
    return *last == UINT32_MAX ? 0 : ++*last;
}

static PyObject *decode_entry(struct nyash_entry entry, enum nyash_code *problem)
{
    union nyash_scalar scalar = nyash_scalar_of(entry);
    *problem = NYASH_OUT_OF_MEMORY;
    switch (entry.tag) {
    case NYASH_BOOL:
        return PyBool_FromLong(scalar.truth);
    case NYASH_I32:
    case NYASH_I64:
        return PyLong_FromLongLong(entry.tag == NYASH_I32 ? scalar.i32 : scalar.i64);
    case NYASH_F32:
    case NYASH_F64:
        return PyFloat_FromDouble(entry.tag == NYASH_F32 ? scalar.f32 : scalar.f64);
    case NYASH_BYTES:
        return PyBytes_FromStringAndSize(entry.payload, (Py_ssize_t)entry.size);
    case NYASH_STRING:
        *problem = NYASH_BAD_UTF8;
        return PyUnicode_DecodeUTF8(entry.payload, (Py_ssize_t)entry.size, NULL);
    default:
        *problem = NYASH_BAD_HANDLE;
        return scalar.handle.type == NYASH_PYTHON_OBJECT ? look_up(objects, scalar.handle.instance)
                                                         : NULL;
    }
}

/* A tuple; or NULL, with *problem set. */
static PyObject *decode_arguments(const struct request *request, enum nyash_code *problem)
{
    struct nyash_reader reader;
    struct nyash_entry entry;
    *problem = NYASH_BAD_ARGUMENTS;
    if (!nyash_open(&reader, request->arguments, request->size))
        return NULL;
    PyObject *tuple = PyTuple_New((Py_ssize_t)reader.count);
    for (Py_ssize_t i = 0; tuple && reader.count; i++) {
        *problem = NYASH_BAD_ARGUMENTS;
        PyObject *item = nyash_next(&reader, &entry) ? decode_entry(entry, problem) : NULL;
        if (item)
            PyTuple_SET_ITEM(tuple, i, item);
        else
            Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *evaluate(PyObject *globals, PyObject *arguments)
{
    const char *code;
    return PyArg_ParseTuple(arguments, "s", &code)
               ? PyRun_String(code, Py_eval_input, globals, globals)
               : NULL;
}

/* As `import a.b` does, it binds the outermost package; the result is the module itself. */
static PyObject *import_module(PyObject *globals, PyObject *arguments)
{
    PyObject *name = PyTuple_GET_ITEM(arguments, 0);
    PyObject *package = PyImport_ImportModuleLevelObject(name, globals, NULL, NULL, 0);
    if (!package)
        return NULL;
    Py_ssize_t dot = PyUnicode_FindChar(name, '.', 0, PyUnicode_GET_LENGTH(name), 1);
    PyObject *bound = PyUnicode_Substring(name, 0, dot < 0 ? PyUnicode_GET_LENGTH(name) : dot);
    bool is_bound = bound && PyDict_SetItem(globals, bound, package) == 0;
    Py_XDECREF(bound);
    Py_DECREF(package);
    return is_bound ? PyImport_Import(name) : NULL;
}

static PyObject *get_attribute(PyObject *self, PyObject *arguments)
{
    return PyObject_GetAttr(self, PyTuple_GET_ITEM(arguments, 0));
}

static PyObject *call_with_keywords(PyObject *self, PyObject *arguments)
{
    PyObject *keywords = PyDict_New();
    for (Py_ssize_t i = 0; keywords && i < PyTuple_GET_SIZE(arguments); i += 2) {
        if (PyDict_SetItem(keywords, PyTuple_GET_ITEM(arguments, i),
                           PyTuple_GET_ITEM(arguments, i + 1)) != 0)
            Py_CLEAR(keywords);
    }
    PyObject *result = keywords ? PyObject_VectorcallDict(self, NULL, 0, keywords) : NULL;
    Py_XDECREF(keywords);
    return result;
}

static PyObject *to_text(PyObject *self, PyObject *arguments)
{
    (void)arguments;
    return PyObject_Str(self);
}

enum takes { TAKES_ANYTHING, TAKES_NAME, TAKES_PAIRS };

static const struct method {
    uint32_t type, id;
    const char *name;
    PyObject *(*run)(PyObject *self, PyObject *arguments);
    enum takes takes;
} methods[] = {
    { NYASH_PYTHON_RUNTIME, NYASH_PYTHON_EVAL, "eval", evaluate, TAKES_NAME },
    { NYASH_PYTHON_RUNTIME, NYASH_PYTHON_EVAL + AS_RESULT, "evalR", evaluate, TAKES_NAME },
    { NYASH_PYTHON_RUNTIME, NYASH_PYTHON_IMPORT, "import", import_module, TAKES_NAME },
    { NYASH_PYTHON_RUNTIME, NYASH_PYTHON_IMPORT + AS_RESULT, "importR", import_module, TAKES_NAME },
    { NYASH_PYTHON_OBJECT, NYASH_PYTHON_GETATTR, "getattr", get_attribute, TAKES_NAME },
    { NYASH_PYTHON_OBJECT, NYASH_PYTHON_GETATTR + AS_RESULT, "getattrR", get_attribute,
      TAKES_NAME },
    { NYASH_PYTHON_OBJECT, NYASH_PYTHON_CALL, "call", PyObject_CallObject, TAKES_ANYTHING },
    { NYASH_PYTHON_OBJECT, NYASH_PYTHON_CALL + AS_RESULT, "callR", PyObject_CallObject,
      TAKES_ANYTHING },
    { NYASH_PYTHON_OBJECT, CALL_WITH_KEYWORDS, "callKw", call_with_keywords, TAKES_PAIRS },
    { NYASH_PYTHON_OBJECT, CALL_WITH_KEYWORDS + AS_RESULT, "callKwR", call_with_keywords,
      TAKES_PAIRS },
    { NYASH_PYTHON_OBJECT, NYASH_PYTHON_STR, "str", to_text, TAKES_ANYTHING },
    { 0 },
};

static bool arguments_fit(enum takes takes, PyObject *arguments)
{
    Py_ssize_t count = PyTuple_GET_SIZE(arguments);
    for (Py_ssize_t i = 0; takes != TAKES_ANYTHING && i < count; i += 2) {
        if (!PyUnicode_Check(PyTuple_GET_ITEM(arguments, i)))
            return false;
    }
    return takes == TAKES_ANYTHING || (takes == TAKES_NAME ? count == 1 : count % 2 == 0);
}

static struct reply run_method(const struct method *method, PyObject *self, PyObject *arguments)
{
    PyObject *result = method->run(self, arguments);
    if (!result)
        return exception_reply(method->id > AS_RESULT ? NYASH_PLUGIN_ERROR : NYASH_OK);
    if (method->run == to_text)
        return text_reply(NYASH_OK, result);
    struct nyash_handle handle = { NYASH_PYTHON_OBJECT, next_id(&last_object) };
    struct reply reply = store(objects, handle.instance, result)
                             ? reply_of(NYASH_OK, NYASH_HANDLE, &handle, sizeof handle)
                             : failure(NYASH_OUT_OF_MEMORY);
    Py_DECREF(result);
    return reply;
}

static struct reply short_buffer(size_t needed, size_t *room)
{
    *room = needed;
    return failure(NYASH_SHORT_BUFFER);
}

static struct reply give_birth(size_t *room)
{
    if (*room < sizeof last_runtime)
        return short_buffer(sizeof last_runtime, room);
    PyObject *main = PyImport_AddModule("__main__");
    uint32_t id = next_id(&last_runtime);
    if (!main || !store(runtimes, id, PyModule_GetDict(main)))
        return failure(NYASH_OUT_OF_MEMORY);
    return (struct reply){ NYASH_OK, PyBytes_FromStringAndSize((const char *)&id, sizeof id) };
}

/* A method that answers with a handle does nothing until there is room for one. */
static struct reply answer(const struct request *request, size_t *room)
{
    PyObject *table = request->type == NYASH_PYTHON_RUNTIME ? runtimes : objects;
    if (request->method == NYASH_BIRTH && table == runtimes)
        return give_birth(room);
    if (request->method == NYASH_FINI)
        return failure(store(table, request->instance, NULL) ? NYASH_OK : NYASH_BAD_HANDLE);
    const struct method *method = methods;
    while (method->name && (method->type != request->type || method->id != request->method))
        method++;
    if (!method->name)
        return failure(NYASH_BAD_METHOD);

    enum nyash_code problem = NYASH_BAD_HANDLE;
    PyObject *self = look_up(table, request->instance);
    PyObject *arguments = self ? decode_arguments(request, &problem) : NULL;
    struct reply reply;
    if (!arguments || !arguments_fit(method->takes, arguments))
        reply = failure(arguments ? NYASH_BAD_ARGUMENTS : problem);
    else if (method->run != to_text && *room < HANDLE_REPLY_SIZE)
        reply = short_buffer(HANDLE_REPLY_SIZE, room);
    else
        reply = run_method(method, self, arguments);
    Py_XDECREF(arguments);
    Py_XDECREF(self);
    return reply;
}

static PyObject *key_of(const struct request *request)
{
    return Py_BuildValue("IIIy#", request->type, request->method, request->instance,
                         (const char *)request->arguments, (Py_ssize_t)request->size);
}

/* Whether the request is the retry for the unsent reply. Any other request drops that reply. */
static bool take_unsent(const struct request *request, struct reply *reply)
{
    if (!unsent.request)
        return false;
    PyObject *key = key_of(request);
    bool is_retry = key && PyObject_RichCompareBool(key, unsent.request, Py_EQ) == 1;
    Py_XDECREF(key);
    Py_CLEAR(unsent.request);
    *reply = unsent.reply;
    if (!is_retry)
        Py_CLEAR(reply->bytes);
    return is_retry;
}

static int32_t serve(const struct request *request, uint8_t *result, size_t *room)
{
    struct reply reply;
    if (!take_unsent(request, &reply))
        reply = answer(request, room);
    if (reply.code == NYASH_SHORT_BUFFER)
        return reply.code;

    size_t size = reply.bytes ? (size_t)PyBytes_GET_SIZE(reply.bytes) : 0;
    bool fits = size <= *room;
    *room = size;
    if (!fits) {
        unsent.request = key_of(request);
        unsent.reply = reply;
        return NYASH_SHORT_BUFFER;
    }
    if (result && reply.bytes)
        memcpy(result, PyBytes_AS_STRING(reply.bytes), size);
    Py_XDECREF(reply.bytes);
    return reply.code;
}

EXPORTED int32_t nyash_plugin_invoke(uint32_t type, uint32_t method, uint32_t instance,
                                     const uint8_t *arguments, size_t arguments_size,
                                     uint8_t *result, size_t *result_size)
{
    if (type != NYASH_PYTHON_RUNTIME && type != NYASH_PYTHON_OBJECT)
        return NYASH_BAD_TYPE;
    if (nyash_plugin_init() != NYASH_OK)
        return NYASH_PLUGIN_ERROR;
    size_t room = result && result_size ? *result_size : 0;
    PyGILState_STATE gil = PyGILState_Ensure();
    int32_t code = serve(&(struct request){ type, method, instance, arguments, arguments_size },
                         result, &room);
    PyGILState_Release(gil);
    if (result_size)
        *result_size = room;
    return code;
}

/* ---- The newer ABI: one record for each box, and the instance before the method ---- */

enum { TYPEBOX_TAG = 0x54594258 };

struct typebox {
    uint32_t tag;
    uint16_t version, size;
    const char *name;
    uint32_t (*resolve)(const char *method);
    int32_t (*invoke)(uint32_t instance, uint32_t method, const uint8_t *arguments,
                      size_t arguments_size, uint8_t *result, size_t *result_size);
    uint64_t capabilities;
};

/* An unknown name gets the id of birth, as the ABI has it. */
static uint32_t resolve(uint32_t type, const char *name)
{
    for (const struct method *method = methods; name && method->name; method++) {
        if (method->type == type && strcmp(method->name, name) == 0)
            return method->id;
    }
    return name && strcmp(name, "fini") == 0 ? NYASH_FINI : NYASH_BIRTH;
}

#define TYPEBOX(Name, type)                                                                        \
    static uint32_t resolve_##Name(const char *method)                                             \
    {                                                                                              \
        return resolve(type, method);                                                              \
    }                                                                                              \
    static int32_t invoke_##Name(uint32_t instance, uint32_t method, const uint8_t *arguments,     \
                                 size_t arguments_size, uint8_t *result, size_t *result_size)      \
    {                                                                                              \
        return nyash_plugin_invoke(type, method, instance, arguments, arguments_size, result,      \
                                   result_size);                                                   \
    }                                                                                              \
    EXPORTED const struct typebox nyash_typebox_##Name = {                                         \
        TYPEBOX_TAG, NYASH_VERSION, sizeof(struct typebox), #Name, resolve_##Name, invoke_##Name,  \
    }

TYPEBOX(PyRuntimeBox, NYASH_PYTHON_RUNTIME);
TYPEBOX(PyObjectBox, NYASH_PYTHON_OBJECT);
