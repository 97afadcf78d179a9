import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { findProgram } from "../setup/system.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const BUNDLE = fileURLToPath(new URL("../../dist/poolkeeper.js", import.meta.url));

/** Runs the command on a terminal, for a test that must see a prompt before it types. No argument may need quoting. */
export function onTerminal(baseEnv, pools, ...args) {
  const settings = temporaryFolder({ "poolkeeper/poolkeeper.jsonc": JSON.stringify({ version: 1, pools }) });
  const env = { ...baseEnv, XDG_CONFIG_HOME: settings, SHELL: "/bin/sh", NODE: process.execPath, BUNDLE };
  const script = spawn(findProgram("script"), ["-qec", `exec "$NODE" "$BUNDLE" ${args.join(" ")}`, "/dev/null"], {
    env,
  });
  const ended = once(script, "close");
  onTestFinished(() => void script.kill());
  let screen = "";
  script.stdout.on("data", (chunk) => (screen += chunk));
  return {
    screen: () => screen,
    /** Gives the exit status that follows. */
    async type(keys) {
      script.stdin.write(keys);
      return (await ended)[0];
    },
  };
}
