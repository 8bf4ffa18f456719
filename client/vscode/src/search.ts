// "Search Udon API": a picker on udon/search.
import * as vscode from "vscode";
import type { Server } from "./server";
import { type Hit, handlerFor, replacedBy, snippetFor, type UdonEvent } from "./snippets";

const PAGE_SIZE = 100;
const STATUS_MS = 4000;

interface Row extends vscode.QuickPickItem {
  hit?: Hit;
}

function rowOf(hit: Hit): Row {
  return {
    hit,
    label: hit.declaration,
    detail: hit.exposed ? (hit.signature ?? hit.type) : "$(circle-slash) Not exposed to Udon",
    alwaysShow: true, // the server has done the matching
  };
}

/** Inserts the code that uses the hit; or copies its name, where there is no such code. */
async function use(hit: Hit, event: UdonEvent | undefined): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor !== undefined) {
    const { line, character } = editor.selection.start;
    const before = editor.document.lineAt(line).text.slice(0, character);
    const language = editor.document.languageId;
    const snippet = event ? handlerFor(event, language) : snippetFor(hit, language, before);
    const start = new vscode.Position(line, character - replacedBy(language, before).length);
    const range = new vscode.Range(start, editor.selection.end);
    if (snippet !== undefined)
      return void editor.insertSnippet(new vscode.SnippetString(snippet), range);
  }
  const text = hit.signature ?? hit.declaration;
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(`Copied ${text}`, STATUS_MS);
}

export async function searchApi(server: Server): Promise<void> {
  const current = await server.currentProject();
  const scope = { catalog: current?.catalog, project: current?.project };
  const picker = vscode.window.createQuickPick<Row>();
  picker.title = current?.catalog
    ? `Udon API of SDK ${current.sdkVersion}`
    : "Udon API (only the small built-in catalog)";
  picker.placeholder = "A type, a member or both, such as: transform position";
  // Keeps the server's order. VS Code reads this property, but does not declare it.
  Object.assign(picker, { sortByLabel: false });

  async function search(query: string): Promise<Row[]> {
    if (query.trim() === "") return [];
    const params = { ...scope, query, limit: PAGE_SIZE };
    return (await server.request<{ hits: Hit[] }>("udon/search", params)).hits.map(rowOf);
  }

  async function eventOf(hit: Hit): Promise<UdonEvent | undefined> {
    if (hit.entryPoint === undefined) return undefined;
    const { events } = await server.request<{ events: UdonEvent[] }>("udon/events", scope);
    return events.find(({ entryPoint }) => entryPoint === hit.entryPoint);
  }

  picker.onDidChangeValue(async (query) => {
    const rows = await search(query).catch((error: Error) => [
      { label: `$(error) ${error.message}`, alwaysShow: true },
    ]);
    if (query === picker.value) picker.items = rows;
  });
  picker.onDidAccept(async () => {
    const hit = picker.selectedItems[0]?.hit;
    if (hit === undefined) return;
    picker.hide();
    await use(hit, await eventOf(hit));
  });
  picker.onDidHide(() => picker.dispose());
  picker.show();
}
