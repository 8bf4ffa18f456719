// The tsuyu program, and the requests that it serves beyond LSP.
import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export const LANGUAGES = ["sobakasu", "uasm"];

/** What applies to a file or folder. A null catalog is the built-in, partial one. */
export interface Project {
  project: string | null;
  catalog: string | null;
  /** Where a catalog that the user builds will be found. */
  catalogHome: string | null;
  library: string | null;
  sdkVersion: string;
  unityVersion: string;
  problem?: string;
}

/** The configured program, else the one inside the extension, else the one on PATH. */
export function findProgram(context: vscode.ExtensionContext): string {
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "tsuyu.exe" : "tsuyu");
  const configured = vscode.workspace.getConfiguration("tsuyu").get<string>("path");
  return configured || (existsSync(bundled) ? bundled : "tsuyu");
}

export function createClient(context: vscode.ExtensionContext): LanguageClient {
  // Asked for at each start, so that a restart follows the setting.
  const server = {
    get command() {
      return findProgram(context);
    },
    args: ["lsp"],
  };
  return new LanguageClient("tsuyu", "tsuyu", server, {
    documentSelector: LANGUAGES.flatMap((language) => [
      { language, scheme: "file" },
      { language, scheme: "untitled" },
    ]),
    initializationOptions: { triggerSuggest: true, projectChanged: true },
  });
}

/** The project of the file in front of the user, else of the first folder that is open. */
export async function currentProject(client: LanguageClient): Promise<Project | undefined> {
  const file = vscode.window.activeTextEditor?.document.uri;
  const uri = file?.scheme === "file" ? file : vscode.workspace.workspaceFolders?.[0]?.uri;
  return uri && client.sendRequest<Project>("tsuyu/project", { uri: uri.toString() });
}
