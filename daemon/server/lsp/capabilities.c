/* capabilities.c: what the editor says that it can do, and what we offer in return. */
#include "server/lsp/handlers.h"

#define DOCUMENT "capabilities.textDocument."
#define COMPLETION_ITEM DOCUMENT "completion.completionItem."
#define SIGNATURE DOCUMENT "signatureHelp.signatureInformation."

/* A capability is there if its value is true or a list; with `member`, a list that holds that. */
static const struct {
    const char *path, *member;
} capabilities[CAPABILITY_COUNT] = {
    [CAN_SNIPPET] = { COMPLETION_ITEM "snippetSupport" },
    [CAN_INSERT_OR_REPLACE] = { COMPLETION_ITEM "insertReplaceSupport" },
    [CAN_LABEL_DETAILS] = { COMPLETION_ITEM "labelDetailsSupport" },
    [CAN_DEFAULT_EDIT_RANGE] = { DOCUMENT "completion.completionList.itemDefaults", "editRange" },
    [CAN_ALL_COMPLETION_KINDS] = { DOCUMENT "completion.completionItemKind.valueSet" },
    [CAN_COMPLETION_MARKDOWN] = { COMPLETION_ITEM "documentationFormat", "markdown" },
    [CAN_HOVER_MARKDOWN] = { DOCUMENT "hover.contentFormat", "markdown" },
    [CAN_SIGNATURE_MARKDOWN] = { SIGNATURE "documentationFormat", "markdown" },
    [CAN_PARAMETER_OFFSETS] = { SIGNATURE "parameterInformation.labelOffsetSupport" },
    [CAN_NEST_SYMBOLS] = { DOCUMENT "documentSymbol.hierarchicalDocumentSymbolSupport" },
    [CAN_ALL_DOCUMENT_SYMBOL_KINDS] = { DOCUMENT "documentSymbol.symbolKind.valueSet" },
    [CAN_ALL_WORKSPACE_SYMBOL_KINDS] = { "capabilities.workspace.symbol.symbolKind.valueSet" },
    [CAN_PREPARE_RENAME] = { DOCUMENT "rename.prepareSupport" },
    [CAN_QUICK_FIX] = { DOCUMENT "codeAction.codeActionLiteralSupport.codeActionKind.valueSet" },
    [CAN_DIM] = { DOCUMENT "publishDiagnostics.tagSupport.valueSet" },
    [CAN_PROGRESS] = { "capabilities.window.workDoneProgress" },
    [CAN_REFRESH_TOKENS] = { "capabilities.workspace.semanticTokens.refreshSupport" },
    [CAN_REFRESH_HINTS] = { "capabilities.workspace.inlayHint.refreshSupport" },
    [CAN_TRIGGER_SUGGEST] = { "initializationOptions.triggerSuggest" },
    [CAN_TRIGGER_HELP] = { "initializationOptions.triggerParameterHints" },
    [HAS_CSHARP_SERVER] = { "initializationOptions.otherCSharpServer" },
    [CAN_PROJECT_CHANGED] = { "initializationOptions.projectChanged" },
};

static const json_t *value_at(const json_t *value, const char *dotted_path)
{
    struct str key, rest = str_from(dotted_path);
    for (bool has_more = true; has_more;) {
        has_more = str_cut(rest, STR("."), &key, &rest);
        value = json_object_getn(value, key.ptr, key.len);
    }
    return value;
}

static bool lists(const json_t *array, const char *member)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (str_is(json_str(json_array_get(array, i)), member))
            return true;
    }
    return false;
}

/* The editor lists its encodings by preference. */
static enum column_unit choose_unit(const json_t *offered)
{
    for (size_t i = 0; i < json_array_size(offered); i++) {
        int unit =
            str_index(json_str(json_array_get(offered, i)), column_unit_names, COLUMN_UNIT_COUNT);
        if (unit >= 0)
            return (enum column_unit)unit;
    }
    return COLUMN_UTF16;
}

void capabilities_read(struct editor *editor, const json_t *params)
{
    for (size_t i = 0; i < CAPABILITY_COUNT; i++) {
        const json_t *value = value_at(params, capabilities[i].path);
        const char *member = capabilities[i].member;
        editor->can[i] =
            member ? lists(value, member) : json_is_true(value) || json_is_array(value);
    }
    editor->unit = choose_unit(value_at(params, "capabilities.general.positionEncodings"));
}

/* The last character of each trigger, once. */
static void write_trigger_characters(struct json_writer *w)
{
    bool is_written[UINT8_MAX + 1] = { 0 };
    jw_array(w, "triggerCharacters");
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        for (size_t t = 0; t < TRIGGER_LIMIT && languages[i]->triggers[t]; t++) {
            const char *last = strchr(languages[i]->triggers[t], '\0') - 1;
            if (!is_written[(uint8_t)*last])
                jw_cstr(w, NULL, last);
            is_written[(uint8_t)*last] = true;
        }
    }
    jw_end_array(w);
}

void capabilities_write(const struct editor *editor, struct json_writer *w)
{
    static const char *const plain_providers[] = {
        "hoverProvider",          "definitionProvider",         "referencesProvider",
        "documentSymbolProvider", "workspaceSymbolProvider",    "inlayHintProvider",
        "foldingRangeProvider",   "documentHighlightProvider",  "typeDefinitionProvider",
        "callHierarchyProvider",  "documentFormattingProvider", "documentRangeFormattingProvider",
    };

    jw_object(w, "capabilities");
    jw_cstr(w, "positionEncoding", column_unit_names[editor->unit]);
    jw_raw(w, "textDocumentSync", STR("{\"openClose\":true,\"change\":2,\"save\":true}"));
    for (size_t i = 0; i < COUNT_OF(plain_providers); i++)
        jw_bool(w, plain_providers[i], true);

    jw_object(w, "completionProvider");
    write_trigger_characters(w);
    jw_bool(w, "resolveProvider", true);
    jw_end_object(w);

    jw_object(w, "semanticTokensProvider");
    write_token_legend(w, "legend");
    jw_bool(w, "full", true);
    jw_bool(w, "range", true);
    jw_end_object(w);

    if (editor->can[CAN_QUICK_FIX])
        jw_raw(w, "codeActionProvider",
               STR("{\"codeActionKinds\":[\"quickfix\",\"" FIX_ALL_KIND "\"]}"));
    jw_raw(w, "signatureHelpProvider", STR("{\"triggerCharacters\":[\"(\",\",\"]}"));
    jw_raw(w, "renameProvider",
           editor->can[CAN_PREPARE_RENAME] ? STR("{\"prepareProvider\":true}") : STR("true"));
    jw_raw(w, "workspace",
           STR("{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}"));
    jw_end_object(w);
}
