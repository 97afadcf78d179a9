import { type ChildProcess, fork } from "node:child_process";

/** Starts this program again, with a channel for messages. Our standard output is the editor's, so it gets none. */
export function forkSelf(args: readonly string[]): ChildProcess {
  return fork(process.argv[1] ?? "", args, { stdio: ["ignore", "ignore", "inherit", "ipc"] });
}
