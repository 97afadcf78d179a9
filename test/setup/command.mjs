import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

/** Runs a program to its end. `status` is null if a signal ended it. Other options are those of `spawn`. */
export async function capture(program, args, { input = "", ...options } = {}) {
  const child = spawn(program, args, options);
  // A program may end without reading its input; its status tells how it went.
  child.stdin.on("error", () => {}).end(input);
  const [[status], stdout, stderr] = await Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { status, stdout, stderr };
}

/** The standard output of a program that must succeed. */
export async function output(program, args, options) {
  const { status, stdout, stderr } = await capture(program, args, options);
  if (status === 0) return stdout;
  const ending = status === null ? "was killed" : `exited with status ${status}`;
  throw new Error(`${[program, ...args].join(" ")} ${ending}:\n${lastLines(stdout + stderr)}`);
}

/** Runs a program with its output shown, and says whether it succeeded. */
export async function show(program, args, options) {
  // On Windows, npm and the programs that it installs are batch files.
  const child = spawn(program, args, { stdio: "inherit", shell: process.platform === "win32", ...options });
  const [status] = await once(child, "exit");
  return status === 0;
}

export function lastLines(log, count = 20) {
  return log.trimEnd().split("\n").slice(-count).join("\n");
}
