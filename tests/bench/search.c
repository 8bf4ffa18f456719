/* search.c: udon/search and udon/signature through the socket, on text cut from the real externs.
 */
#include "tests/bench/bench.h"
#include "tests/support/peer.h"

enum { QUERY_COUNT = 600, REPEATS = 3 };

static str_vec real_externs(void)
{
    str_vec externs = { 0 };
    struct str line, rest = read_file(data_path("udon-externs.txt"));
    do {
        str_cut(rest, STR("\n"), &line, &rest);
        vec_push(test_arena(), &externs, line);
    } while (rest.len);
    return externs;
}

static struct str fragment_of(uint64_t *seed, struct str name)
{
    size_t len = 1 + random_below(seed, (uint32_t)MIN(name.len, 12));
    return random_below(seed, 2) ? str_slice(name, 0, len) : str_skip(name, name.len - len);
}

/* One or two fragments, from a single letter up; one in six has a slip and so takes the slow path.
 */
static const char *search_text(uint64_t *seed, struct str signature)
{
    struct str host, tail, name;
    str_cut(signature, STR(".__"), &host, &tail);
    str_cut(tail, STR("__"), &name, &tail);
    host = random_below(seed, 2) ? fragment_of(seed, host) : STR("");
    name = fragment_of(seed, name);
    return text_of("%.*s %.*s%s", STR_ARG(host), STR_ARG(name), random_below(seed, 6) ? "" : "zq");
}

/* The best of a few tries, so that "worst" means the hardest query and not the scheduler's whim. */
static void time_call(samples *times, struct peer *peer, const char *method, const char *key,
                      const char *text)
{
    samples tries = { 0 };
    for (int i = 0; i < REPEATS; i++) {
        double start = now_seconds();
        peer_request(peer, method, "{'%s':'%s'}", key, text);
        struct str reply = peer_receive_text(peer);
        sample_since(&tries, start);
        if (str_find(reply, STR("\"result\":{\"catalog\"")) == STR_NOT_FOUND)
            die("%s %s: %.*s", method, text, STR_ARG(reply));
    }
    vec_push(test_arena(), times, percentile(&tries, 0));
}

static samples time_questions(struct peer *peer)
{
    samples times = { 0 };
    struct str row, question, rest = read_file(fixture_path("search/questions.tsv"));
    while (str_cut(rest, STR("\n"), &row, &rest) && str_cut(row, STR("\t"), &question, &row))
        if (str_find(question, STR("'")) == STR_NOT_FOUND) /* which stands for " in a request */
            time_call(&times, peer, "udon/search", "query", text_of("%.*s", STR_ARG(question)));
    return times;
}

BENCH_SUITE(search)
{
    pid_t daemon = daemon_start(ARGV("--catalog", data_path(FULL_CATALOG)));
    struct peer *peer = peer_connect();
    str_vec externs = real_externs();
    samples searches = { 0 }, known = { 0 }, misspelled = { 0 };
    uint64_t seed = 4;
    for (int i = 0; i < QUERY_COUNT; i++) {
        struct str signature = externs.items[random_below(&seed, (uint32_t)externs.count)];
        size_t cut = random_below(&seed, (uint32_t)signature.len);
        time_call(&searches, peer, "udon/search", "query", search_text(&seed, signature));
        time_call(&known, peer, "udon/signature", "signature", text_of("%.*s", STR_ARG(signature)));
        time_call(&misspelled, peer, "udon/signature", "signature",
                  text_of("%.*sq%.*s", (int)cut, signature.ptr, STR_ARG(str_skip(signature, cut))));
    }
    const char *detail = text_of("%d seeded queries", QUERY_COUNT);
    report_target("search, median", median(&searches) * 1e3, " ms", AT_MOST, 1, detail);
    report_target("search, worst", percentile(&searches, 100) * 1e3, " ms", AT_MOST, 5, detail);
    samples questions = time_questions(peer);
    report_target("search in ordinary words, median", median(&questions) * 1e3, " ms", AT_MOST, 1,
                  text_of("%zu questions", questions.count));
    report_times("signature, known", &known);
    report_times("signature, misspelled, with suggestions", &misspelled);
    peer_close(peer);
    daemon_stop(daemon);
}
