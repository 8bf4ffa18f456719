/* Claims about every member and every extern of the real catalog, through the socket. */
#include "resolve/members.h"
#include "tests/support/catalogs.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>

enum { WINDOW = 200 }; /* requests in flight */

typedef void reply_check(size_t index, const json_t *result, void *context);

/* Pipelines one request for each of `params`. A result lives only for its check. */
static void ask_all(const char *catalog, const char *method, const str_vec *params,
                    reply_check *check, void *context)
{
    struct peer *peer = peer_connect();
    struct arena arena = { 0 };
    const char *path = json_quote(str_from(catalog));
    for (size_t sent = 0, received = 0; received < params->count; received++) {
        for (; sent < MIN(received + WINDOW, params->count); sent++)
            peer_request(peer, method, "{'catalog':%s,%s}", path, params->items[sent].ptr);
        json_t *reply;
        struct error err;
        if (json_parse(&arena, peer_receive_text(peer), 0, &reply, &err) != STATUS_OK ||
            !json_object_get(reply, "result"))
            cr_assert_fail("no result for %s", params->items[received].ptr);
        check(received, json_object_get(reply, "result"), context);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

struct own_calls {
    str_vec params, signatures, answers;
    size_t ties;
};

/* An enum's getters are left out: its constants answer first. */
static bool is_closed_and_exposed(const struct image *image, const struct image_member *member)
{
    range_foreach(i, member->parameters)
        if (image->types[image->parameters[i].type].flags & TYPE_IS_OPEN)
            return false;
    return (member->flags & (MEMBER_IS_EXPOSED | MEMBER_IS_DECODED)) == MEMBER_IS_EXPOSED &&
           !member->generic_parameters.count && member->kind != MEMBER_OPERATOR &&
           member->owner < image->count.definitions &&
           image->definitions[member->owner].category != CATEGORY_ENUM;
}

static struct str own_call(const struct resolver *r, const struct image_member *member)
{
    static const char *const kinds[] = { "new", "method", "get", "set", "get", "set" };
    struct buf params = { .arena = r->arena };
    buf_puts(&params, json_text("'kind':'%s','type':'%s','member':'%s','static':%s,'arguments':[",
                                kinds[member->kind], type_text(r, member->owner, STYLE_FULL).ptr,
                                image_str(r->image, member->name).ptr,
                                member->flags & MEMBER_IS_STATIC ? "true" : "false"));
    size_t count = 0;
    range_foreach(i, member->parameters)
        if (r->image->parameters[i].passing != PASSING_OUT)
            buf_printf(&params, "%s\"%s\"", count++ ? "," : "",
                       type_text(r, r->image->parameters[i].type, STYLE_FULL).ptr);
    buf_putc(&params, ']');
    return buf_str(&params);
}

/* Two overloads tie when they differ only in out parameters, in ref, or in an array's rank. */
static bool ties_with(const json_t *result, struct str signature)
{
    size_t i;
    const json_t *candidate;
    json_array_foreach(json_object_get(result, "candidates"), i, candidate)
        if (str_eq(json_get_str(candidate, "signature"), signature))
            return str_is(json_get_str(candidate, "reason"),
                          "it ties, at a conversion cost of 0") &&
                   strcmp(text_at(result, "diagnostics.0.code"), "SBK2086") == 0;
    return false;
}

static void check_own_call(size_t index, const json_t *result, void *context)
{
    struct own_calls *calls = context;
    struct str signature = calls->signatures.items[index];
    if (ties_with(result, signature))
        calls->ties++;
    else if (!str_eq(json_str(json_at(result, "selected.signature")), signature))
        cr_assert_fail("%s gave %s", signature.ptr, json_dump_text(result));
    vec_push(test_arena(), &calls->answers, str_from(without_catalog_id(result)));
}

static void check_same_answer(size_t index, const json_t *result, void *context)
{
    struct own_calls *calls = context;
    if (!str_eq(str_from(without_catalog_id(result)), calls->answers.items[index]))
        cr_assert_fail("%s differs", calls->signatures.items[index].ptr);
}

Test(whole_catalog, every_member_resolves_to_itself_in_both_revisions)
{
    const char *path = NEED_DATA(FULL_CATALOG);
    struct loaded_catalog catalog = loaded_from(path);
    struct resolver r = { .image = &catalog.image, .arena = test_arena() };
    struct own_calls calls = { 0 };
    for (member_id id = 0; id < r.image->count.members; id++) {
        const struct image_member *member = &r.image->members[id];
        if (is_closed_and_exposed(r.image, member)) {
            vec_push(r.arena, &calls.params, own_call(&r, member));
            vec_push(r.arena, &calls.signatures, image_str(r.image, member->signature));
        }
    }
    ask_all(path, "udon/resolve", &calls.params, check_own_call, &calls);
    cr_expect_eq(calls.params.count, 8875);
    cr_expect_eq(calls.ties, 54);
    ask_all(data_path(RECONCILED_CATALOG), "udon/resolve", &calls.params, check_same_answer,
            &calls);
    catalog_unload(&catalog);
}

struct sdk_account {
    const json_t *externs;
    str_vec params, signatures;
    size_t inferred;
};

/* The SDK's editor writes a method's T as UnityEngineObject. */
static bool types_agree(struct str ours, struct str theirs)
{
    static const char *const open[] = { "T", "TArray", "ListT", "IEnumerableT" };
    static const char *const closed[] = { "UnityEngineObject", "UnityEngineObjectArray",
                                          "SystemCollectionsGenericListUnityEngineObject",
                                          "SystemCollectionsGenericIEnumerableUnityEngineObject" };
    int index = str_index(ours, open, COUNT_OF(open));
    return str_eq(index >= 0 ? str_from(closed[index]) : ours, theirs);
}

static void check_operands(size_t index, const json_t *result, void *context)
{
    struct sdk_account *sdk = context;
    struct str signature = sdk->signatures.items[index];
    const json_t *ours = json_object_get(result, "operands"),
                 *theirs = json_object_get(sdk->externs, signature.ptr);
    /* The editor shows a Type on these, but the SDK's wrappers pop none. */
    size_t count = json_array_size(theirs) - str_ends_with(signature, STR("__ListT__SystemVoid"));
    bool agree = json_is_true(json_object_get(result, "known")) && json_array_size(ours) == count;
    for (size_t i = 0, j = 0; agree && i < count; i++, j++) {
        j += count < json_array_size(theirs) &&
             str_is(json_str(json_at(json_array_get(theirs, j), "1")), "SystemType");
        agree = types_agree(json_get_str(json_array_get(ours, i), "type"),
                            json_str(json_array_get(json_array_get(theirs, j), 1)));
    }
    if (!agree)
        cr_expect_fail("%s: %s against %s", signature.ptr, json_dump_text(ours),
                       json_dump_text(theirs));
    sdk->inferred += json_is_true(json_object_get(result, "inferred"));
}

Test(whole_catalog, every_extern_has_the_operands_that_the_sdk_lists)
{
    const char *path = NEED_DATA(FULL_CATALOG), *signature;
    struct sdk_account sdk = { json_object_get(json_of(read_file(data_path("udon-nodes.json"))),
                                               "externs") };
    json_t *operands;
    json_object_foreach((json_t *)sdk.externs, signature, operands) {
        vec_push(test_arena(), &sdk.signatures, str_from(signature));
        vec_push(test_arena(), &sdk.params, str_from(json_text("'signature':'%s'", signature)));
    }
    ask_all(path, "udon/signature", &sdk.params, check_operands, &sdk);
    cr_expect_eq(sdk.params.count, 32696);
    cr_expect_eq(sdk.inferred, 487);
}
