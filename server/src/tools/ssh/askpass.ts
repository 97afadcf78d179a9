import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { toShell } from "../shell";
import { makePrivateFolder, removePrivateFolder } from "./private-folder";

/** What ssh runs in place of reading a terminal. With the hint "none", it expects no answer. */
const RELAY = `
if (process.env.SSH_ASKPASS_PROMPT === "none") process.exit();
const socket = require("node:net").connect(process.env.POOLKEEPER_ASKPASS);
process.exitCode = 1;
socket.on("error", () => {}).once("data", () => (process.exitCode = 0)).pipe(process.stdout);
socket.write(encodeURIComponent(process.argv[2] ?? "") + "\\n");
`;

interface Askpass {
  /** Makes ssh send its prompts here. */
  readonly env: NodeJS.ProcessEnv;
  readonly close: () => void;
}

/**
 * Answers ssh's prompts until it is closed. An answer travels through a private socket and a pipe, and nowhere else.
 * Where `answer` gives none, ssh is left waiting, to be ended: told of a refusal, it would try an empty password.
 */
export async function serveAskpass(
  env: NodeJS.ProcessEnv,
  answer: (prompt: string) => Promise<string | undefined>,
): Promise<Askpass> {
  const folder = makePrivateFolder(env);
  const address = path.join(...(isWindows() ? ["\\\\.\\pipe", path.basename(folder)] : [folder, "prompts"]));
  const sockets: Socket[] = [];
  const server = createServer((socket) => {
    sockets.push(socket);
    const lines = createInterface({ input: socket }).on("error", () => socket.destroy());
    lines.once("line", (line) => {
      void answer(decodeURIComponent(line)).then((text) => text !== undefined && socket.end(`${text}\n`));
    });
  });
  await once(server.listen(address), "listening");
  return {
    env: {
      SSH_ASKPASS: writeRelay(folder),
      SSH_ASKPASS_REQUIRE: "force",
      // Before 8.4, OpenSSH knows no "force", and wants a display.
      DISPLAY: env.DISPLAY ?? "none",
      POOLKEEPER_ASKPASS: address,
      // In the editor, this program's Node is VS Code itself.
      ELECTRON_RUN_AS_NODE: "1",
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      removePrivateFolder(folder);
    },
  };
}

function writeRelay(folder: string): string {
  const script = path.join(folder, "relay.cjs");
  const launcher = path.join(folder, isWindows() ? "askpass.cmd" : "askpass");
  const text = isWindows()
    ? `@"${process.execPath}" "${script}" %*\r\n`
    : `#!/bin/sh\nexec ${toShell({ program: process.execPath, args: [script] })} "$@"\n`;
  writeFileSync(script, RELAY);
  writeFileSync(launcher, text, { mode: 0o700 });
  return launcher;
}

const isWindows = () => process.platform === "win32";
