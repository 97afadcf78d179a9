import { spawn } from "node:child_process";
import { decodeUtf8 } from "../text/bytes";
import type { CommandLine, Exit, Transport } from "./call";
import { isFolder } from "./disk";
import { findProgram } from "./find-program";
import { packageOf } from "./maker";
import { ToolError } from "./tool-error";

/** Runs commands on this machine. */
export function localTransport(env: NodeJS.ProcessEnv): Transport {
  const notFound = (program: string) => {
    const tools = packageOf(program);
    return `${program} was not found. ${tools ? `Install ${tools}, or add them to PATH.` : "Install it on this machine."}`;
  };
  return {
    async run(command, signal) {
      const { program, folder } = command;
      const file = findProgram(program, env);
      if (file === undefined) throw new ToolError("missing-tool", notFound(program));
      // Node would report this as if the program were missing.
      if (folder !== undefined && !isFolder(folder)) {
        throw new ToolError("failed", `${program} was not run: there is no folder ${folder}. Check its path.`);
      }
      return capture(file, command, env, signal);
    },
    missing(programs) {
      const absent = programs.filter((program) => findProgram(program, env) === undefined);
      return Promise.resolve(new Map(absent.map((program) => [program, notFound(program)])));
    },
  };
}

function capture(
  file: string,
  { args, input, folder, variables }: CommandLine,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Exit> {
  return new Promise((resolve, reject) => {
    const child = spawn(file, args, { env: { ...env, ...variables }, cwd: folder, signal, killSignal: "SIGKILL" });
    // A tool that ends without reading its input says why by itself.
    child.stdin.on("error", () => undefined).end(input);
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
        stderr: decodeUtf8(Buffer.concat(stderr)),
      });
    });
  });
}
