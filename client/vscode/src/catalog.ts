// "Build Udon API Catalog": `tsuyu catalog generate`, with a dialog before and after.
import { execFile } from "node:child_process";
import { join } from "node:path";
import * as vscode from "vscode";
import { asNotification, showError } from "./messages";
import type { Server } from "./server";

const CATALOG_LIMIT_BYTES = 256 << 20;

interface Outcome {
  succeeded: boolean;
  report: string;
}

function generate(program: string, args: string[]): Thenable<Outcome> {
  const options = { windowsHide: true, maxBuffer: CATALOG_LIMIT_BYTES };
  const run = () =>
    new Promise<Outcome>((resolve) => {
      execFile(program, ["catalog", "generate", ...args], options, (error, _, stderr) => {
        const report = stderr.replaceAll(/^tsuyu: /gm, "").trim();
        resolve({ succeeded: error === null, report: report || (error?.message ?? "") });
      });
    });
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress({ location, title: "Building the Udon API catalog" }, run);
}

export async function buildCatalog(server: Server, program: string): Promise<void> {
  const current = await server.currentProject();
  const project = current?.project;
  if (!project) return showError("Open a Unity project, or a file in one, first.");

  // A trial takes under a second, and spares the user a dialog that leads nowhere.
  const trial = await generate(program, ["--project", project]);
  if (!trial.succeeded) return showError(trial.report);
  const output = await vscode.window.showSaveDialog({
    title: "Build Udon API Catalog",
    saveLabel: "Build",
    defaultUri: vscode.Uri.file(current.catalogHome ?? join(project, "udon-api-catalog.json")),
    filters: { JSON: ["json"] },
  });
  if (output === undefined) return;

  const { succeeded, report } = await generate(program, [
    "--project",
    project,
    "-o",
    output.fsPath,
  ]);
  server.output.appendLine(report);
  if (!succeeded) return showError(report);
  const isFound =
    current.catalogHome && vscode.Uri.file(current.catalogHome).fsPath === output.fsPath;
  const advice = isFound ? "" : 'To use this catalog, name it as "catalog" in tsuyu.json. ';
  if (await vscode.window.showInformationMessage(advice + asNotification(report), "Open"))
    await vscode.window.showTextDocument(output);
}
