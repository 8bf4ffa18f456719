/* protocol_test.c: framing, and the parsing of messages. */
#include "base/limits.h"
#include "protocol/frame.h"
#include "protocol/message.h"
#include "server/latency.h"
#include "server/log.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

Test(framing, headers)
{
    static const struct {
        const char *input, *body, *fault; /* neither: incomplete */
    } cases[] = {
        { "Content-Length: 2\r\n\r\n{}", "{}" },
        { "Content-Length: 2\r\n\r\n{}Content-", "{}" },
        { "content-LENGTH:002  \n\n{}", "{}" },
        { "Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length: 1\r\n\r\n1",
          "1" },
        { "Content-Length: 1\r\nContent-Length: 1\r\n\r\n1", "1" },
        { "Content-Length: 0\r\n\r\n", "" },
        { "" },
        { "Content-Length: 2\r\n" },
        { "Content-Length: 2\r\n\r\n{" },
        { "{\"jsonrpc\":\"2.0\"}", NULL, "must start with 'Content-Length" },
        { "GET / HTTP/1.1\r\n", NULL, "must start with 'Content-Length" },
        { "Content-Type: x\r\n\r\n{}", NULL, "must start with 'Content-Length" },
        { "Content-Length: -1\r\n", NULL, "not a whole number" },
        { "Content-Length: 1e3\r\n", NULL, "not a whole number" },
        { "Content-Length:\r\n", NULL, "not a whole number" },
        { "Content-Length: 1\r\nContent-Length: 2\r\n", NULL, "two values" },
        { "Content-Length: 101\r\n", NULL, "limit of 100 bytes" },
        { "Content-Length: 18446744073709551618\r\n", NULL, "limit of 100 bytes" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct frame frame;
        struct error err = { "" };
        enum status status = frame_read(str_from(cases[i].input), 100, &frame, &err);
        cr_expect_eq(status != STATUS_OK, cases[i].fault != NULL, "%s", cases[i].input);
        cr_expect_eq(frame.size != 0, cases[i].body != NULL, "%s", cases[i].input);
        if (cases[i].fault)
            expect_contains(err.message, cases[i].fault);
        if (cases[i].body)
            cr_expect(str_is(frame.body, cases[i].body), "%s", cases[i].input);
    }
}

Test(framing, endless_headers_are_refused)
{
    struct frame frame;
    struct error err;
    struct str input = str_from(text_of("X: %0*d", LIMIT_HEADER_BYTES, 0));
    cr_expect_eq(frame_read(input, 100, &frame, &err), STATUS_LIMIT);
}

Test(framing, no_prefix_of_a_frame_is_complete)
{
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        struct buf body = { .arena = test_arena() }, framed = { .arena = test_arena() };
        for (uint32_t n = random_below(&seed, 150); n; n--)
            buf_putc(&body, "\r\n:{C0\0"[random_below(&seed, 7)]);
        frame_write(&framed, buf_str(&body));
        for (size_t len = 0; len <= framed.len; len++) {
            struct frame frame;
            struct error err;
            bool is_whole = len == framed.len;
            if (frame_read((struct str){ framed.ptr, len }, 1000, &frame, &err) != STATUS_OK ||
                frame.size != (is_whole ? len : 0) ||
                (is_whole && !str_eq(frame.body, buf_str(&body))))
                cr_assert_fail("round %d, at %zu of %zu bytes", round, len, framed.len);
        }
    }
}

#define FFFD "\xEF\xBF\xBD"
#define GRIN "\xF0\x9F\x98\x80"

Test(message, text_that_an_editor_may_hold)
{
    static const struct {
        const char *json;
        struct str text;
    } cases[] = {
        { "\"a\\u0000b\"", STR_INIT("a\0b") },
        { "\"\\ud83d\"", STR_INIT(FFFD) },
        { "\"\\uDE00x\"", STR_INIT(FFFD "x") },
        { "\"\\ude00\\ud83d\"", STR_INIT(FFFD FFFD) },
        { "\"\\ud83d\\ud83d\\ude00\\ude00\"", STR_INIT(FFFD GRIN FFFD) },
        { "\"\\ud83d\\u0041\\u0000\"", STR_INIT(FFFD "A\0") },
        { "\"\\\\ud83d\\ud83d\\\\ude00\"", STR_INIT("\\ud83d" FFFD "\\ude00") },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *value;
        struct error err;
        cr_assert_eq(message_parse(test_arena(), str_from(cases[i].json), &value, &err), STATUS_OK,
                     "%s: %s", cases[i].json, err.message);
        cr_expect(str_eq(json_str(value), cases[i].text), "%s", cases[i].json);
    }
}

Test(message, a_broken_escape_is_not_mended)
{
    json_t *value;
    struct error err;
    cr_expect_eq(message_parse(test_arena(), STR("[\"\\ud8\",\"x\"]"), &value, &err),
                 STATUS_INVALID);
    cr_expect_eq(message_parse(test_arena(), STR("\"\\ud8zz\""), &value, &err), STATUS_INVALID);
}

Test(latency, percentiles_are_within_seven_percent)
{
    for (uint64_t unit_ns = 10; unit_ns < 100000000000; unit_ns *= 7) {
        struct latency latency = { 0 };
        for (uint64_t i = 1; i <= 100; i++)
            latency_record(&latency, i * unit_ns);
        for (unsigned percent = 1; percent <= 100; percent += 49)
            cr_expect_float_eq((double)latency_percentile_ns(&latency, percent) /
                                   (double)(percent * unit_ns),
                               1, 0.07);
    }
}

Test(log, is_capped_and_keeps_text_on_one_line)
{
    const char *path = scratch("daemon.log");
    for (int i = 0; i < 3 * LIMIT_LOG_BYTES / 10000; i++)
        log_line(path, "%010000d", i);
    log_line(path, "a\nb\x1B[2J");
    cr_expect(str_ends_with(read_file(path), STR("] a?b?[2J\n")));
    cr_expect_leq(read_file(path).len, LIMIT_LOG_BYTES);
    size_t old_bytes = read_file(scratch("daemon.log.old")).len;
    cr_expect(old_bytes > LIMIT_LOG_BYTES / 2 && old_bytes <= LIMIT_LOG_BYTES);
}
