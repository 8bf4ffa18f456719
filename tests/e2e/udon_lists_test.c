/* udon_lists_test.c: udon/resolveMany, handles, and the other questions that compilers ask. */
#include "catalog/load.h"
#include "protocol/message.h"
#include "resolve/query.h"
#include "resolve/type_names.h"
#include "tests/support/door.h"
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <unistd.h>

enum { LIST_LENGTH = 500 };

struct asker {
    struct peer *peer;
    const char *catalog, *rules;
    struct resolver r;
    struct map handles; /* by spelling, as JSON */
    struct buf list, batch;
    size_t count, hits, misses;
};

static const char *handle_of(struct asker *a, struct str spelling)
{
    const char *handle = map_get(&a->handles, spelling);
    if (handle)
        return handle;
    json_t *type = json_at(peer_call(a->peer, "udon/type", "{'catalog':'%s','type':%s}", a->catalog,
                                     json_quote(spelling)),
                           "handle");
    handle = json_is_integer(type) ? json_dump_text(type) : json_quote(spelling);
    map_put(test_arena(), &a->handles, spelling, (void *)handle);
    return handle;
}

static const char *first_error(const json_t *result)
{
    size_t i;
    const json_t *diagnostic;
    json_array_foreach(json_at(result, "diagnostics"), i, diagnostic)
        if (strcmp(text_at(diagnostic, "severity"), "error") == 0)
            return text_at(diagnostic, "code");
    return "";
}

static bool agree(const json_t *lean, const json_t *full)
{
    const json_t *selected = json_at(full, "selected"), *slots = json_at(lean, "slots");
    const json_t *operands = json_at(selected, "operands"), *steps = json_at(lean, "conversions");
    bool is_same = strcmp(text_at(lean, "signature"), text_at(selected, "signature")) == 0 &&
                   strcmp(text_at(lean, "code"), first_error(full)) == 0 &&
                   json_array_size(slots) == json_array_size(operands) &&
                   (steps ? json_equal(steps, json_at(selected, "conversions"))
                          : !json_array_size(json_at(selected, "conversions")));
    for (size_t i = 0; is_same && i < json_array_size(slots); i++)
        is_same =
            json_equal(json_array_get(slots, i), json_at(json_array_get(operands, i), "type"));
    return is_same;
}

static json_t *exchange(struct asker *a, struct arena *arena, struct str body)
{
    json_t *reply;
    struct error err;
    peer_send(a->peer, body);
    cr_assert_eq(json_parse(arena, peer_receive_text(a->peer), 0, &reply, &err), STATUS_OK);
    return reply;
}

static void compare_pending(struct asker *a)
{
    struct arena arena = { 0 };
    buf_putc(&a->batch, ']');
    json_t *full = exchange(a, &arena, buf_str(&a->batch));
    json_t *reply =
        exchange(a, &arena,
                 str_from(json_text("{'jsonrpc':'2.0','id':1,'method':'udon/resolveMany','params':{"
                                    "'catalog':'%s','rules':'%s','queries':%s]}}",
                                    a->catalog, a->rules, buf_str(&a->list).ptr)));
    json_t *lean = json_at(reply, "result.results");
    cr_assert_eq(json_array_size(lean), a->count, "%.300s", json_dump_text(reply));
    for (size_t i = 0; i < a->count; i++) {
        const json_t *one = json_array_get(lean, i),
                     *other = json_at(json_array_get(full, i), "result");
        if (!other || !agree(one, other))
            cr_assert_fail("%s: %s, but %.900s", a->rules, json_dump_text(one),
                           json_dump_text(json_array_get(full, i)));
        *(*text_at(one, "code") ? &a->misses : &a->hits) += 1;
    }
    a->count = a->list.len = a->batch.len = 0;
    arena_free(&arena);
}

/* `types` are the receiver or first operand, and then the arguments. */
static void ask_both(struct asker *a, enum query_kind kind, struct str member, str_vec types)
{
    static const char *const prefixes[QUERY_CONVERT + 1] = {
        [QUERY_GET] = "get:", [QUERY_SET] = "set:"
    };
    bool uses_handles = a->count % 2;
    buf_printf(
        &a->batch,
        "%c{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"udon/resolve\",\"params\":{\"catalog\":"
        "\"%s\",\"rules\":\"%s\",\"kind\":\"%s\",\"member\":\"%s\",\"type\":\"%s\",\"arguments\":[",
        a->count ? ',' : '[', a->catalog, a->rules, query_kind_names[kind], member.ptr,
        types.items[0].ptr);
    buf_puts(&a->list, a->count ? ",[" : "[[");
    for (size_t i = 0; i < types.count; i++) {
        struct str type = types.items[i];
        bool is_plain = !strchr(type.ptr, ' ');
        buf_printf(&a->list, "%s%s", i ? "," : "",
                   uses_handles && is_plain ? handle_of(a, type) : json_quote(type));
        if (i)
            buf_printf(&a->batch, "%s\"%s\"", i > 1 ? "," : "", type.ptr);
        else
            buf_printf(&a->list, ",\"%s%s\"", prefixes[kind] ? prefixes[kind] : "",
                       kind == QUERY_CONVERT ? "as" : member.ptr);
    }
    buf_puts(&a->batch, "]}}");
    buf_putc(&a->list, ']');
    if (++a->count == LIST_LENGTH)
        compare_pending(a);
}

static const char *symbol_of(struct str name)
{
    static const char *const pairs[][2] = {
        { "op_Addition", "+" },
        { "op_Subtraction", "-" },
        { "op_Multiply", "*" },
        { "op_Multiplication", "*" },
        { "op_Division", "/" },
        { "op_Modulus", "%" },
        { "op_Remainder", "%" },
        { "op_Equality", "==" },
        { "op_Inequality", "!=" },
        { "op_LessThan", "<" },
        { "op_GreaterThan", ">" },
        { "op_LessThanOrEqual", "<=" },
        { "op_GreaterThanOrEqual", ">=" },
        { "op_LeftShift", "<<" },
        { "op_RightShift", ">>" },
        { "op_LogicalAnd", "&" },
        { "op_LogicalOr", "|" },
        { "op_LogicalXor", "^" },
        { "op_UnaryMinus", "-" },
        { "op_UnaryNegation", "!" },
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (str_is(name, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}

static enum query_kind kind_of(const struct image_member *member, struct str name)
{
    if (member->kind == MEMBER_OPERATOR)
        return symbol_of(name) ? QUERY_OPERATOR : QUERY_CONVERT;
    if (member->kind == MEMBER_CONSTRUCTOR)
        return QUERY_NEW;
    return member_is_getter(member)   ? QUERY_GET
           : member_is_setter(member) ? QUERY_SET
                                      : QUERY_METHOD;
}

/* One in eight is asked again with a slip: a wrong type, an unknown one, or an unknown member. */
static void ask_about(struct asker *a, const struct image_member *member, uint64_t *seed)
{
    const struct image *image = a->r.image;
    struct str name = image_str(image, member->name);
    enum query_kind kind = kind_of(member, name);
    str_vec types = { 0 };
    if (member->kind != MEMBER_OPERATOR)
        vec_push(test_arena(), &types, type_text(&a->r, member->owner, STYLE_FULL));
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = &image->parameters[i];
        struct str type = type_text(&a->r, parameter->type, STYLE_FULL);
        if (parameter->passing != PASSING_VALUE)
            type = str_from(text_of("%s %s", passing_names[parameter->passing], type.ptr));
        vec_push(test_arena(), &types, type);
    }
    if (!types.count)
        die("%s has no operand", name.ptr);
    if (kind == QUERY_CONVERT) {
        types.count = 1;
        vec_push(test_arena(), &types, type_text(&a->r, member->result, STYLE_FULL));
    }
    name = kind == QUERY_OPERATOR ? str_from(symbol_of(name)) : name;
    ask_both(a, kind, name, types);

    uint32_t slip = random_below(seed, 24), at = random_below(seed, (uint32_t)types.count);
    if (slip == 0)
        types.items[at] =
            type_text(&a->r, random_below(seed, image->count.definitions), STYLE_FULL);
    else if (slip == 1)
        types.items[at] = STR("No.Such");
    else if (slip == 2 && kind <= QUERY_SET)
        name = str_from(text_of("%sx", name.ptr));
    if (slip <= 2)
        ask_both(a, kind, name, types);
}

static void expect_agreement(const char *catalog, const char *rules)
{
    struct asker a = { peer_connect(), catalog, rules };
    struct loaded_catalog loaded;
    struct error err;
    cr_assert_eq(catalog_load(catalog, &loaded, &err), STATUS_OK);
    a.r = (struct resolver){ &loaded.image, test_arena() };
    a.list.arena = a.batch.arena = test_arena();
    uint64_t seed = 15;
    for (member_id id = 0; id < loaded.image.count.members; id++)
        if (loaded.image.members[id].flags & MEMBER_IS_EXPOSED)
            ask_about(&a, &loaded.image.members[id], &seed);
    if (a.count)
        compare_pending(&a);
    cr_expect(a.misses > 500 && a.hits > 8000, "%zu hits, %zu misses", a.hits, a.misses);
    catalog_unload(&loaded);
}

Test(lists, agree_with_single_queries_under_the_sobakasu_rules)
{
    expect_agreement(NEED_DATA(FULL_CATALOG), "sobakasu");
}

Test(lists, agree_with_single_queries_under_the_csharp_rules)
{
    expect_agreement(NEED_DATA(FULL_CATALOG), "csharp");
}

Test(lists, agree_with_single_queries_under_the_udonsharp_rules)
{
    expect_agreement(NEED_DATA(FULL_CATALOG), "udonsharp");
}

static json_t *results_of(struct peer *peer, const char *queries)
{
    return json_at(peer_call(peer, "udon/resolveMany", "{'queries':%s}", double_quoted(queries)),
                   "results");
}

Test(udon_lists, a_result_holds_what_a_code_generator_needs)
{
    static const char *const cases[][3] = {
        { "['UnityEngine.Transform','set:position','UnityEngine.Vector3']", "layout", "ia" },
        { "['UnityEngine.Transform','get:position']", "slots.1", "UnityEngineVector3" },
        { "['UnityEngine.GameObject','GetComponent',{'typeArguments':['UnityEngine.Light']}]",
          "layout", "itr" },
        { "['i32','TryParse',{'abi':['string','out i32']}]", "layout", "aor" },
        { "['UnityEngine.Space','get:Self']", "constant", "1" },
        { "['i32','+','f32',{'rules':'csharp'}]", "conversions.0.toHeap", "SystemSingle" },
        { "['UnityEngine.Mathf','Abs','f32',{'static':false}]", "signature", "" },
        { "'Mathf.Abs(f32)'", "signature", "UnityEngineMathf.__Abs__SystemSingle__SystemSingle" },
        { "['UnityEngine.Mathf','Abs','System.Void*']", "code", "bad-type" },
        { "['List<','Add']", "code", "bad-type" },
    };
    struct peer *peer = peer_connect();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *result = json_array_get(results_of(peer, text_of("[%s]", cases[i][0])), 0);
        cr_expect_str_eq(text_at(result, cases[i][1]), cases[i][2], "%s", json_dump_text(result));
    }
    static const char *const malformed[] = { "7", "[]", "['i32']", "['i32',7]",
                                             "['i32','+',true]" };
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        json_t *error = peer_call_error(peer, "udon/resolveMany", "{'queries':['i32 + i32',%s]}",
                                        double_quoted(malformed[i]));
        expect_contains(text_at(error, "message"), "queries[1]");
    }
}

Test(udon_lists, a_handle_serves_its_own_catalog_alone)
{
    struct peer *peer = peer_connect();
    const char *open = write_door("open.json", "Open"), *shut = write_door("shut.json", "Shut");
    const char *door = json_dump_text(json_at(
        peer_call(peer, "udon/type", "{'catalog':'%s','type':'Test.Door'}", open), "handle"));
    json_t *result =
        peer_call(peer, "udon/resolveMany", "{'catalog':'%s','queries':[[%s,'Open']]}", open, door);
    json_t *type = peer_call(peer, "udon/type", "{'catalog':'%s','type':%s}", open,
                             json_dump_text(json_at(result, "results.0.result")));
    cr_expect_str_eq(text_at(type, "type.name"), "System.Int32");

    const char *const foreign[] = { door, "0", "-1", "9007199254740991" };
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        json_t *error = peer_call_error(
            peer, "udon/resolveMany", "{'catalog':'%s','queries':[[%s,'Shut']]}", shut, foreign[i]);
        expect_contains(text_at(error, "message"), "is no handle of the catalog");
    }
}

Test(udon_lists, a_long_list_is_answered_in_order)
{
    enum { PAIRS = 5000 };
    struct buf queries = { .arena = test_arena() };
    for (int i = 0; i < PAIRS; i++)
        buf_printf(&queries, "%c['i32','+','i32'],['i32','Nothing']", i ? ',' : '[');
    buf_putc(&queries, ']');
    json_t *results = results_of(peer_connect(), buf_str(&queries).ptr);
    cr_assert_eq(json_array_size(results), 2 * PAIRS);
    for (size_t i = 0; i < 2 * PAIRS; i++)
        if (json_is_null(json_at(json_array_get(results, i), "signature")) != (i % 2))
            cr_assert_fail("result %zu", i);
}

Test(udon_lists, one_question_brings_shapes_namespaces_or_existence)
{
    struct peer *peer = peer_connect();
    json_t *members = peer_call(peer, "udon/members",
                                "{'type':'UnityEngine.Transform','member':'Rotate','shapes':true}");
    json_t *vector = json_object_get(json_at(members, "shapes"), "UnityEngine.Vector3");
    cr_expect_str_eq(text_at(vector, "shape"), "value");
    cr_expect(json_is_integer(json_at(vector, "handle")));

    expect_contains(json_dump_text(json_at(peer_call(peer, "udon/namespaces", "{}"), "namespaces")),
                    "\"System\",\"UnityEngine\",\"VRC\"");
    json_t *inner = peer_call(peer, "udon/namespaces", "{'parent':'VRC'}");
    expect_contains(json_dump_text(json_at(inner, "namespaces")), "\"VRC.Udon\"");
    inner = peer_call(peer, "udon/namespaces", "{'parent':'UnityEngine'}");
    expect_contains(json_dump_text(json_at(inner, "types")), "\"UnityEngine.Mathf\"");

    json_t *exists = peer_call(peer, "udon/exists",
                               "{'signatures':['No.__Such','UnityEngineMathf.__Abs__SystemSingle__"
                               "SystemSingle']}");
    cr_expect_str_eq(json_dump_text(json_at(exists, "exists")), "[false,true]");

    json_t *miss = peer_call(peer, "udon/resolve", "{'type':'System.Single[,]','member':'Clone'}");
    cr_expect_str_eq(text_at(miss, "diagnostics.0.code"), "bad-type");
}

Test(lists, a_signature_gives_every_member_that_has_it)
{
    const char *path = NEED_DATA(FULL_CATALOG);
    struct peer *peer = peer_connect();
    struct loaded_catalog catalog;
    struct error err;
    cr_assert_eq(catalog_load(path, &catalog, &err), STATUS_OK);
    const struct image *image = &catalog.image;
    size_t *others = arena_array(test_arena(), size_t, image->count.externs), shared = 0;
    for (member_id id = 0; id < image->count.members; id++) {
        string_id signature = image->members[id].signature;
        if (signature < image->count.externs && image->externs[signature].member != id)
            others[signature]++;
    }
    for (extern_id id = 0; id < image->count.externs; id++) {
        if (!others[id])
            continue;
        json_t *result = peer_call(peer, "udon/signature", "{'catalog':'%s','signature':'%s'}",
                                   path, image_str(image, id).ptr);
        cr_expect_eq(json_array_size(json_at(result, "members")), others[id] + 1, "%s",
                     image_str(image, id).ptr);
        shared++;
    }
    cr_expect_gt(shared, 0);
    catalog_unload(&catalog);
}

/* A short list goes through the daemon, and a long one is answered in the command's process. */
Test(udon_lists, a_long_input_is_answered_like_a_short_one)
{
    enum { REPEATS = 40 };
    static const char lines[] =
        "Mathf.Abs(f32)\nMathf.Abz(f32)\nMathf.Sin(f32)\nMathf.(\nSpace.Self\n";
    const char *catalog = write_file(scratch("catalog.json"), starter_json());
    write_file(scratch("tsuyu.json"), STR("{\"deny\": [\"UnityEngine.Mathf.Sin\"]}"));
    tsuyu_path();
    cr_assert_eq(chdir(scratch("")), 0);
    for (int way = 0; way < 2 * (int)COUNT_OF(rule_set_names); way++) {
        const char *const *arguments =
            ARGV("resolve", "--catalog", catalog, "--rules", rule_set_names[way / 2], "-",
                 way % 2 ? "--json" : NULL);
        struct outcome once = run_tsuyu(arguments, str_from(lines));
        struct buf input = { .arena = test_arena() }, expected = { .arena = test_arena() };
        for (int i = 0; i < REPEATS; i++) {
            buf_puts(&input, lines);
            buf_printf(&expected, "%s%s", i && way % 2 == 0 ? "\n" : "", once.out.ptr);
        }
        struct outcome often = run_tsuyu(arguments, buf_str(&input));
        expect_contains(once.out.ptr, "denied");
        cr_expect_eq(often.status, once.status);
        cr_expect_str_eq(often.out.ptr, buf_str(&expected).ptr);
    }
}
