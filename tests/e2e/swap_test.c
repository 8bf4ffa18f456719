/* Sixteen clients query without pause while two real catalogs take turns at one path. */
#include "catalog/load.h"
#include "tests/support/door.h"

#include <criterion/criterion.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>

enum { CLIENTS = 16, SWAPS = 200, FULL = 0, OLDER = 1 };

/* One extern that both SDKs have, and one that only the newer has. */
static const char *const signatures[] = {
    "UnityEngineMathf.__Abs__SystemSingle__SystemSingle",
    "VRCSDK3PersistencePlayerData.__SetInt__SystemString_SystemInt32__SystemVoid",
};

static const char *requests[COUNT_OF(signatures)];
static struct str contents[2];
static char ids[2][CATALOG_ID_SIZE];
static const char *path, *spare_path;
static atomic_int swaps_written;

/* Swap n leaves catalog n % 2. Two go by rename, the next two in place. */
static void *write_swap(void *unused)
{
    int swap = swaps_written + 1;
    bool by_rename = swap / 2 % 2;
    FILE *file = fopen(by_rename ? spare_path : path, "wb");
    struct str content = contents[swap % 2];
    if (!file || fwrite(content.ptr, content.len, 1, file) != 1 || fclose(file) ||
        (by_rename && rename(spare_path, path)))
        die("cannot write swap %d", swap);
    swaps_written = swap;
    return unused;
}

struct client {
    struct peer *peer;
    int turn, signature;
    int written_when_asked;
};

static void ask(struct client *client)
{
    client->signature = ++client->turn % 4 == 0; /* a miss costs a search for near spellings */
    client->written_when_asked = swaps_written;
    peer_send(client->peer, str_from(requests[client->signature]));
}

/* `swap` is the last one that has been begun. Returns whether this answer confirms it. */
static bool check_answer(struct client *client, int swap)
{
    struct str reply = peer_receive_text(client->peer);
    int catalog = count_of(reply, ids[FULL]) ? FULL : OLDER;
    bool is_known = catalog == FULL || client->signature == 0;
    if (!count_of(reply, ids[catalog]) ||
        !count_of(reply, is_known ? "\"known\":true" : "\"known\":false"))
        cr_assert_fail("wrong for the id that it carries: %.*s", STR_ARG(reply));
    if (client->written_when_asked != swap)
        return false;
    if (catalog != swap % 2 || count_of(reply, "\"stale\""))
        cr_assert_fail("asked after swap %d was written: %.*s", swap, STR_ARG(reply));
    return true;
}

/* Until every client has an answer to what it asked after the swap, and has asked again. */
static void query_through(struct client *clients, int swap)
{
    for (unsigned unconfirmed = (1U << CLIENTS) - 1; unconfirmed;) {
        struct pollfd ready[CLIENTS];
        for (int i = 0; i < CLIENTS; i++)
            ready[i] = (struct pollfd){ clients[i].peer->in, POLLIN };
        poll(ready, CLIENTS, -1);
        for (int i = 0; i < CLIENTS; i++) {
            if (!ready[i].revents)
                continue;
            if (check_answer(&clients[i], swap))
                unconfirmed &= ~(1U << i);
            ask(&clients[i]);
        }
    }
}

Test(swap, sixteen_clients_through_two_hundred_swaps)
{
    contents[FULL] = read_file(NEED_DATA(FULL_CATALOG));
    contents[OLDER] = read_file(NEED_DATA(OLDER_CATALOG));
    path = write_file(scratch("catalog.json"), contents[FULL]);
    spare_path = scratch("next.json");
    for (int i = 0; i < 2; i++) {
        catalog_id_of(contents[i], ids[i]);
        requests[i] = json_text("{'jsonrpc':'2.0','id':1,'method':'udon/signature',"
                                "'params':{'catalog':'%s','signature':'%s'}}",
                                path, signatures[i]);
    }
    pid_t daemon = daemon_start(NULL);
    struct client clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
        clients[i] = (struct client){ peer_connect(), i };
        ask(&clients[i]);
    }
    query_through(clients, 0);
    for (int swap = 1; swap <= SWAPS; swap++) {
        pthread_t writer;
        cr_assert_eq(pthread_create(&writer, NULL, write_swap, NULL), 0);
        query_through(clients, swap);
        pthread_join(writer, NULL);
    }

    struct peer *subscriber = peer_connect();
    peer_call(subscriber, "catalog/subscribe", "{'catalog':'%s'}", path);
    cr_assert_eq(rename(write_file(spare_path, contents[OLDER]), path), 0);
    json_t *change = peer_await(subscriber, "catalog/changed");
    cr_expect_eq(json_integer_value(json_at(change, "params.added")), 0);
    cr_expect_eq(json_integer_value(json_at(change, "params.removed")), 2241);
    daemon_stop(daemon);
}
