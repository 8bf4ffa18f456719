/* load.c: what a large policy costs `check`, and what a heavy client costs its neighbour. */
#include "catalog/load.h"
#include "base/limits.h"
#include "tests/bench/lsp_world.h"
#include "tests/bench/workload.h"
#include "tests/support/editor.h"

#include <poll.h>
#include <unistd.h>

enum { PATTERN_COUNT = 4000, SCRIPT_COUNT = 20, CHECK_ROUNDS = 41 };
enum { HEAVY_ROUNDS = 3, SEARCHES = 200, COLD_CATALOGS = 4, PAUSE_US = 500 };
enum { EDITED_SCRIPT_COUNT = 1000, EDITOR_ROUNDS = 10 };

enum form { SIGNATURES, MEMBERS, WILDCARDS, FORM_COUNT };

static const char *policy_text(const struct image *image, enum form form)
{
    struct buf text = { .arena = test_arena() };
    uint64_t seed = 7;
    for (int count = 0; count < PATTERN_COUNT;) {
        extern_id id = random_below(&seed, image->count.externs);
        const struct image_member *member = &image->members[image->externs[id].member];
        const char *name = image_str(image, member->name).ptr;
        if (member->owner >= image->count.definitions)
            continue;
        const char *type = image_str(image, image->definitions[member->owner].source_name).ptr;
        buf_printf(&text, "%s\"%s\"", count++ ? ",\n" : "{\"deny\": [",
                   form == SIGNATURES ? image_str(image, id).ptr
                                      : text_of("%s.%s", form == MEMBERS ? type : "*", name));
    }
    buf_puts(&text, "]}\n");
    return buf_str(&text).ptr;
}

static double time_check(const char *world, const char *path, const char *config)
{
    write_file(text_of("%s/tsuyu.json", world), str_from(config));
    const char *const *argv = ARGV(tsuyu_path(), "check", text_of("%s/%s", world, path));
    int status = run_program(argv, STR("")).status;
    if (status > 1)
        die("check could not run");
    samples times = time_program(argv, status, CHECK_ROUNDS);
    return median(&times);
}

static void add_scripts(const char *world, int count)
{
    for (int i = 0; i < count; i++)
        write_file(text_of("%s/Assets/door%d.sobakasu", world, i),
                   str_from(world_text("Assets/door.sobakasu")));
}

/* Beside a project stands one tiny file, where parsing tsuyu.json is most of what there is to do.
 */
static void bench_policy(const char *catalog, const char *world)
{
    static const char *const names[] = { "signatures", "members", "*.Name wildcards" };
    struct loaded_catalog loaded;
    struct error err;
    if (catalog_load(catalog, &loaded, &err) != STATUS_OK)
        die("%s", err.message);
    add_scripts(world, SCRIPT_COUNT);
    double without = time_check(world, "Assets", "{}");
    double tiny = time_check(world, "Assets/hide.uasm", "{}");
    for (enum form form = 0; form < FORM_COUNT; form++) {
        const char *policy = policy_text(&loaded.image, form);
        double with = time_check(world, "Assets", policy);
        report_target(text_of("`check` of a project, with 4,000 denied %s", names[form]),
                      with / without, "x", AT_MOST, 3,
                      text_of("%s against %s; one tiny file, %s against %s", duration_text(with),
                              duration_text(without),
                              duration_text(time_check(world, "Assets/hide.uasm", policy)),
                              duration_text(tiny)));
    }
    remove(text_of("%s/tsuyu.json", world));
    catalog_unload(&loaded);
}

static void ask(struct peer *peer, const char *method, const char *params)
{
    peer_request(peer, method, "%s", params);
    if (!strstr(peer_receive_text(peer).ptr, "\"result\":"))
        die("%s failed", method);
}

/* As an editor on the socket. */
static void edit_heavily(const char *world)
{
    const char *uri = uri_of(text_of("%s/Assets/door.sobakasu", world));
    const char *text = world_text("Assets/door.sobakasu");
    struct peer *editor = peer_connect();
    editor_initialize(editor, rich_capabilities);
    editor_open(editor, uri, text);
    for (int i = 0; i < EDITOR_ROUNDS; i++) {
        json_t *references = peer_call(editor, "textDocument/references", "%s",
                                       at_position(uri, position_after(text, "mathf::move_")));
        json_t *symbols = peer_call(editor, "workspace/symbol", "{'query':'%c'}", 'a' + i);
        if (json_array_size(references) < EDITED_SCRIPT_COUNT || !json_array_size(symbols))
            die("the editor's requests found too little");
    }
    peer_close(editor);
}

/* In a process of its own. Each cold catalog differs from all before by its trailing spaces. */
static void be_heavy(struct str batch, struct str json, const char *world)
{
    struct peer *peer = peer_connect();
    for (int round = 0; round < HEAVY_ROUNDS; round++) {
        ask(peer, "catalog/export", "{}");
        for (int i = 0; i < SEARCHES; i++)
            ask(peer, "udon/search", json_text("{'query':'%c','limit':1000}", 'a' + i % 26));
        edit_heavily(world);
        peer_send(peer, batch);
        if (peer_receive_text(peer).len < batch.len)
            die("the batch was refused");
        for (int i = 0; i < COLD_CATALOGS; i++) {
            const char *cold = text_of("%s%*s", json.ptr, 2 + round * COLD_CATALOGS + i, "");
            ask(peer, "catalog/status",
                json_text("{'catalog':'%s'}",
                          write_file(scratch("load/cold.json"), str_from(cold))));
        }
    }
}

/* It asks at intervals, or a stall would count as one slow trip among thousands of quick ones. */
static void bench_neighbour(const char *catalog, const char *world)
{
    add_scripts(world, EDITED_SCRIPT_COUNT);
    struct workload workload = workload_make(catalog, NULL);
    struct str batch = workload_batch(&workload, 0, LIMIT_BATCH_LENGTH);
    pid_t daemon = daemon_start(ARGV("--catalog", catalog));
    struct peer *peer = peer_connect();
    peer_call(peer, "catalog/status", "{}");
    int ends[2];
    if (pipe(ends) != 0)
        die("no pipe");
    pid_t heavy = fork();
    if (heavy == 0) {
        be_heavy(batch, read_file(catalog), world);
        _exit(0);
    }
    close(ends[1]);
    samples times = { 0 };
    for (struct pollfd ended = { ends[0], POLLIN }; !poll(&ended, 1, 0); usleep(PAUSE_US))
        workload_round_trip(&workload, peer, &times);
    close(ends[0]);
    if (wait_for_exit(heavy) != 0)
        die("the heavy client failed");
    report_target("A round trip beside a heavy client, 99th percentile",
                  percentile(&times, 99) * 1e3, " ms", AT_MOST, 5,
                  text_of("median %s, worst %s, of %zu", duration_text(median(&times)),
                          duration_text(percentile(&times, 100)), times.count));
    peer_close(peer);
    daemon_stop(daemon);
}

BENCH_SUITE(load)
{
    const char *world = generate_world("loaded-world").folder;
    bench_policy(data_path(FULL_CATALOG), world);
    bench_neighbour(data_path(FULL_CATALOG), world);
}
