#include "tests/support/door.h"

struct str door_catalog(const char *method)
{
    return str_from(json_text(
        "{'formatVersion':2,'target':{'unityVersion':'2022.3.22f1','vrchatSdkVersion':'3.10.3'},"
        "'namespaces':[{'name':'System','exposed':{'structs':[{'path':['Int32']}]}},"
        "{'name':'Test','exposed':{'classes':[{'path':['Door'],'exposed':{'static':{'methods':["
        "{'name':'%s','returnType':'System.Int32','udonSignature':'TestDoor.__%s__SystemInt32'}"
        "]}}}]}}]}\n",
        method, method));
}

const char *write_door(const char *relative, const char *method)
{
    return write_file(scratch(relative), door_catalog(method));
}

static const char *door_params(const char *catalog, const char *method)
{
    return json_text("{'catalog':%s,'type':'Test.Door','member':'%s'}",
                     json_quote(str_from(catalog)), method);
}

const char *door_request(int id, const char *catalog, const char *method)
{
    return json_text("{'jsonrpc':'2.0',%s'method':'udon/resolve','params':%s}",
                     id ? json_text("'id':%d,", id) : "", door_params(catalog, method));
}

json_t *resolve_door(struct peer *peer, const char *catalog, const char *method)
{
    return peer_call(peer, "udon/resolve", "%s", door_params(catalog, method));
}

bool has_door(struct peer *peer, const char *catalog, const char *method)
{
    return *text_at(resolve_door(peer, catalog, method), "selected.signature") != '\0';
}

int daemon_clients(struct peer *peer)
{
    return (int)json_integer_value(json_at(peer_call(peer, "daemon/status", "{}"), "clients"));
}

int daemon_answers(struct peer *peer, const char *method)
{
    size_t i;
    json_t *rows = json_at(peer_call(peer, "daemon/status", "{}"), "methods"), *row;
    json_array_foreach(rows, i, row)
        if (strcmp(text_at(row, "name"), method) == 0)
            return (int)json_integer_value(json_at(row, "count"));
    return 0;
}

int count_of(struct str text, const char *part)
{
    int count = 0;
    for (size_t at; (at = str_find(text, str_from(part))) != STR_NOT_FOUND; count++)
        text = str_skip(text, at + 1);
    return count;
}

int error_code(const json_t *response)
{
    return (int)json_integer_value(json_at(response, "error.code"));
}
