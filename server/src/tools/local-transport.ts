import { spawn } from "node:child_process";
import type { Exit, Transport } from "./call";
import { findProgram } from "./find-program";
import { ToolError } from "./tool-error";

/** Runs commands on this machine. */
export function localTransport(env: NodeJS.ProcessEnv): Transport {
  return async ({ program, args }, signal) => {
    const file = findProgram(program, env);
    if (file === undefined) {
      throw new ToolError("missing-tool", `${program} was not found. Install HTCondor's tools, or add them to PATH.`);
    }
    if (args.some((arg) => arg.includes("\0"))) {
      throw new ToolError("failed", `An argument for ${program} holds a NUL character. Take it out.`);
    }
    return capture(file, args, env, signal);
  };
}

function capture(file: string, args: readonly string[], env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<Exit> {
  return new Promise((resolve, reject) => {
    // With no standard input, a tool can neither prompt nor eat the language server's messages.
    const child = spawn(file, args, { env, signal, killSignal: "SIGKILL", stdio: ["ignore", "pipe", "pipe"] });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));

    // A wrapper script's children can outlive it and hold the pipes open, so do not wait for those to close.
    const giveUp = (cause: string) => {
      child.stdout.destroy();
      child.stderr.destroy();
      reject(new ToolError("failed", `Cannot run ${file}: ${cause}`));
    };
    const onAbort = () => giveUp("it was stopped");
    signal.addEventListener("abort", onAbort);
    child.on("error", (error) => giveUp(error.message));
    child.on("close", (code, endedBy) => {
      signal.removeEventListener("abort", onAbort);
      resolve({
        status: code ?? endedBy ?? "a signal",
        stdout: Buffer.concat(stdout),
        stderr: Buffer.concat(stderr).toString(),
      });
    });
  });
}
