// Real VS Code for a test: code-server on the loopback address, shown in Chromium.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { type Browser, chromium, type Page } from "playwright-core";
import { setting, type World } from "./world";

export const OUTPUT = resolve("build/editors");
export const CODE_SERVER = join(setting("TSUYU_TOOLS"), "code-server");

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.fontFamily": "DejaVu Sans Mono",
  "editor.scrollBeyondLastLine": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
  "terminal.integrated.gpuAcceleration": "off",
  "update.mode": "none",
  "window.commandCenter": false,
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** The system on which the editor's server, its extensions and so tsuyu run. */
export interface Host {
  node: [program: string, ...args: string[]];
  /** How that system spells one of our paths. */
  spell(path: string): string;
}

export let page: Page;
let project: string;

export class VsCode {
  private readonly data: string;
  private server: ChildProcess | undefined;
  private browser: Browser | undefined;

  /** It has the extension, and the world's project is open, for all the tests of the calling file. */
  constructor(
    private readonly world: World,
    private readonly host: Host,
    vsix: string,
  ) {
    this.data = join(world.home, "data");
    before(() => this.open(vsix));
    after(() => this.close());
  }

  configure(settings: object): void {
    writeFileSync(join(this.data, "Machine/settings.json"), JSON.stringify(settings));
  }

  installExtension(vsix: string): void {
    const [program, args, options] = this.command("--install-extension", this.host.spell(vsix));
    execFileSync(program, args, options);
  }

  private command(...args: string[]) {
    const [program, ...nodeArgs] = this.host.node;
    const entry = join(CODE_SERVER, "share/code-server/out/node/entry.js");
    const env = { ...this.world.env, EXTENSIONS_GALLERY: "{}", HISTFILE: "" };
    const data = ["--user-data-dir", this.host.spell(this.data)];
    return [program, [...nodeArgs, entry, ...data, ...args] as string[], { env }] as const;
  }

  /** Starts the server on a free port, and returns its address. */
  private async serve(): Promise<string> {
    const [program, args, options] = this.command(
      ...["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-workspace-trust"],
      ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
    );
    const child = spawn(program, args, {
      ...options,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.server = child;
    for await (const line of createInterface(child.stdout)) {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (address) return address;
    }
    throw new Error("code-server did not start");
  }

  private async open(vsix: string): Promise<void> {
    mkdirSync(join(this.data, "User"), { recursive: true });
    mkdirSync(join(this.data, "Machine"));
    writeFileSync(join(this.data, "User/settings.json"), JSON.stringify(SETTINGS));
    this.configure({});
    this.installExtension(vsix);

    const address = await this.serve();
    this.browser = await chromium.launch({
      executablePath: "/usr/bin/chromium",
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    });
    page = await this.browser.newPage({ viewport: { width: 1080, height: 650 } });
    page.setDefaultTimeout(60_000);
    project = this.host.spell(this.world.project);
    await page.goto(`${address}/?folder=${encodeURIComponent(project.replace(/^\/?/, "/"))}`);
    await see(".explorer-item", "Assets");
    await runCommand("View: Toggle Primary Side Bar Visibility");
  }

  private async close(): Promise<void> {
    if (this.browser) await screenshot("last");
    await this.browser?.close();
    if (this.server?.pid) {
      process.kill(-this.server.pid, "SIGKILL"); // its group holds the extension host too
      await once(this.server, "exit");
    }
    this.world.remove();
  }
}

export const see = (selector: string, text: string | RegExp) =>
  page.locator(selector, { hasText: text }).first().waitFor();

/** Keywords get their colour from the grammar alone; mtk1 is the colour of plain text. */
export const seeHighlighted = (keyword: string) => see(".view-line span span:not(.mtk1)", keyword);

export const screenshot = (name: string) => page.screenshot({ path: join(OUTPUT, `${name}.png`) });

/** Types into the quick input, and accepts the row that shows `row`. */
export async function pick(text: string, row: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(text);
  await see(".quick-input-list .monaco-list-row.focused", row);
  await page.keyboard.press("Enter");
}

export const runCommand = (title: string) => pick(`>${title}`, title);

export async function openAtEndOfLine(file: string, line: number): Promise<void> {
  await pick(`${project}/Assets/${file}:${line}`, basename(file));
  await see(".statusbar-item", `Ln ${line},`);
  await page.keyboard.press("End");
}

export async function insertFromSearch(query: string, row: string): Promise<void> {
  await runCommand("tsuyu: Search Udon API");
  await page.getByPlaceholder("A type, a member").fill(query);
  await see(".quick-input-list .monaco-list-row.focused", row);
  await screenshot("search");
  await page.keyboard.press("Enter");
}

export const seeErrors = (count: number) =>
  page
    .locator(`#status\\.problems[aria-label${count ? `*="Errors: ${count}"` : '^="No Problems"'}]`)
    .waitFor();
