/* client.c: a user's program, built against the installed library. */
#include <stdio.h>
#include <tsuyu.h>

/* The library has a function of this name inside; the two must not meet. */
int arena_free(void);
int arena_free(void)
{
    return 0;
}

int main(void)
{
    static const char query[] = "{\"type\": \"UnityEngine.Mathf\", \"member\": \"Clamp\","
                                " \"arguments\": [\"f32\", \"f32\", \"f32\"]}";
    struct tsuyu_error error;
    tsuyu_client *client;
    const char *result;
    bool is_answered = tsuyu_connect(NULL, &client, &error) == TSUYU_OK &&
                       tsuyu_call(client, "udon/resolve", query, &result, &error) == TSUYU_OK;
    puts(is_answered ? result : error.message);
    tsuyu_close(client);
    return is_answered ? arena_free() : 1;
}
