/* windows_test.c: what only tsuyu.exe has to get right. It runs on Linux and drives Wine. */
#include "base/version.h"
#include "os/folder.h"
#include "os/path.h"
#include "project/packages.h"
#include "project/project.h"
#include "tests/support/catalogs.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#define QUERY "Mathf.Abs(f32)"
#define SIGNATURE "UnityEngineMathf.__Abs__SystemSingle__SystemSingle"
#define PACKAGE "世界 🍜/Packages/" SOBAKASU_PACKAGE

static const char *program(void)
{
    return text_of("%s.exe", tsuyu_path());
}

/* The starter's content, made distinct by its length. */
static const char *write_catalog(int padding)
{
    struct str json = read_file("configs/starter-catalog.json");
    return write_file(scratch(PACKAGE "/" SOBAKASU_CATALOG),
                      str_from(text_of("%s%*s", json.ptr, padding, "")));
}

static const char *windows_spelling(const char *drive, const char *path)
{
    char *spelled = (char *)text_of("%s%s", drive, path);
    for (char *slash = spelled; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return spelled;
}

static json_t *json_from(struct outcome outcome)
{
    cr_assert_eq(outcome.status, 0, "%s", outcome.err.ptr);
    return json_of(outcome.out);
}

Test(windows, the_program_needs_only_system_libraries)
{
    static const char *const system[] = { "ADVAPI32.dll", "dbghelp.dll", "IPHLPAPI.DLL",
                                          "KERNEL32.dll", "msvcrt.dll",  "ole32.dll",
                                          "PSAPI.DLL",    "SHELL32.dll", "USER32.dll",
                                          "USERENV.dll",  "WS2_32.dll" };
    struct str rest = run_program(ARGV("x86_64-w64-mingw32-objdump", "-p", program()), STR("")).out;
    size_t count = 0;
    for (struct str name; str_cut(rest, STR("DLL Name: "), &name, &rest); count++) {
        str_cut(rest, STR("\n"), &name, &rest);
        cr_expect_geq(str_index(name, system, COUNT_OF(system)), 0, "%.*s", STR_ARG(name));
    }
    cr_expect_gt(count, 0);
}

Test(windows, the_defaults_are_a_pipe_of_this_user_and_local_app_data)
{
    /* Wine sets this variable itself, so cmd has to. The pipe exists only within our prefix. */
    const char *script = write_file(
        scratch("start.bat"),
        str_from(text_of(
            "@echo off\r\nset LOCALAPPDATA=%s\r\nset TSUYU_SOCKET=\r\nset TSUYU_CACHE_DIR=\r\n"
            "%%1 start --json\r\n%%1 resolve \"" QUERY "\" >NUL\r\n%%1 stop >NUL\r\n",
            windows_spelling("Z:", scratch("local")))));
    json_t *started =
        json_from(run_program(ARGV("wine", "cmd", "/c", windows_spelling("Z:", script),
                                   windows_spelling("Z:", program())),
                              STR("")));
    struct str endpoint = json_get_str(started, "endpoint");
    cr_expect(str_starts_with(endpoint, STR("\\\\.\\pipe\\tsuyu-S-1-5-")) &&
                  str_ends_with(endpoint, STR("-" TSUYU_VERSION)),
              "%s", endpoint.ptr);
    cr_expect_eq(os_kind_of(scratch("local/tsuyu/images")), OS_FOLDER);
}

Test(windows, the_daemon_leaves_its_program_and_folder_free)
{
    const char *installed = write_file(scratch("package 版/tsuyu.exe"), read_file(program()));
    cr_assert_eq(chdir(scratch("package 版")), 0);
    json_t *first = json_from(run_program(ARGV("wine", installed, "start", "--json"), STR("")));
    cr_assert_eq(chdir(scratch("")), 0);

    run_program(ARGV("wine", "cmd", "/c", "rmdir", "/s", "/q", "package 版"), STR(""));
    cr_expect_eq(os_kind_of(scratch("package 版")), OS_ABSENT);
    cr_expect(json_equal(json_from(TSUYU("start", "--json")), first), "the daemon lives on");
}

Test(windows, every_spelling_of_a_path_is_one_catalog)
{
    const char *path = write_catalog(0);
    const char *const spellings[] = { windows_spelling("Z:", path), windows_spelling("z:", path),
                                      windows_spelling("\\\\?\\Z:", path),
                                      windows_spelling("run/../", PACKAGE "/" SOBAKASU_CATALOG) };
    cr_assert_eq(chdir(scratch("")), 0);
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        struct outcome outcome = TSUYU("resolve", "--catalog", spellings[i], QUERY);
        expect_contains(outcome.out.ptr, SIGNATURE);
        cr_expect_null(strchr(outcome.out.ptr, '\r'));
    }
    cr_assert_eq(chdir(scratch(PACKAGE)), 0);
    cr_expect_eq(TSUYU("resolve", QUERY).status, 0);

    json_t *catalogs = json_at(peer_call(peer_connect(), "daemon/status", "{}"), "catalogs");
    cr_assert_eq(json_array_size(catalogs), 1, "%s", json_dump_text(catalogs));
    cr_expect_str_eq(text_at(catalogs, "0.path"), path);
}

Test(windows, a_package_can_be_replaced_while_its_old_image_is_mapped)
{
    const char *params = json_text("{'catalog':'Z:%s'}", write_catalog(0));
    struct peer *pinning = peer_connect(), *following = peer_connect();
    const char *old_id = text_at(peer_call(pinning, "catalog/pin", "%s", params), "id");

    run_program(
        ARGV("wine", "cmd", "/c", "rmdir", "/s", "/q", windows_spelling("Z:", scratch(PACKAGE))),
        STR(""));
    cr_assert_eq(os_kind_of(scratch(PACKAGE)), OS_ABSENT);
    write_catalog(1);
    json_t *status = peer_call(following, "catalog/status", "%s", params);
    cr_expect_null(json_at(status, "problem"));
    cr_expect_str_neq(text_at(status, "id"), old_id);
    cr_expect_str_eq(text_at(peer_call(pinning, "catalog/status", "%s", params), "id"), old_id);
}

Test(windows, a_killed_daemon_is_replaced_and_a_live_one_never)
{
    pid_t killed = daemon_start(NULL);
    struct outcome second = TSUYU("serve");
    cr_expect_eq(second.status, 1);
    expect_contains(second.err.ptr, "already running");

    kill(killed, SIGKILL);
    wait_for_exit(killed);
    cr_expect_eq(TSUYU("start").status, 0);
    cr_expect_eq(TSUYU("status").status, 0);
    cr_expect_eq(TSUYU("stop").status, 0);
    cr_expect_eq(TSUYU("status").status, 1);
}

static const char *helper(const char *name)
{
    return text_of("%s/%s.exe", os_path_parent(test_arena(), program()), name);
}

static const char *command_line(const char *arguments)
{
    return text_of("\"%s\" %s", windows_spelling("Z:", program()), arguments);
}

Test(windows, the_daemon_inherits_no_handle)
{
    cr_expect_eq(
        run_program(ARGV("wine", helper("capture"), command_line("start")), STR("")).status, 0);
    cr_expect_eq(TSUYU("status").status, 0);
}

Test(windows, a_console_shows_japanese_and_keeps_its_code_page)
{
    const char *resolve = command_line("resolve --no-daemon --catalog c.json -");
    write_file(scratch("c.json"), read_file("configs/starter-catalog.json"));
    cr_assert_eq(chdir(scratch("")), 0);
    struct outcome outcome =
        run_program(ARGV("wine", helper("console"), resolve), STR("Mathf.絶対値()\n"));
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.out.ptr, "絶対値");
}

Test(windows, a_file_that_a_scanner_has_open_is_replaced_when_it_lets_go)
{
    struct str catalog = read_file("configs/starter-catalog.json");
    write_file(scratch("in.json"), catalog);
    const char *output = write_file(scratch("out.json"), lamp_catalog(2, NULL, NULL));
    cr_assert_eq(chdir(scratch("")), 0);
    const char *format = command_line("catalog format in.json -o out.json");
    cr_expect_eq(run_program(ARGV("wine", helper("scanner"), "out.json", format), STR("")).status,
                 0);
    cr_expect(str_eq(read_file(output), catalog));
}

Test(windows, stamps_match_although_libuv_gives_two_devices)
{
    const char *file = write_file(scratch("catalog.json"), STR("{}"));
    cr_expect_eq(run_program(ARGV("wine", helper("stamps"), file), STR("")).status, 0);
}

/* Wine turns the signal into the console's event. */
Test(windows, ctrl_c_waits_for_a_write_and_leaves_no_temporary_file)
{
    enum { CONTROL_C_EXIT_LOW_BYTE = 0x3A };
    const char *output = write_file(scratch("out/catalog.json"), STR("old"));
    int ends[2];
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    pid_t writer = spawn(ARGV("wine", helper("writer"), output), -1, ends[1], -1);
    close(ends[1]);
    cr_assert_eq(read(ends[0], &(char){ 0 }, 1), 1);
    kill(writer, SIGINT);
    cr_expect_eq(wait_for_exit(writer), CONTROL_C_EXIT_LOW_BYTE);

    struct outcome listed = run_program(ARGV("ls", "-A", scratch("out")), STR(""));
    cr_expect_str_eq(listed.out.ptr, "catalog.json\n");
    cr_expect_str_eq(read_file(output).ptr, "new");
}

Test(windows, a_script_is_checked_in_whatever_case_its_path_is_typed)
{
    const char *world = scratch("World");
    run_program(ARGV("cp", "-RL", fixture_path("docs/README"), world), STR(""));
    write_file(scratch("World/ProjectSettings/ProjectVersion.txt"), STR(""));
    cr_assert_eq(chdir(world), 0);
    expect_contains(TSUYU("check", "assets\\").out.ptr, "Assets\\Lobby.cs:11:9: error");
    expect_contains(TSUYU("check", ".\\ASSETS\\lobby.CS").out.ptr, "Assets\\Lobby.cs:11:9: error");
    expect_contains(TSUYU("check", "Assets\\*.cs").err.ptr, "name the folder");

    const char *script = write_file(scratch("check.bat"), STR("@cd assets\r\n@%1 check .\r\n"));
    struct outcome from_inside =
        run_program(ARGV("wine", "cmd", "/c", windows_spelling("Z:", script),
                         windows_spelling("Z:", program())),
                    STR(""));
    expect_contains(from_inside.out.ptr, "Lobby.cs:11:9: error");
}
