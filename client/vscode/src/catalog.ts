// "Build Udon API Catalog": `tsuyu catalog generate`, with a dialog before and after.
import { execFile } from "node:child_process";
import { join } from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { currentProject } from "./server";

interface Outcome {
  succeeded: boolean;
  report: string;
}

function generate(program: string, project: string, output: string): Promise<Outcome> {
  const argv = ["catalog", "generate", "--project", project, "--output", output];
  return new Promise((resolve) => {
    execFile(program, argv, { windowsHide: true }, (error, _, stderr) => {
      const report = stderr.replaceAll(/^tsuyu: /gm, "").trim();
      resolve({ succeeded: error === null, report: report || (error?.message ?? "") });
    });
  });
}

export async function buildCatalog(client: LanguageClient, program: string): Promise<void> {
  const current = await currentProject(client);
  const project = current?.project;
  if (!project) {
    void vscode.window.showErrorMessage("Open a Unity project, or a file in one, first.");
    return;
  }
  const output = await vscode.window.showSaveDialog({
    title: "Build Udon API Catalog",
    saveLabel: "Build",
    defaultUri: vscode.Uri.file(current.catalogHome ?? join(project, "udon-api-catalog.json")),
    filters: { JSON: ["json"] },
  });
  if (output === undefined) return;

  const { succeeded, report } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: "Building the Udon API catalog" },
    () => generate(program, project, output.fsPath),
  );
  client.outputChannel.appendLine(report);
  // A notification is one line, in which [text](target) would become a link.
  const message = report.replaceAll(/\s*\n\s*/g, "; ").replaceAll("](", "] (");
  if (!succeeded) void vscode.window.showErrorMessage(message);
  else if (await vscode.window.showInformationMessage(message, "Open"))
    await vscode.window.showTextDocument(output);
}
