/* lists.c: a compiler's path: udon/resolveMany on a pinned connection, and `tsuyu resolve -`. */
#include "tests/bench/workload.h"

#include "base/map.h"
#include "protocol/json_writer.h"
#include "resolve/query.h"

#include <fcntl.h>
#include <unistd.h>

enum { LIST_LENGTH = 500, ROUNDS = 60 };
enum { COMMAND_REPEATS = 10, COMMAND_ROUNDS = 9 };

struct speaker {
    struct peer *daemon;
    struct map handles; /* by spelling */
    bool uses_handles;
    bool misspells;    /* every member */
    const char *rules; /* or NULL */
};

static void write_type(struct speaker *s, struct json_writer *w, const json_t *spelling)
{
    json_t *handle = map_get(&s->handles, json_str(spelling));
    if (s->uses_handles && !handle) {
        json_t *type = peer_call(s->daemon, "udon/type", "{'type':%s}", json_dump_text(spelling));
        handle = json_at(type, "handle");
        map_put(test_arena(), &s->handles, json_str(spelling), handle);
    }
    jw_value(w, NULL, s->uses_handles && json_is_integer(handle) ? handle : spelling);
}

/* The workload's queries again, `length` to a request. What is left over is dropped. */
static struct workload as_lists(struct speaker *s, const struct workload *single, size_t length)
{
    str_vec lists = { 0 };
    for (size_t first = 0; first + length <= single->count; first += length) {
        struct buf text = { .arena = test_arena() };
        struct json_writer w = { &text };
        jw_object(&w, NULL);
        if (s->rules)
            jw_cstr(&w, "rules", s->rules);
        jw_array(&w, "queries");
        for (size_t i = first; i < first + length; i++) {
            json_t *params = json_of(single->params.items[i]);
            json_t *arguments = json_at(params, "arguments");
            jw_array(&w, NULL);
            write_type(s, &w, json_at(params, "type"));
            jw_cstr(&w, NULL, text_of("%s%s", text_at(params, "member"), s->misspells ? "q" : ""));
            for (size_t j = 0; j < json_array_size(arguments); j++)
                write_type(s, &w, json_array_get(arguments, j));
            jw_end_array(&w);
        }
        jw_end_array(&w);
        jw_end_object(&w);
        vec_push(test_arena(), &lists, buf_str(&text));
    }
    return workload_of("udon/resolveMany", lists);
}

/* The seconds for one query, when each of these bodies holds a list of them. */
static double time_lists(const struct speaker *s, str_vec bodies)
{
    bool is_known = s->misspells || !s->rules; /* other rules refuse a few of the workload's */
    samples times = { 0 };
    for (size_t i = 0; i < ROUNDS * bodies.count; i++) {
        double start = now_seconds();
        peer_send(s->daemon, bodies.items[i % bodies.count]);
        struct str reply = peer_receive_text(s->daemon);
        sample_since(&times, start);
        struct str unwanted = s->misspells ? STR("\"signature\":\"") : STR("\"code\":");
        size_t at = i < bodies.count && is_known ? str_find(reply, unwanted) : STR_NOT_FOUND;
        if (at != STR_NOT_FOUND)
            die("an unexpected answer: %.300s", reply.ptr + at);
    }
    return median(&times) / LIST_LENGTH;
}

static double bench_lists(struct speaker *s, const struct workload *single)
{
    str_vec batches = { 0 };
    for (size_t first = 0; first + LIST_LENGTH <= single->count; first += LIST_LENGTH)
        vec_push(test_arena(), &batches, workload_batch(single, first, LIST_LENGTH));
    double batch = time_lists(s, batches);
    double spelled = time_lists(s, as_lists(s, single, LIST_LENGTH).bodies);
    s->uses_handles = true;
    double handled = time_lists(s, as_lists(s, single, LIST_LENGTH).bodies);

    report_figure("a query in a standard batch of 500", duration_text(batch));
    report_figure("a query in a list of 500, with spellings", duration_text(spelled));
    report_target("A query in a list of 500, with handles", handled * 1e6, " us", AT_MOST, 2,
                  text_of("%zu distinct queries", batches.count * LIST_LENGTH));
    report_target("The same, against a standard batch", batch / handled, "x", AT_LEAST, 4,
                  text_of("%s against %s", duration_text(handled), duration_text(batch)));
    return batch;
}

static void bench_rule_sets(struct speaker s, const struct workload *single)
{
    for (enum rule_set rules = 0; rules <= RULES_UDONSHARP; rules++) {
        s.rules = rule_set_names[rules];
        s.misspells = false;
        double found = time_lists(&s, as_lists(&s, single, LIST_LENGTH).bodies);
        s.misspells = true;
        double missed = time_lists(&s, as_lists(&s, single, LIST_LENGTH).bodies);
        report_target(text_of("A misspelt one against a right one, as %s", s.rules), missed / found,
                      "x", AT_MOST, 2,
                      text_of("%s against %s", duration_text(missed), duration_text(found)));
    }
}

static void bench_one_query(struct speaker *s, const struct workload *single, pid_t pid)
{
    struct workload lean = as_lists(s, single, 1);
    const struct trip trips[] = { { "one pinned udon/resolveMany query", &lean, s->daemon, pid },
                                  { "one pinned udon/resolve", single, s->daemon, pid } };
    compare_with_echo(trips, COUNT_OF(trips));
}

static void put_line(struct buf *lines, const json_t *params)
{
    const json_t *arguments = json_at(params, "arguments");
    buf_printf(lines, "%s.%s(", text_at(params, "type"), text_at(params, "member"));
    for (size_t i = 0; i < json_array_size(arguments); i++)
        buf_printf(lines, "%s%s", i ? ", " : "", json_string_value(json_array_get(arguments, i)));
    buf_puts(lines, ")\n");
}

static void bench_command(const struct workload *single, const char *catalog, double batch)
{
    struct buf lines = { .arena = test_arena() };
    for (size_t i = 0; i < COMMAND_REPEATS * single->count; i++)
        put_line(&lines, json_of(single->params.items[i % single->count]));
    const char *input = write_file(scratch("lists/queries.txt"), buf_str(&lines));
    for (int as_json = 0; as_json < 2; as_json++) {
        samples times = { 0 };
        for (int round = 0; round < COMMAND_ROUNDS; round++) {
            int in = open(input, O_RDONLY);
            double start = now_seconds();
            const char *const *argv =
                ARGV(tsuyu_path(), "resolve", "--catalog", catalog, "-", as_json ? "--json" : NULL);
            if (wait_for_exit(spawn(argv, in, -1, -1)) != 0)
                die("resolve - failed");
            sample_since(&times, start);
            close(in);
        }
        double each = median(&times) / (double)(COMMAND_REPEATS * single->count);
        report_target(text_of("`resolve -%s`, against a standard batch", as_json ? " --json" : ""),
                      each / batch, "x", AT_MOST, 1,
                      text_of("%s a query against %s", duration_text(each), duration_text(batch)));
    }
}

BENCH_SUITE(lists)
{
    const char *catalog = data_path(FULL_CATALOG);
    struct workload single = workload_make(catalog, NULL);
    pid_t pid = daemon_start(ARGV("--catalog", catalog));
    struct speaker speaker = { peer_connect() };
    peer_call(speaker.daemon, "catalog/pin", "{}");
    double batch = bench_lists(&speaker, &single);
    bench_rule_sets(speaker, &single);
    bench_one_query(&speaker, &single, pid);
    bench_command(&single, catalog, batch);
    peer_close(speaker.daemon);
    daemon_stop(pid);
}
