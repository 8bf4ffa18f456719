/* editor.c: the messages that every editor sends. */
#include "tests/support/editor.h"

const char *make_world(const char *folder)
{
    const char *world = scratch(folder);
    write_file(text_of("%s/" WORLD_CATALOG, world), starter_json());
    struct outcome copy =
        run_program(ARGV("cp", "-R", text_of("%s/.", fixture_path("door-world")), world), STR(""));
    if (copy.status != 0)
        die("%s", copy.err.ptr);
    return world;
}

size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

const char *world_text(const char *name)
{
    return read_file(fixture_path(text_of("door-world/%s", name))).ptr;
}

struct str starter_json(void)
{
    return read_file(fixture_path("../../configs/starter-catalog.json"));
}

static const char *find(const char *text, const char *part)
{
    const char *found = strstr(text, part);
    if (!found)
        die("no \"%s\" in: %.2000s", part, text);
    return found;
}

const char *replaced(const char *text, const char *old, const char *with)
{
    const char *found = find(text, old);
    return text_of("%.*s%s%s", (int)(found - text), text, with, found + strlen(old));
}

const char rich_capabilities[] =
    "{\"window\":{\"workDoneProgress\":true},"
    "\"workspace\":{\"inlayHint\":{\"refreshSupport\":true},"
    "\"semanticTokens\":{\"refreshSupport\":true}},"
    "\"textDocument\":{"
    "\"completion\":{\"completionList\":{\"itemDefaults\":[\"editRange\"]},"
    "\"completionItemKind\":{\"valueSet\":[1,25]},"
    "\"completionItem\":{\"snippetSupport\":true,\"insertReplaceSupport\":true,"
    "\"labelDetailsSupport\":true,\"documentationFormat\":[\"markdown\"]}},"
    "\"hover\":{\"contentFormat\":[\"markdown\",\"plaintext\"]},"
    "\"signatureHelp\":{\"signatureInformation\":"
    "{\"parameterInformation\":{\"labelOffsetSupport\":true}}},"
    "\"documentSymbol\":{\"hierarchicalDocumentSymbolSupport\":true,"
    "\"symbolKind\":{\"valueSet\":[1,26]}},"
    "\"codeAction\":{\"codeActionLiteralSupport\":{\"codeActionKind\":{\"valueSet\":[]}}},"
    "\"rename\":{\"prepareSupport\":true}}}";

json_t *editor_initialize(struct peer *peer, const char *capabilities)
{
    json_t *result = peer_call(peer, "initialize",
                               "{'processId':null,'rootUri':null,'capabilities':%s}", capabilities);
    peer_notify(peer, "initialized", "{}");
    return json_at(result, "capabilities");
}

struct peer *editor_start(const char *capabilities)
{
    scratch("");
    struct peer *peer = peer_spawn(ARGV("lsp"));
    editor_initialize(peer, capabilities);
    return peer;
}

void editor_quit(struct peer *peer)
{
    peer_call(peer, "shutdown", "null");
    peer_notify(peer, "exit", "null");
    int status = wait_for_exit(peer->pid);
    if (status != 0)
        die("the language server exited with %d", status);
    peer_close(peer);
}

const char *uri_of(const char *path)
{
    return text_of("file://%s", path);
}

const char *position_after(const char *text, const char *before)
{
    const char *end = find(text, before) + strlen(before);
    int line = 0, column = 0;
    for (; text < end; text++) {
        unsigned char byte = (unsigned char)*text;
        line += byte == '\n';
        column = byte == '\n' ? 0 : column + (byte < 0x80 || byte >= 0xC0) + (byte >= 0xF0);
    }
    return json_text("{'line':%d,'character':%d}", line, column);
}

void editor_open(struct peer *peer, const char *uri, const char *text)
{
    peer_notify(peer, "textDocument/didOpen",
                "{'textDocument':{'uri':'%s','languageId':'%s','version':1,'text':%s}}", uri,
                strrchr(uri, '.') + 1, json_quote(str_from(text)));
}

void editor_edit(struct peer *peer, const char *uri, int version, const char *start,
                 const char *end, const char *text)
{
    peer_notify(peer, "textDocument/didChange",
                "{'textDocument':{'uri':'%s','version':%d},"
                "'contentChanges':[{'range':{'start':%s,'end':%s},'text':%s}]}",
                uri, version, start, end, text);
}

const char *at_position(const char *uri, const char *position)
{
    return json_text("{'textDocument':{'uri':'%s'},'position':%s}", uri, position);
}

json_t *item_labelled(const json_t *list, const char *label)
{
    const json_t *items = json_object_get(list, "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (strcmp(text_at(json_array_get(items, i), "label"), label) == 0)
            return json_array_get(items, i);
    }
    return NULL;
}
