/* The Python plugin as any Nyash host sees it: raw bytes through its exported symbols. */
#include "os/path.h"
#include "tests/support/harness.h"
#include "vm/nyash/library.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <uv.h>

enum { CALL_WITH_KEYWORDS = 5, EVAL_AS_RESULT = 11, ROOM = 1024 };

#define NO_ARGUMENTS STR("\1\0\0\0")

struct reply {
    int32_t code;
    size_t size;
    uint8_t bytes[ROOM];
};

static uv_lib_t shared;
static nyash_invoke_fn *invoke;
static struct nyash_handle runtime = { NYASH_PYTHON_RUNTIME };

static struct reply call_with_room(struct nyash_handle self, uint32_t method, struct str list,
                                   size_t room)
{
    struct reply reply = { .size = room };
    reply.code = invoke(self.type, method, self.instance, (const uint8_t *)list.ptr, list.len,
                        room ? reply.bytes : NULL, &reply.size);
    return reply;
}

static struct reply call(struct nyash_handle self, uint32_t method, struct str list)
{
    return call_with_room(self, method, list, ROOM);
}

static struct str list_of(enum nyash_tag tag, const void *payload, size_t size)
{
    struct nyash_list list = { { .arena = test_arena() } };
    nyash_add(&list, tag, payload, size);
    return buf_str(&list.bytes);
}

static struct str text_list(const char *text)
{
    return list_of(NYASH_STRING, text, strlen(text));
}

static struct nyash_entry entry_of(const struct reply *reply, enum nyash_tag tag)
{
    struct nyash_reader reader;
    struct nyash_entry entry;
    if (!nyash_open(&reader, reply->bytes, reply->size) || !nyash_next(&reader, &entry) ||
        entry.tag != tag)
        die("code %d, and no entry of tag %d in: %.*s", reply->code, tag, (int)reply->size,
            reply->bytes + 8);
    return entry;
}

static struct nyash_handle handle_in(struct reply reply)
{
    return nyash_scalar_of(entry_of(&reply, NYASH_HANDLE)).handle;
}

static const char *text_in(struct reply reply)
{
    struct nyash_entry entry = entry_of(&reply, NYASH_STRING);
    return text_of("%.*s", (int)entry.size, (const char *)entry.payload);
}

static struct nyash_handle evaluate(const char *code)
{
    return handle_in(call(runtime, NYASH_PYTHON_EVAL, text_list(code)));
}

static const char *shown(struct nyash_handle object)
{
    const char *text = text_in(call(object, NYASH_PYTHON_STR, NO_ARGUMENTS));
    call(object, NYASH_FINI, NO_ARGUMENTS);
    return text;
}

static void load(void)
{
    const char *folder = os_path_parent(test_arena(), tsuyu_path());
    cr_assert_eq(uv_dlopen(text_of("%s/python-plugin/libtsuyu_python.so", folder), &shared), 0,
                 "%s", uv_dlerror(&shared));
    cr_assert_eq(uv_dlsym(&shared, "nyash_plugin_invoke", (void **)&invoke), 0);
    struct reply born = call(runtime, NYASH_BIRTH, NO_ARGUMENTS);
    cr_assert(born.code == NYASH_OK && born.size == 4 && memcmp(born.bytes, "\1\0\0\0", 4) == 0);
    runtime.instance = 1;
}

TestSuite(plugin, .init = load);

Test(plugin, speaks_the_bytes_of_the_abi)
{
    struct reply sum = call(runtime, 1,
                            STR("\1\0\1\0\6\0\3\0"
                                "6*7"));
    cr_expect_eq(sum.size, 16);
    cr_expect_arr_eq(sum.bytes, "\1\0\1\0\x08\0\x08\0\x29\0\0\0\1\0\0\0", 16);
    struct reply text = call((struct nyash_handle){ 41, 1 }, 3, NO_ARGUMENTS);
    cr_expect_eq(text.size, 10);
    cr_expect_arr_eq(text.bytes,
                     "\1\0\1\0\6\0\2\0"
                     "42",
                     10);

    static const struct {
        struct nyash_handle self;
        uint32_t method;
        struct str list;
        int32_t code;
    } cases[] = {
        { { 39, 1 }, 1, STR_INIT("\1\0\0\0"), NYASH_BAD_TYPE },
        { { 40, 1 }, 4, STR_INIT("\1\0\0\0"), NYASH_BAD_METHOD },
        { { 41, 0 }, NYASH_BIRTH, STR_INIT("\1\0\0\0"), NYASH_BAD_METHOD },
        { { 40, 1 }, 1, STR_INIT("\1\0\0\0"), NYASH_BAD_ARGUMENTS },
        { { 40, 1 }, 1, STR_INIT("\1\0\1\0\6\0\x09\0x"), NYASH_BAD_ARGUMENTS },
        { { 41, 1 }, 2, STR_INIT("\1\0\1\0\2\0\1\0x"), NYASH_BAD_ARGUMENTS },
        { { 41, 1 }, 2, STR_INIT("\2\0\0\0"), NYASH_BAD_ARGUMENTS },
        { { 40, 1 }, 1, STR_INIT("\1\0\1\0\6\0\1\0\xff"), NYASH_BAD_UTF8 },
        { { 40, 9 }, 1, STR_INIT("\1\0\1\0\6\0\1\0x"), NYASH_BAD_HANDLE },
        { { 40, 1 }, EVAL_AS_RESULT, STR_INIT("\1\0\1\0\6\0\1\0x"), NYASH_PLUGIN_ERROR },
        { { 41, 1 }, NYASH_FINI, STR_INIT(""), NYASH_OK },
        { { 41, 1 }, 3, STR_INIT("\1\0\0\0"), NYASH_BAD_HANDLE },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(call(cases[i].self, cases[i].method, cases[i].list).code, cases[i].code,
                     "case %zu", i);
    cr_expect_str_eq(text_in(call(runtime, NYASH_PYTHON_EVAL, text_list("1/0"))),
                     "ZeroDivisionError: division by zero");
}

Test(plugin, takes_every_tag_and_handles_as_arguments)
{
    struct nyash_handle json =
        handle_in(call(runtime, NYASH_PYTHON_IMPORT, text_list("json.decoder")));
    cr_expect_str_eq(shown(handle_in(call(json, NYASH_PYTHON_GETATTR, text_list("__name__")))),
                     "json.decoder");
    cr_expect_str_eq(shown(evaluate("json.dumps(__import__('decimal').Decimal(2) == 2)")), "true");

    struct nyash_handle items = evaluate("[1, 2]");
    struct nyash_list list = { { .arena = test_arena() } };
    nyash_add(&list, NYASH_BOOL, "\1", 1);
    nyash_add(&list, NYASH_I32, &(int32_t){ -2 }, 4);
    nyash_add(&list, NYASH_I64, &(int64_t){ INT64_MAX }, 8);
    nyash_add(&list, NYASH_F32, &(float){ 0.5F }, 4);
    nyash_add(&list, NYASH_F64, &(double){ 0.1 }, 8);
    nyash_add(&list, NYASH_STRING, "汁", strlen("汁"));
    nyash_add(&list, NYASH_BYTES, "a", 1);
    nyash_add(&list, NYASH_HANDLE, &items, sizeof items);
    cr_expect_str_eq(shown(handle_in(call(evaluate("lambda *all: all"), NYASH_PYTHON_CALL,
                                          buf_str(&list.bytes)))),
                     "(True, -2, 9223372036854775807, 0.5, 0.1, '汁', b'a', [1, 2])");

    list = (struct nyash_list){ { .arena = test_arena() } };
    nyash_add(&list, NYASH_STRING, "key", 3);
    nyash_add(&list, NYASH_HANDLE, &items, sizeof items);
    cr_expect_str_eq(
        shown(handle_in(call(evaluate("dict"), CALL_WITH_KEYWORDS, buf_str(&list.bytes)))),
        "{'key': [1, 2]}");
}

/* As a host does that starts without a buffer and offers only what it is asked for. */
static struct reply probe_and_retry(struct nyash_handle self, uint32_t method, struct str list)
{
    struct reply reply = call_with_room(self, method, list, 0);
    cr_assert_eq(reply.code, NYASH_SHORT_BUFFER);
    while (reply.code == NYASH_SHORT_BUFFER)
        reply = call_with_room(self, method, list, reply.size);
    return reply;
}

Test(plugin, a_size_probe_repeats_no_side_effect)
{
    evaluate("globals().update(log=[])");
    probe_and_retry(evaluate("lambda: log.append('call')"), NYASH_PYTHON_CALL, NO_ARGUMENTS);
    expect_contains(
        text_in(probe_and_retry(runtime, NYASH_PYTHON_EVAL, text_list("log.append('raise') + 1"))),
        "TypeError");
    struct nyash_handle noisy =
        evaluate("type('Noisy', (), {'__str__': lambda _: log.append('str') or 'text'})()");
    cr_expect_str_eq(text_in(probe_and_retry(noisy, NYASH_PYTHON_STR, NO_ARGUMENTS)), "text");
    cr_expect_str_eq(shown(evaluate("log")), "['call', 'raise', 'str']");
    cr_expect_eq(
        probe_and_retry((struct nyash_handle){ NYASH_PYTHON_RUNTIME }, NYASH_BIRTH, NO_ARGUMENTS)
            .bytes[0],
        2);
}

static void tick_often(void *tick)
{
    for (int i = 0; i < 20000; i++)
        call(handle_in(call(*(struct nyash_handle *)tick, NYASH_PYTHON_CALL, NO_ARGUMENTS)),
             NYASH_FINI, NO_ARGUMENTS);
}

Test(plugin, works_from_two_threads)
{
    evaluate("globals().update(log=[])");
    struct nyash_handle tick = evaluate("lambda: log.append(__import__('threading').get_ident())");
    uv_thread_t thread;
    cr_assert_eq(uv_thread_create(&thread, tick_often, &tick), 0);
    tick_often(&tick);
    uv_thread_join(&thread);
    cr_expect_str_eq(shown(evaluate("len(log), len(set(log))")), "(40000, 2)");
}

static long measure(const char *code)
{
    return strtol(shown(evaluate(code)), NULL, 10);
}

Test(plugin, leaks_no_reference_over_100000_calls)
{
    evaluate("globals().update(kept=object(), sys=__import__('sys'))");
    struct nyash_handle kept = evaluate("kept"), same = evaluate("lambda value: value");
    struct str argument = list_of(NYASH_HANDLE, &kept, sizeof kept), name = text_list("__doc__");
    long references = measure("sys.getrefcount(kept)"),
         blocks = measure("sys.getallocatedblocks()");
    for (int i = 0; i < 100000; i++) {
        struct nyash_handle result = handle_in(call(same, NYASH_PYTHON_CALL, argument));
        call(handle_in(call(result, NYASH_PYTHON_GETATTR, name)), NYASH_FINI, NO_ARGUMENTS);
        call_with_room(result, NYASH_PYTHON_STR, NO_ARGUMENTS, 1); /* a probe that is given up */
        call(result, NYASH_PYTHON_CALL, argument);                 /* an exception */
        call(result, NYASH_FINI, NO_ARGUMENTS);
    }
    cr_expect_eq(measure("sys.getrefcount(kept)"), references);
    cr_expect_lt(measure("sys.getallocatedblocks()"), blocks + 1000);
    call(kept, NYASH_FINI, NO_ARGUMENTS);
    cr_expect_eq(measure("sys.getrefcount(kept)"), references - 1);
}

Test(plugin, each_box_has_a_symbol_that_agrees_with_the_manifest)
{
    struct typebox {
        uint32_t tag;
        uint16_t version, size;
        const char *name;
        uint32_t (*resolve)(const char *);
        int32_t (*invoke)(uint32_t, uint32_t, const uint8_t *, size_t, uint8_t *, size_t *);
    } *typebox = NULL;
    struct map boxes = { 0 };
    struct error err;
    cr_assert_eq(manifest_read(test_arena(), read_file("daemon/vm/python-plugin/nyash.toml"),
                               STR("libtsuyu_python.so"), &boxes, &err),
                 STATUS_OK);
    cr_assert_eq(boxes.entries.count, 2);
    for (const struct map_entry *entry = boxes.entries.items; entry < boxes.entries.items + 2;
         entry++) {
        const struct map *methods = &((struct box *)entry->pointer)->methods;
        cr_assert_eq(uv_dlsym(&shared, text_of("nyash_typebox_%.*s", STR_ARG(entry->key)),
                              (void **)&typebox),
                     0);
        cr_expect(typebox->tag == 0x54594258 && typebox->version == 1 && typebox->size == 40 &&
                  str_is(entry->key, typebox->name));
        for (size_t i = 0; i < methods->entries.count; i++)
            cr_expect_eq(typebox->resolve(text_of("%.*s", STR_ARG(methods->entries.items[i].key))),
                         methods->entries.items[i].number);
    }
    struct reply reply = { .size = ROOM };
    typebox->invoke(evaluate("6*7").instance, NYASH_PYTHON_STR, NULL, 0, reply.bytes, &reply.size);
    cr_expect_str_eq(text_in(reply), "42");
}
