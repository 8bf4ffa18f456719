/* interfaces.c: the same jobs through the socket, MCP, the command line and the C# client.
 *
 * The socket's time is the work. Each other way may take twice that and its own hop, which is a
 * request that does nothing. TSUYU_BENCH_SCRIPT may name a script below a real project's Assets.
 */
#include "tests/bench/bench.h"
#include "tests/bench/udonsharp_world.h"
#include "tests/support/editor.h"

#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 31 };

struct job {
    const char *name;
    const char *command, *argument; /* the command is also the tool's name */
    const char *method, *key;
    const char *wanted; /* in every answer */
};

struct fronts {
    const char *project;
    struct peer *daemon, *mcp;
    FILE *mcp_replies;
    double socket_hop, command_hop;
};

static void expect_in(const char *answer, const char *wanted)
{
    if (!strstr(answer, wanted))
        die("expected \"%s\" in: %.500s", wanted, answer);
}

static double time_socket(const struct fronts *f, const char *method, const char *params,
                          const char *wanted)
{
    samples times = { 0 };
    for (int i = 0; i < ROUNDS; i++) {
        double start = now_seconds();
        peer_request(f->daemon, method, "{'project':'%s','rules':'udonsharp','format':'text'%s}",
                     f->project, params);
        struct str reply = peer_receive_text(f->daemon);
        sample_since(&times, start);
        expect_in(arena_str(test_arena(), reply).ptr, wanted);
    }
    return median(&times);
}

static double time_mcp(const struct fronts *f, const char *method, const char *params,
                       const char *wanted)
{
    const char *request =
        json_text("{'jsonrpc':'2.0','id':1,'method':'%s','params':%s}\n", method, params);
    samples times = { 0 };
    char reply[4096];
    for (int i = 0; i < ROUNDS; i++) {
        double start = now_seconds();
        peer_write(f->mcp, str_from(request));
        if (!fgets(reply, sizeof reply, f->mcp_replies))
            die("tsuyu mcp ended");
        sample_since(&times, start);
        expect_in(reply, wanted);
    }
    return median(&times);
}

static double time_command(const char *const *argv)
{
    int status = run_program(argv, STR("")).status; /* a real project may have errors */
    if (status > 1)
        die("%s %s exited with %d", argv[0], argv[1], status);
    samples times = time_program(argv, status, ROUNDS);
    return median(&times);
}

static double time_csharp(const char *program, const char *project, const char *path)
{
    struct outcome run = run_program(ARGV(program, "check", project, path, tsuyu_path()), STR(""));
    if (run.status != 0)
        die("%s: %s", program, run.err.ptr);
    return strtod(run.out.ptr, NULL);
}

static void report_front(const char *front, double seconds, double explained)
{
    report_target(text_of("    %s", front), seconds / explained, "x", AT_MOST, 2,
                  duration_text(seconds));
}

static void bench_job(const struct fronts *f, const struct job *job, const char *csharp)
{
    bool is_check = strcmp(job->command, "check") == 0;
    const char *value = json_text(is_check ? "['%s']" : "'%s'", job->argument);
    double work = time_socket(f, job->method, json_text(",'%s':%s", job->key, value), job->wanted);
    report_figure(text_of("  %s, on the socket", job->name), duration_text(work));

    const char *call = json_text("{'name':'%s','arguments':{'%s':%s}}", job->command,
                                 is_check ? "paths" : job->key, value);
    report_front("through MCP", time_mcp(f, "tools/call", call, job->wanted), work + f->socket_hop);

    double command = time_command(ARGV(tsuyu_path(), job->command, job->argument));
    if (!is_check) {
        report_front("as a command", command, work + f->command_hop);
        return;
    }
    report_figure("    as a command, which starts with nothing", duration_text(command));
    report_front("through the C# client", time_csharp(csharp, f->project, job->argument),
                 work + f->socket_hop);
}

static void bench_project(const char *name, const char *script, const char *csharp)
{
    const char *assets = strstr(script, "/Assets/");
    if (!assets)
        die("%s is not below an Assets folder", script);
    struct fronts f = { text_of("%.*s", (int)(assets - script), script), peer_connect() };
    if (chdir(f.project) != 0)
        die("cannot enter %s", f.project);
    f.mcp = peer_spawn(ARGV("mcp"));
    f.mcp_replies = fdopen(dup(f.mcp->in), "r");
    time_mcp(&f, "initialize", "{\"protocolVersion\":\"2025-11-25\"}", "result");
    f.socket_hop =
        time_socket(&f, "daemon/hello", "", "result") + time_mcp(&f, "ping", "{}", "result");
    f.command_hop = time_command(ARGV(tsuyu_path(), "--version")) + f.socket_hop;
    report_figure(name, text_of("a hop takes %s, or %s with a new process",
                                duration_text(f.socket_hop), duration_text(f.command_hop)));

    const struct job jobs[] = {
        { "resolve", "resolve", "light.intensity = 1", "udon/resolve", "query", "set_intensity" },
        { "search", "search", "play a sound once", "udon/search", "query", "PlayOneShot" },
        { "show", "show", "Rigidbody", "udon/show", "name", "AddForce" },
        { "check a script", "check", script, "source/check", "files", "1 file" },
        { "check them all", "check", text_of("%s/Assets", f.project), "source/check", "files",
          " file" },
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        bench_job(&f, &jobs[i], csharp);
    fclose(f.mcp_replies);
    peer_close(f.mcp);
    wait_for_exit(f.mcp->pid);
    peer_close(f.daemon);
}

BENCH_SUITE(interfaces)
{
    char *home = getcwd(NULL, 0);
    const char *csharp = text_of("%s/build/csharp/bench-on-dotnet", home);
    const char *small = generate_udonsharp_world("small", FILE_LINES);
    const char *large = generate_udonsharp_world("whole", PROJECT_LINES);
    const char *real = getenv("TSUYU_BENCH_SCRIPT");
    pid_t daemon = daemon_start(NULL);
    bench_project("400 lines", text_of("%s/Assets/0/Part0.cs", small), csharp);
    bench_project("40,000 lines", text_of("%s/Assets/0/Part0.cs", large), csharp);
    if (real)
        bench_project("your project", real, csharp);
    daemon_stop(daemon);
    if (chdir(home) != 0)
        die("cannot return to %s", home);
    free(home);
}
