/* client_library_test.c: the C client library against a real daemon. */
#include "base/version.h"
#include "client/lib/tsuyu.h"
#include "protocol/message.h"
#include "tests/support/door.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <sys/wait.h>

static struct tsuyu_error error;
static const char *text;

static tsuyu_client *connect_with(struct tsuyu_options options)
{
    tsuyu_client *client;
    options.endpoint = scratch("run/socket");
    cr_assert_eq(tsuyu_connect(&options, &client, &error), TSUYU_OK, "%s", error.message);
    return client;
}

Test(client_library, starts_the_daemon_and_calls_it)
{
    tsuyu_client *client = connect_with((struct tsuyu_options){ .program = tsuyu_path() });
    cr_expect_str_eq(tsuyu_endpoint(client), scratch("run/socket"));
    cr_expect_str_eq(tsuyu_daemon_version(client), TSUYU_VERSION);

    const char *params =
        json_text("{'type':'UnityEngine.Mathf','member':'Abs','arguments':['f32']}");
    cr_assert_eq(tsuyu_call(client, "udon/resolve", params, &text, &error), TSUYU_OK);
    cr_expect_str_eq(text_at(json_of(str_from(text)), "selected.signature"),
                     "UnityEngineMathf.__Abs__SystemSingle__SystemSingle");

    cr_expect_eq(tsuyu_call(client, "udon/resolve", NULL, &text, &error), TSUYU_REFUSED);
    cr_expect_eq(error.code, RPC_INVALID_PARAMS);
    expect_contains(error.message, "'type'");
    cr_expect_eq(tsuyu_call(client, "udon/resolve", "{", &text, &error), TSUYU_REFUSED);
    cr_expect_eq(error.code, RPC_PARSE_ERROR);

    const char *path = write_door("catalog.json", "Open");
    const char *batch =
        text_of("[%s,%s]", door_request(7, path, "Open"), door_request(8, path, "Shut"));
    cr_assert_eq(tsuyu_exchange(client, batch, &text, &error), TSUYU_OK);
    cr_expect(json_is_object(json_at(json_of(str_from(text)), "0.result.selected")));
    cr_expect(json_is_null(json_at(json_of(str_from(text)), "1.result.selected")));
    tsuyu_close(client);
}

Test(client_library, says_why_there_is_no_daemon)
{
    const struct {
        struct tsuyu_options options;
        const char *cause;
    } cases[] = {
        { { .never_start = true }, "no daemon is running" },
        { { .program = scratch("absent") }, "absent" },
        { { .program = "false", .timeout_ms = 50 }, "no daemon came up" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsuyu_client *client;
        cr_expect_eq(tsuyu_connect(&cases[i].options, &client, &error), TSUYU_NO_DAEMON);
        cr_expect_null(client);
        expect_contains(error.message, cases[i].cause);
    }
}

Test(client_library, keeps_notifications_that_come_during_a_call)
{
    pid_t daemon = daemon_start(NULL);
    tsuyu_client *client = connect_with((struct tsuyu_options){ 0 });
    const char *params = json_text("{'catalog':'%s'}", write_door("catalog.json", "Open"));
    cr_assert_eq(tsuyu_call(client, "catalog/subscribe", params, &text, &error), TSUYU_OK);

    rename(write_door("next.json", "Shut"), scratch("catalog.json"));
    cr_assert_eq(tsuyu_call(client, "catalog/status", params, &text, &error), TSUYU_OK);
    const char *id = text_at(json_of(str_from(text)), "id");
    cr_assert_eq(tsuyu_next_notification(client, &text, &error), TSUYU_OK);
    cr_expect_str_eq(text_at(json_of(str_from(text)), "params.newId"), id);

    rename(write_door("next.json", "Lock"), scratch("catalog.json"));
    cr_assert_eq(tsuyu_next_notification(client, &text, &error), TSUYU_OK);
    cr_expect_str_eq(text_at(json_of(str_from(text)), "params.oldId"), id);

    daemon_stop(daemon);
    for (int round = 0; round < 2; round++)
        cr_expect_eq(tsuyu_call(client, "daemon/hello", NULL, &text, &error), TSUYU_DISCONNECTED);
    tsuyu_close(client);
}

Test(client_library, a_late_reply_is_never_taken_for_the_next)
{
    pid_t daemon = daemon_start(NULL);
    tsuyu_client *client = connect_with((struct tsuyu_options){ .timeout_ms = 1000 });
    kill(daemon, SIGSTOP);
    waitpid(daemon, NULL, WUNTRACED);
    cr_expect_eq(tsuyu_call(client, "daemon/hello", NULL, &text, &error), TSUYU_TIMED_OUT);
    kill(daemon, SIGCONT);
    cr_expect_eq(tsuyu_call(client, "daemon/status", NULL, &text, &error), TSUYU_DISCONNECTED);
    tsuyu_close(client);
    daemon_stop(daemon);
}
