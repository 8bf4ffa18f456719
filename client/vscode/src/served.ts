// Which documents and folders are tsuyu's business, and how much of C# is.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as vscode from "vscode";

export const OWN_LANGUAGES = ["sobakasu", "uasm"];

/** Any of these makes a folder a project. package.json has the same in its activation events. */
const PROJECT_MARKS = [
  "tsuyu.json",
  "Packages/com.vrchat.worlds",
  "Packages/vpm-manifest.json",
  "Packages/com.skytomo221.sobakasu",
];

const CSHARP_EXTENSIONS = [
  "ms-dotnettools.csharp",
  "anysphere.csharp",
  "jetbrains.resharper-code",
  "muhammad-sammy.csharp",
  "nromanov.dotrush",
];

export function isInProject(uri: vscode.Uri): boolean {
  if (uri.scheme !== "file") return false;
  for (let folder = uri.fsPath; ; folder = dirname(folder)) {
    if (PROJECT_MARKS.some((mark) => existsSync(join(folder, mark)))) return true;
    if (folder === dirname(folder)) return false;
  }
}

export function isServed(document: vscode.TextDocument): boolean {
  const language = document.languageId;
  return OWN_LANGUAGES.includes(language) || (language === "csharp" && isInProject(document.uri));
}

/** Whether completion and navigation in C# are left to another extension. */
export function hasOtherCSharpServer(): boolean {
  const choice = vscode.workspace.getConfiguration("tsuyu").get<string>("csharp.completion");
  if (choice === "always" || choice === "never") return choice === "never";
  return CSHARP_EXTENSIONS.some((id) => vscode.extensions.getExtension(id) !== undefined);
}
