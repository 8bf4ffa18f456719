// Starts `tsuyu lsp`, which does all the work, and adds the commands and the status bar item.
import { delimiter } from "node:path";
import * as vscode from "vscode";
import { buildCatalog } from "./catalog";
import { offerMcpServers } from "./mcp";
import { findProgram } from "./program";
import { searchApi } from "./search";
import { hasOtherCSharpServer, isInProject, isServed } from "./served";
import { Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

/** C# of any kind activates the extension, but only a VRChat project needs the server. */
function startWhenNeeded(server: Server): vscode.Disposable {
  const { workspace } = vscode;
  function look(): void {
    if (server.wasStarted) return;
    const hasProject = workspace.workspaceFolders?.some(({ uri }) => isInProject(uri));
    if (hasProject || workspace.textDocuments.some(isServed)) void server.start();
  }
  look();
  return vscode.Disposable.from(
    workspace.onDidOpenTextDocument(look),
    workspace.onDidChangeWorkspaceFolders(look),
  );
}

function followSettings(server: Server): vscode.Disposable {
  const read = () =>
    `${hasOtherCSharpServer()} ${vscode.workspace.getConfiguration("tsuyu").get("path")}`;
  let settings = read();
  function look(): void {
    const former = settings;
    settings = read();
    if (settings !== former && server.wasStarted) void server.restart();
  }
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration(look),
    vscode.extensions.onDidChange(look),
  );
}

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context);
  running = server;
  // Messages name commands to run, so the editor's terminals get the program too.
  context.environmentVariableCollection.append("PATH", delimiter + context.extensionPath);
  context.subscriptions.push(
    server.output,
    showStatus(server),
    startWhenNeeded(server),
    followSettings(server),
    vscode.commands.registerCommand("tsuyu.search", () => searchApi(server)),
    vscode.commands.registerCommand("tsuyu.buildCatalog", () =>
      buildCatalog(server, findProgram(context)),
    ),
    vscode.commands.registerCommand("tsuyu.restart", () => server.restart()),
  );
  offerMcpServers(context);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
