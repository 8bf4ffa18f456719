// The status bar item: which SDK's API the current file is checked against.
import * as vscode from "vscode";
import { isServed } from "./served";
import type { Project, Server } from "./server";

function describe(item: vscode.StatusBarItem, project: Project): void {
  const isWell = project.catalog !== null && project.problem === undefined;
  const name = project.catalog === null ? "No Udon catalog" : `VRChat SDK ${project.sdkVersion}`;
  item.text = isWell ? name : `$(warning) ${name}`;
  item.command = isWell ? "tsuyu.search" : "tsuyu.buildCatalog";
  item.tooltip = [
    project.problem,
    project.catalog && `Unity ${project.unityVersion}\nCatalog: ${project.catalog}`,
    project.library && `Library: ${project.library}`,
    isWell ? "Click to search the Udon API" : "Click to build a catalog",
  ]
    .filter(Boolean)
    .join("\n");
}

export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("tsuyu.sdk", vscode.StatusBarAlignment.Right);
  item.name = "Udon API catalog";
  let latest = 0;

  async function update(): Promise<void> {
    const turn = ++latest;
    const document = vscode.window.activeTextEditor?.document;
    const isShown = server.isRunning && document !== undefined && isServed(document);
    // The client reports a server that has failed, so here it is enough to show nothing.
    const project = isShown ? await server.currentProject().catch(() => undefined) : undefined;
    if (turn !== latest) return;
    if (project === undefined) return item.hide();
    describe(item, project);
    item.show();
  }

  return vscode.Disposable.from(
    item,
    vscode.window.onDidChangeActiveTextEditor(update),
    server.onDidChange(update),
  );
}
