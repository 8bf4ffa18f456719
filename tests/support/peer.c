#include "tests/support/peer.h"

#include "base/limits.h"
#include "protocol/frame.h"
#include "protocol/json_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000, READ_BYTES = 64 << 10 };

static void open_pipe(int ends[2])
{
    if (pipe2(ends, O_CLOEXEC) != 0)
        die("pipe: %s", strerror(errno));
}

/* Returns false at the end of the stream. */
static bool read_more(int descriptor, struct buf *input)
{
    struct pollfd wanted = { descriptor, POLLIN, 0 };
    if (poll(&wanted, 1, PATIENCE_MS) == 0)
        die("nothing came from tsuyu for %d s", PATIENCE_MS / 1000);
    ssize_t count = read(descriptor, buf_reserve(input, READ_BYTES), READ_BYTES);
    input->len += (size_t)MAX(count, 0);
    return count > 0;
}

pid_t daemon_start(const char *const *arguments)
{
    /* The daemon's first words are that it listens. The pipe stays open to take any others. */
    int ends[2];
    open_pipe(ends);
    pid_t pid = spawn(preceded_by(tsuyu_path(), preceded_by("serve", arguments)), -1, -1, ends[1]);
    close(ends[1]);
    struct buf said = { .arena = test_arena() };
    while (!strstr(buf_str(&said).ptr, "listening on"))
        if (!read_more(ends[0], &said))
            die("the daemon did not start: %s", buf_str(&said).ptr);
    return pid;
}

int daemon_end(pid_t pid)
{
    if (!wine_relay())
        kill(pid, SIGTERM);
    else if (TSUYU("stop").status != 0)
        die("'tsuyu stop' failed");
    return wait_for_exit(pid);
}

void daemon_stop(pid_t pid)
{
    int status = daemon_end(pid);
    if (status != 0)
        die("the daemon exited with %d", status);
}

static struct peer *new_peer(int in, int out, pid_t pid)
{
    signal(SIGPIPE, SIG_IGN);
    struct peer *peer = arena_new(test_arena(), struct peer);
    *peer = (struct peer){ in, out, pid, .input.arena = test_arena() };
    return peer;
}

static int connect_through_relay(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        die("socketpair: %s", strerror(errno));
    spawn(ARGV(wine_relay()), ends[1], ends[1], -1);
    close(ends[1]);
    char greeting;
    if (read(ends[0], &greeting, 1) == 1)
        return ends[0];
    close(ends[0]);
    return -1;
}

static int connect_to(const char *path)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        die("socket: %s", strerror(errno));
    if (connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

static int connect_to_scratch(void)
{
    return wine_relay() ? connect_through_relay() : connect_to(scratch("run/socket"));
}

struct peer *peer_connect_to(const char *path)
{
    int descriptor = connect_to(path);
    if (descriptor < 0)
        die("cannot connect to %s", path);
    return new_peer(descriptor, descriptor, 0);
}

struct peer *peer_connect(void)
{
    int descriptor = connect_to_scratch();
    if (descriptor < 0) {
        struct outcome started = TSUYU("start");
        descriptor = connect_to_scratch();
        if (descriptor < 0)
            die("cannot connect: %s", started.err.ptr);
    }
    return new_peer(descriptor, descriptor, 0);
}

struct peer *peer_spawn(const char *const *arguments)
{
    return peer_spawn_program(preceded_by(tsuyu_path(), arguments));
}

struct peer *peer_spawn_program(const char *const *argv)
{
    int to_child[2], from_child[2];
    open_pipe(to_child);
    open_pipe(from_child);
    pid_t pid = spawn(argv, to_child[0], from_child[1], STDERR_FILENO);
    close(to_child[0]);
    close(from_child[1]);
    return new_peer(from_child[0], to_child[1], pid);
}

void peer_close(struct peer *peer)
{
    close(peer->out);
    if (peer->in != peer->out)
        close(peer->in);
    peer->in = peer->out = -1;
}

PRINTF_LIKE(1, 0) static struct str format_json(const char *format, va_list args)
{
    return arena_vprintf(test_arena(), double_quoted(format), args);
}

#define FORMAT_JSON(last)                                                                          \
    __extension__({                                                                                \
        va_list args;                                                                              \
        va_start(args, last);                                                                      \
        struct str formatted = format_json(last, args);                                            \
        va_end(args);                                                                              \
        formatted.ptr;                                                                             \
    })

const char *json_text(const char *format, ...)
{
    return FORMAT_JSON(format);
}

const char *json_quote(struct str text)
{
    struct buf out = { .arena = test_arena() };
    jw_str(&(struct json_writer){ &out }, NULL, text);
    return buf_str(&out).ptr;
}

const char *json_dump_text(const json_t *value)
{
    struct buf out = { .arena = test_arena() };
    jw_value(&(struct json_writer){ &out }, NULL, value);
    return value ? buf_str(&out).ptr : "(none)";
}

const char *without_catalog_id(const json_t *result)
{
    return strchr(json_dump_text(result), ',');
}

json_t *json_at(const json_t *value, const char *path)
{
    for (struct str step, rest = str_from(path); rest.len;) {
        if (!str_cut(rest, STR("."), &step, &rest))
            rest.len = 0;
        value = json_is_array(value) ? json_array_get(value, strtoul(step.ptr, NULL, 10))
                                     : json_object_get(value, arena_str(test_arena(), step).ptr);
    }
    return (json_t *)value;
}

const char *text_at(const json_t *value, const char *path)
{
    const char *text = json_string_value(json_at(value, path));
    return text ? text : "";
}

void peer_write(struct peer *peer, struct str bytes)
{
    while (bytes.len) {
        ssize_t count = write(peer->out, bytes.ptr, bytes.len);
        if (count < 0)
            die("cannot write to tsuyu: %s", strerror(errno));
        bytes = str_skip(bytes, (size_t)count);
    }
}

void peer_send(struct peer *peer, struct str body)
{
    struct buf framed = { 0 };
    frame_write(&framed, body);
    peer_write(peer, buf_str(&framed));
    buf_free(&framed);
}

struct str peer_receive_text(struct peer *peer)
{
    for (;;) {
        struct str rest = str_skip(buf_str(&peer->input), peer->consumed);
        struct frame frame;
        struct error err;
        if (frame_read(rest, LIMIT_REPLY_BYTES, &frame, &err) != STATUS_OK)
            die("%s in: %.200s", err.message, rest.ptr);
        peer->consumed += frame.size;
        if (frame.size)
            return frame.body;
        if (peer->consumed)
            memmove(peer->input.ptr, rest.ptr, rest.len);
        peer->input.len = rest.len;
        peer->consumed = 0;
        if (!read_more(peer->in, &peer->input))
            return (struct str){ 0 };
    }
}

json_t *peer_receive(struct peer *peer)
{
    struct str body = peer_receive_text(peer);
    if (!body.ptr)
        die("tsuyu closed the connection");
    return json_of(body);
}

static int send_request(struct peer *peer, const char *method, const char *params)
{
    peer_send(peer, str_from(json_text("{'jsonrpc':'2.0','id':%d,'method':'%s','params':%s}",
                                       ++peer->last_id, method, params)));
    return peer->last_id;
}

int peer_request(struct peer *peer, const char *method, const char *params, ...)
{
    return send_request(peer, method, FORMAT_JSON(params));
}

void peer_notify(struct peer *peer, const char *method, const char *params, ...)
{
    const char *text = FORMAT_JSON(params);
    peer_send(peer,
              str_from(json_text("{'jsonrpc':'2.0','method':'%s','params':%s}", method, text)));
}

/* The first message with this method, or, if that is "", the response with this id. */
static json_t *claim(struct peer *peer, const char *method, int id)
{
    for (size_t i = 0;; i++) {
        if (i == peer->unclaimed.count)
            vec_push(test_arena(), &peer->unclaimed, peer_receive(peer));
        json_t **slot = &peer->unclaimed.items[i], *message = *slot;
        if (!str_is(json_get_str(message, "method"), method) ||
            (!*method && json_get_int(message, "id") != id))
            continue;
        memmove(slot, slot + 1, (--peer->unclaimed.count - i) * sizeof *slot);
        return message;
    }
}

json_t *peer_response(struct peer *peer, int id)
{
    return claim(peer, "", id);
}

json_t *peer_await(struct peer *peer, const char *method)
{
    return claim(peer, method, 0);
}

static json_t *call_for(struct peer *peer, const char *method, const char *params, const char *key)
{
    json_t *response = peer_response(peer, send_request(peer, method, params));
    if (!json_object_get(response, key))
        die("%s %s: expected '%s' in %s", method, params, key, json_dump_text(response));
    return json_object_get(response, key);
}

json_t *peer_call(struct peer *peer, const char *method, const char *params, ...)
{
    return call_for(peer, method, FORMAT_JSON(params), "result");
}

json_t *peer_call_error(struct peer *peer, const char *method, const char *params, ...)
{
    return call_for(peer, method, FORMAT_JSON(params), "error");
}
