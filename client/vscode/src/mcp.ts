// Offers `tsuyu mcp` to the editor's coding assistant, for each project that is open.
import * as vscode from "vscode";
import { findProgram } from "./program";
import { isInProject } from "./served";

/** The part of the API that came with VS Code 1.101. Earlier editors and some forks lack it. */
interface McpApi {
  McpStdioServerDefinition?: new (label: string, command: string, args: string[]) => object;
  lm?: { registerMcpServerDefinitionProvider?(id: string, provider: object): vscode.Disposable };
}

export function offerMcpServers(context: vscode.ExtensionContext): void {
  const { McpStdioServerDefinition: Definition, lm } = vscode as McpApi;
  if (!Definition || !lm?.registerMcpServerDefinitionProvider) return;

  const provideMcpServerDefinitions = () => {
    const projects = vscode.workspace.workspaceFolders?.filter(({ uri }) => isInProject(uri)) ?? [];
    return projects.map(({ name, uri }) => {
      const label = projects.length === 1 ? "tsuyu" : `tsuyu (${name})`;
      const definition = new Definition(label, findProgram(context), ["mcp"]);
      return Object.assign(definition, {
        cwd: uri,
        version: context.extension.packageJSON.version,
      });
    });
  };

  const onDidChangeMcpServerDefinitions = vscode.workspace.onDidChangeWorkspaceFolders;
  const provider = { provideMcpServerDefinitions, onDidChangeMcpServerDefinitions };
  context.subscriptions.push(lm.registerMcpServerDefinitionProvider("tsuyu", provider));
}
