// The least that a JSON-RPC server on Node can do: it answers every request with one constant.
import { createServer } from "node:net";
import { createMessageConnection } from "vscode-jsonrpc/node";

const answer = { selected: { signature: "UnityEngineMathf.__Abs__SystemSingle__SystemSingle" } };

createServer((socket) => {
  const connection = createMessageConnection(socket, socket);
  connection.onRequest("udon/resolve", () => answer);
  connection.listen();
}).listen(process.argv[2], () => console.log("Content-Length: 0\r\n\r"));
