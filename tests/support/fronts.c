#include "tests/support/fronts.h"

#include "tests/support/editor.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

struct answer {
    const char *catalog; /* its id; NULL for a refusal */
    const char *code;    /* of the first diagnostic; or empty */
    bool is_marked;      /* as stale, with a cause */
};

static struct answer answer_in(const json_t *result)
{
    return (struct answer){ result ? text_at(result, "catalog") : NULL,
                            text_at(result, "diagnostics.0.code"),
                            json_is_true(json_at(result, "stale")) && *text_at(result, "problem") };
}

static struct answer ask_command(const struct fronts *fronts, bool is_fresh)
{
    tsuyu_path(); /* it is relative to here until it is first asked for */
    int home = open(".", O_RDONLY | O_CLOEXEC);
    if (home < 0 || chdir(fronts->folder) != 0)
        die("cannot enter %s", fronts->folder);
    struct outcome outcome = TSUYU("resolve", "--json", "--rules", "sobakasu", fronts->query,
                                   is_fresh ? "--no-daemon" : NULL);
    if (fchdir(home) != 0 || close(home) != 0)
        die("cannot return from %s", fronts->folder);
    return answer_in(outcome.status == 2 ? NULL : json_of(outcome.out));
}

static json_t *ask_socket(const struct fronts *fronts, const char *method)
{
    int id = peer_request(fronts->socket, method, "{'project':%s,'query':'%s'}",
                          json_quote(str_from(fronts->folder)), fronts->query);
    return json_at(peer_response(fronts->socket, id), "result");
}

static bool is_same_answer(struct answer a, struct answer b)
{
    return is_same_text(a.catalog, b.catalog) && strcmp(a.code, b.code) == 0;
}

static json_t *editors_diagnostics(struct fronts *fronts, const char *uri)
{
    const char *receiver = fronts->receiver_type;
    const char *program = text_of(
        ".data_start\n self: %%%s, null\n x: %%%s, null\n.data_end\n.code_start\n .export _start\n"
        " _start:\n%s PUSH, x\n EXTERN, \"%s\"\n JUMP, 0xFFFFFFFC\n.code_end\n",
        receiver ? receiver : "SystemInt32", fronts->result_type, receiver ? " PUSH, self\n" : "",
        fronts->signature);
    peer_notify(fronts->editor, "textDocument/didOpen",
                "{'textDocument':{'uri':'%s','languageId':'uasm','version':%d,'text':%s}}", uri,
                ++fronts->version, json_quote(str_from(program)));
    for (;;) {
        json_t *params =
            json_at(peer_await(fronts->editor, "textDocument/publishDiagnostics"), "params");
        if (json_get_int(params, "version") == fronts->version)
            return json_at(params, "diagnostics");
    }
}

static const char *editors_disagreement(struct fronts *fronts, struct answer fresh)
{
    const char *uri = uri_of(text_of("%s/probe.uasm", fronts->folder));
    const char *diagnostics = json_dump_text(editors_diagnostics(fronts, uri));
    json_t *project = peer_call(fronts->editor, "tsuyu/project", "{'uri':'%s'}", uri);
    if (*text_at(project, "problem"))
        return NULL;
    json_t *status = ask_socket(fronts, "catalog/status");
    bool is_socket_fresh = fresh.catalog && strcmp(text_at(status, "id"), fresh.catalog) == 0;
    if (!fresh.catalog ||
        (is_socket_fresh &&
         (strcmp(text_at(project, "catalog"), text_at(status, "path")) != 0 ||
          strcmp(text_at(project, "sdkVersion"), text_at(status, "sdkVersion")) != 0)))
        return text_of("the editor has %s", json_dump_text(project));
    if (*text_at(project, "catalog") && !*fresh.code != !strstr(diagnostics, "\"severity\":1"))
        return text_of("the editor reports %s, and a command '%s'", diagnostics, fresh.code);
    return NULL;
}

/* The socket is asked first, so that it cannot lean on what a command has put in the cache. */
const char *fronts_disagreement(struct fronts *fronts)
{
    json_t *result = ask_socket(fronts, "udon/resolve");
    struct answer socket = answer_in(result), fresh = ask_command(fronts, true);
    if (!socket.is_marked && !is_same_answer(socket, fresh))
        return text_of("the socket answers %s, and a command '%s' from %s", json_dump_text(result),
                       fresh.code, fresh.catalog ? fresh.catalog : "no catalog");
    if (!is_same_answer(ask_command(fronts, false), fresh))
        return "a command answers otherwise through the daemon";
    return editors_disagreement(fronts, fresh);
}
