import { closeSync, openSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { ReadStream } from "node:tty";
import { Logins } from "../../../tools/ssh/logins";
import { askThrough } from "../../../tools/ssh/own-askpass";
import type { Ask } from "../../../tools/ssh/prompts";

/** Not the standard streams, which may be pipes. */
const [KEYBOARD, SCREEN] =
  process.platform === "win32" ? ["\\\\.\\CONIN$", "\\\\.\\CONOUT$"] : ["/dev/tty", "/dev/tty"];

export function terminalLogins(env: NodeJS.ProcessEnv): Logins {
  return new Logins(env, { ask: wayToAsk(env) });
}

/** Chosen as ssh itself chooses. */
function wayToAsk(env: NodeJS.ProcessEnv): Ask | undefined {
  const { SSH_ASKPASS: program, SSH_ASKPASS_REQUIRE: when } = env;
  const own = program && when !== "never" ? askThrough(program, env) : undefined;
  if (own && (when === "force" || when === "prefer")) return own;
  return hasTerminal() ? askOnTerminal : own;
}

function hasTerminal(): boolean {
  try {
    closeSync(openSync(KEYBOARD, "r+"));
    return true;
  } catch {
    return false;
  }
}

/** Ctrl-C and Ctrl-D decline. */
const askOnTerminal: Ask = ({ prompt }, signal) =>
  new Promise((resolve) => {
    const input = new ReadStream(openSync(KEYBOARD, "r+"));
    // With no output, it echoes nothing.
    const lines = createInterface({ input, terminal: true, historySize: 0, signal });
    // The server words some prompts, and must not get to steer the terminal.
    writeFileSync(SCREEN, prompt.replace(/[^\P{Cc}\n]/gu, " "));
    lines.once("line", (answer) => {
      resolve(answer);
      lines.close();
    });
    lines.once("close", () => {
      input.destroy();
      writeFileSync(SCREEN, "\n");
      resolve(undefined);
    });
  });
