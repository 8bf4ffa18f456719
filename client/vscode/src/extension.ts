// Starts `tsuyu lsp`, which does all the work, and adds the commands and the status bar item.
import { delimiter } from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { buildCatalog } from "./catalog";
import { searchApi } from "./search";
import { createClient, findProgram } from "./server";
import { showStatus } from "./status";

let running: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const client = createClient(context);
  const restart = () => (client.isRunning() ? client.restart() : client.start());
  running = client;
  // Messages name commands to run, so the editor's terminals get the program too.
  context.environmentVariableCollection.append("PATH", delimiter + context.extensionPath);
  context.subscriptions.push(
    showStatus(client),
    vscode.commands.registerCommand("tsuyu.search", () => searchApi(client)),
    vscode.commands.registerCommand("tsuyu.buildCatalog", () =>
      buildCatalog(client, findProgram(context)),
    ),
    vscode.commands.registerCommand("tsuyu.restart", restart),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("tsuyu.path") && restart(),
    ),
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await running?.dispose();
}
