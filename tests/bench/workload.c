#include "tests/bench/workload.h"

#include "base/limits.h"
#include "catalog/load.h"
#include "protocol/frame.h"
#include "protocol/json_writer.h"
#include "resolve/query.h"
#include "resolve/type_names.h"

#include <poll.h>
#include <sched.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_BYTES = 256 << 10, PEER_LIMIT = 64, HEAD_BYTES = 128 };

static bool is_closed_method(const struct image *image, const struct image_member *member)
{
    /* An array's operations have no definition, and are not reached by their names. */
    bool is_closed = !member->generic_parameters.count &&
                     member->owner < image->count.definitions &&
                     !image->definitions[member->owner].generic_parameters.count;
    range_foreach(i, member->parameters)
        is_closed &= !(image->types[image->parameters[i].type].flags & TYPE_IS_OPEN);
    return is_closed;
}

/* Without its `out` parameters, a method may look like another overload. */
static bool resolves(struct resolver *r, const struct image_member *member)
{
    VEC(struct argument) arguments = { 0 };
    range_foreach(i, member->parameters)
        if (r->image->parameters[i].passing != PASSING_OUT)
            vec_push(r->arena, &arguments, { r->image->parameters[i].type });
    struct query query = { .type = member->owner,
                           .member = image_str(r->image, member->name),
                           .arguments = { arguments.items, arguments.count } };
    return resolve(r, &query).selected != NULL;
}

static struct str params_for(const struct resolver *r, const struct image_member *member,
                             const char *catalog)
{
    struct buf text = { .arena = test_arena() };
    struct json_writer w = { &text };
    jw_object(&w, NULL);
    if (catalog)
        jw_cstr(&w, "catalog", catalog);
    jw_str(&w, "type", type_text(r, member->owner, STYLE_FULL));
    jw_str(&w, "member", image_str(r->image, member->name));
    jw_array(&w, "arguments");
    range_foreach(i, member->parameters)
        if (r->image->parameters[i].passing != PASSING_OUT)
            jw_str(&w, NULL, type_text(r, r->image->parameters[i].type, STYLE_FULL));
    jw_end_array(&w);
    jw_end_object(&w);
    return buf_str(&text);
}

static str_vec collect_params(const char *source, const char *catalog)
{
    struct loaded_catalog loaded;
    struct error err;
    scratch("");
    if (catalog_load(source, &loaded, &err) != STATUS_OK)
        die("%s", err.message);
    struct resolver r = { &loaded.image, test_arena() };
    struct map seen = { 0 };
    str_vec all = { 0 };
    uint64_t seed = 1;
    for (member_id id = 0; id < r.image->count.members; id++) {
        const struct image_member *member = &r.image->members[id];
        if (member->kind != MEMBER_METHOD ||
            (member->flags & (MEMBER_IS_EXPOSED | MEMBER_IS_DECODED)) != MEMBER_IS_EXPOSED ||
            !is_closed_method(r.image, member) || !resolves(&r, member))
            continue;
        struct str params = params_for(&r, member, catalog);
        bool is_new;
        map_insert(test_arena(), &seen, params, &is_new);
        if (!is_new)
            continue;
        vec_push(test_arena(), &all, params);
        struct str *other = &all.items[random_below(&seed, (uint32_t)all.count)];
        all.items[all.count - 1] = *other;
        *other = params;
    }
    catalog_unload(&loaded);
    return all;
}

struct workload workload_of(const char *method, str_vec params)
{
    struct workload workload = { .params = params };
    struct buf stream = { .arena = test_arena() };
    workload.count = workload.params.count;
    for (size_t i = 0; i < workload.count; i++) {
        struct str body = str_from(json_text("{'jsonrpc':'2.0','id':%zu,'method':'%s','params':%s}",
                                             i, method, workload.params.items[i].ptr));
        struct buf frame = { .arena = test_arena() };
        frame_write(&frame, body);
        vec_push(test_arena(), &workload.bodies, body);
        vec_push(test_arena(), &workload.frames, buf_str(&frame));
        buf_append(&stream, buf_str(&frame));
    }
    workload.stream = buf_str(&stream);
    return workload;
}

struct workload workload_make(const char *source, const char *catalog)
{
    return workload_of("udon/resolve", collect_params(source, catalog));
}

struct str workload_batch(const struct workload *workload, size_t first, size_t length)
{
    struct buf batch = { .arena = test_arena() };
    for (size_t i = 0; i < length; i++)
        buf_printf(&batch, "%c%s", i ? ',' : '[',
                   workload->bodies.items[(first + i) % workload->count].ptr);
    buf_putc(&batch, ']');
    return buf_str(&batch);
}

/* `cat` on a socket. */
static struct peer *start_bare_echo(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        die("no socket pair");
    struct peer *echo = arena_new(test_arena(), struct peer);
    *echo = (struct peer){ ends[0], ends[0], spawn(ARGV("cat"), ends[1], ends[1], -1) };
    close(ends[1]);
    return echo;
}

void stop_echo(struct peer *echo)
{
    shutdown(echo->out, SHUT_WR);
    wait_for_exit(echo->pid);
}

static bool selects(struct str reply)
{
    struct str head = str_slice(reply, 0, MIN(reply.len, (size_t)HEAD_BYTES));
    if (str_find(head, STR("\"result\":")) == STR_NOT_FOUND)
        die("expected a result: %.*s", STR_ARG(reply));
    return str_find(head, STR("\"selected\":{")) != STR_NOT_FOUND ||
           str_find(head, STR("[{\"signature\":\"")) != STR_NOT_FOUND;
}

struct progress {
    struct str unsent;
    size_t answered, selected;
};

static void read_replies(struct peer *peer, struct progress *progress)
{
    struct buf *input = &peer->input;
    ssize_t count = read(peer->in, buf_reserve(input, READ_BYTES), READ_BYTES);
    if (count <= 0)
        die("the server closed the connection");
    input->len += (size_t)count;
    struct str rest = str_skip(buf_str(input), peer->consumed);
    struct frame frame;
    struct error err;
    while (frame_read(rest, LIMIT_REPLY_BYTES, &frame, &err) == STATUS_OK && frame.size) {
        progress->answered++;
        progress->selected += selects(frame.body);
        rest = str_skip(rest, frame.size);
    }
    memmove(input->ptr, rest.ptr, rest.len);
    input->len = rest.len;
    peer->consumed = 0;
}

double workload_pipeline(const struct workload *workload, struct peer **peers, size_t peer_count)
{
    struct progress progress[PEER_LIMIT];
    struct pollfd ready[PEER_LIMIT];
    for (size_t i = 0; i < peer_count; i++) {
        progress[i] = (struct progress){ workload->stream };
        ready[i] = (struct pollfd){ peers[i]->in, POLLIN | POLLOUT };
    }
    double start = now_seconds();
    for (size_t busy = peer_count; busy;) {
        poll(ready, (nfds_t)peer_count, -1);
        for (size_t i = 0; i < peer_count; i++) {
            struct progress *own = &progress[i];
            if (ready[i].revents & POLLOUT) {
                ssize_t sent = send(peers[i]->out, own->unsent.ptr, own->unsent.len, MSG_DONTWAIT);
                own->unsent = str_skip(own->unsent, (size_t)MAX(sent, 0));
                ready[i].events = own->unsent.len ? POLLIN | POLLOUT : POLLIN;
            }
            if (ready[i].revents & ~POLLOUT) {
                read_replies(peers[i], own);
                busy -= own->answered == workload->count;
            }
        }
    }
    double seconds = now_seconds() - start;
    for (size_t i = 0; i < peer_count; i++)
        if (progress[i].selected != workload->count)
            die("only %zu of %zu queries resolved", progress[i].selected, workload->count);
    return seconds;
}

/* The harness's own reading polls first, which a client that cares for speed would not. */
void workload_round_trip(const struct workload *workload, struct peer *peer, samples *times)
{
    static char reply[READ_BYTES];
    struct str request = workload->frames.items[(size_t)peer->last_id++ % workload->count];
    struct frame frame = { 0 };
    struct error err;
    double start = now_seconds();
    peer_write(peer, request);
    for (size_t len = 0; !frame.size;) {
        ssize_t count = read(peer->in, reply + len, sizeof reply - len);
        len += (size_t)count;
        if (count <= 0 || frame_read((struct str){ reply, len }, sizeof reply, &frame, &err))
            die("no reply to %s", request.ptr);
    }
    sample_since(times, start);
    bool is_echo = frame.size == request.len && memcmp(reply, request.ptr, request.len) == 0;
    if (!is_echo && !selects(frame.body))
        die("%s gave %.*s", request.ptr, STR_ARG(frame.body));
}

void time_bare_parse(struct str json, samples *times)
{
    json_error_t cause;
    double start = now_seconds();
    json_t *root = json_loadb(json.ptr, json.len, 0, &cause);
    sample_since(times, start);
    if (!root)
        die("%s", cause.text);
    json_decref(root);
}

const char *rate_text(double count, double seconds)
{
    return text_of("%.0f/s", count / seconds);
}

static void move_to_core(pid_t pid, const cpu_set_t *allowed, int rank)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, allowed) && rank-- == 0)
            CPU_SET(core, &one);
    }
    if (sched_setaffinity(pid, sizeof one, &one) != 0)
        die("the benchmark needs two cores");
}

/* The last trip is the echo's. */
static void compare_placed(const struct trip *trips, size_t count, const char *placement)
{
    enum { BLOCKS = 20, TRIPS_PER_BLOCK = 500 };
    samples *times = arena_array(test_arena(), samples, count);
    for (size_t block = 0; block < BLOCKS * count; block++) {
        const struct trip *trip = &trips[block % count];
        for (int i = 0; i < TRIPS_PER_BLOCK; i++)
            workload_round_trip(trip->workload, trip->peer, &times[block % count]);
    }
    for (size_t i = 0; i < count; i++)
        report_times(text_of("%s, %s", trips[i].name, placement), &times[i]);
    report_target(text_of("The first against the echo, %s", placement),
                  median(&times[0]) / median(&times[count - 1]), "x", AT_MOST, 1.2, trips[0].name);
}

void compare_with_echo(const struct trip *trips, size_t count)
{
    struct peer *echo = start_bare_echo();
    struct trip *all = arena_array(test_arena(), struct trip, count + 1);
    memcpy(all, trips, count * sizeof *all);
    all[count++] = (struct trip){ "a bare echo", trips[0].workload, echo, echo->pid };

    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    move_to_core(0, &allowed, 0);
    for (int rank = 0; rank < 2; rank++) {
        for (size_t i = 0; i < count; i++)
            move_to_core(all[i].pid, &allowed, rank);
        compare_placed(all, count, rank ? "across cores" : "on one core");
    }
    for (size_t i = 0; i < count; i++)
        sched_setaffinity(all[i].pid, sizeof allowed, &allowed);
    sched_setaffinity(0, sizeof allowed, &allowed);
    stop_echo(echo);
}
