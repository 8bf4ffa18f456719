// The language server, and the requests that it serves beyond LSP.
import * as vscode from "vscode";
import {
  type DynamicFeature,
  LanguageClient,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";
import { showError } from "./messages";
import { findProgram } from "./program";
import { hasOtherCSharpServer, OWN_LANGUAGES } from "./served";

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

const OWN_DOCUMENTS = OWN_LANGUAGES.flatMap((language) => [
  { language, scheme: "file" },
  { language, scheme: "untitled" },
]);

/** What tsuyu adds to a C# extension. All else would be there twice. */
const BESIDE_A_CSHARP_SERVER = /^textDocument\/(did\w+|diagnostic|hover|codeAction)$/;

function servesCSharp(method: string): boolean {
  if (hasOtherCSharpServer()) return BESIDE_A_CSHARP_SERVER.test(method);
  return !/formatting$/i.test(method);
}

/** Offers the editor each feature only for the languages that it is meant for. */
class Client extends LanguageClient {
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if ("registrationType" in feature && !servesCSharp(feature.registrationType.method)) {
      const initialize = feature.initialize.bind(feature);
      feature.initialize = (capabilities) => initialize(capabilities, OWN_DOCUMENTS);
    }
    super.registerFeature(feature);
  }
}

/** A client that has failed to start cannot start again, so each start makes a new one. */
export class Server {
  readonly output = vscode.window.createOutputChannel("tsuyu", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private client: Client | undefined;
  private starting: Promise<void> | undefined;

  /** It has started or stopped, or a project's catalog or settings have changed. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly context: vscode.ExtensionContext) {}

  get isRunning(): boolean {
    return this.client?.state === State.Running;
  }

  get wasStarted(): boolean {
    return this.starting !== undefined;
  }

  /** Only the first call starts it, whether or not that succeeds. */
  start(): Promise<void> {
    return this.starting ?? this.restart();
  }

  restart(): Promise<void> {
    this.starting = (this.starting ?? Promise.resolve())
      .then(() => this.launch())
      .catch((error: Error) => showError(`tsuyu cannot start. ${error.message}`));
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose().catch(() => {}); // it is killed if it hangs
  }

  async request<Result>(method: string, params: object): Promise<Result> {
    await this.start();
    if (!this.client?.isRunning()) throw new Error("tsuyu is not running.");
    return this.client.sendRequest<Result>(method, params);
  }

  /** The project of the file in front of the user, else of the first folder that is open. */
  async currentProject(): Promise<Project | undefined> {
    const file = vscode.window.activeTextEditor?.document.uri;
    const uri = file?.scheme === "file" ? file : vscode.workspace.workspaceFolders?.[0]?.uri;
    return uri && this.request<Project>("tsuyu/project", { uri: uri.toString() });
  }

  private async launch(): Promise<void> {
    await this.stop();
    const program = { command: findProgram(this.context), args: ["lsp"] };
    this.client = new Client("tsuyu", "tsuyu", program, {
      documentSelector: [...OWN_DOCUMENTS, { language: "csharp", scheme: "file" }],
      outputChannel: this.output,
      initializationOptions: {
        triggerSuggest: true,
        triggerParameterHints: true,
        projectChanged: true,
        otherCSharpServer: hasOtherCSharpServer(),
      },
    });
    this.client.onDidChangeState(() => this.changed.fire());
    this.client.onNotification("tsuyu/projectChanged", () => this.changed.fire());
    await this.client.start();
  }
}
