// What code-server needs to start on Windows' Node under Wine. The extension host is left as it is.
const { createWriteStream } = require("node:fs");
const { registerHooks } = require("node:module");

// Its package is for Linux, so these native modules are missing or cannot be loaded.
const STAND_INS = {
  "@parcel/watcher": "export default { subscribe: async () => ({ unsubscribe() {} }) }",
  "@vscode/deviceid": "export function getDeviceId() {}",
  "@vscode/spdlog": `export function setFlushOn() {}
    const silent = new Proxy({}, { get: (_, key) => key !== "then" && (() => {}) });
    export const createAsyncRotatingLogger = () => silent;`,
  "@vscode/windows-registry": "export function GetStringRegKey() {}",
};

function resolve(name, context, next) {
  if (!Object.hasOwn(STAND_INS, name)) return next(name, context);
  return { url: `data:text/javascript,${encodeURIComponent(STAND_INS[name])}`, shortCircuit: true };
}

if (!process.env.VSCODE_ESM_ENTRYPOINT?.includes("extensionHost")) {
  registerHooks({ resolve });
  // Wine lets a program write to a Linux pipe only as to a file.
  for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 }))
    Object.defineProperty(process, name, { value: createWriteStream("", { fd }) });
}
