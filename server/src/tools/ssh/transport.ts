import { decodeUtf8 } from "../../text/bytes";
import type { CommandLine, Exit, Transport } from "../call";
import { Deadline } from "../deadline";
import { ADMIN_FOLDER } from "../find-program";
import { packageOf } from "../maker";
import { ToolError } from "../tool-error";
import type { Connection } from "./connection";
import { farScript, readEnding } from "./far-script";
import { unlessAborted } from "./waiting";

const LIST_PROGRAMS: CommandLine = {
  program: "sh",
  args: ["-c", 'IFS=:; for folder in $PATH; do ls "$folder/"; done'],
};

/** Runs commands on another machine. A login has `loginSeconds`, apart from the command's own deadline. */
export function sshTransport(connection: Connection, loginSeconds: number): Transport {
  const { host } = connection;
  const notFound = (program: string) => {
    const tools = packageOf(program);
    const where = `in ${ADMIN_FOLDER} or on the PATH that "ssh ${host} printenv PATH" shows`;
    return `${program} was not found on ${host}. Install ${tools ? `${tools} there, ${where}` : "it there"}.`;
  };

  async function run(command: CommandLine, signal: AbortSignal, deadline: Deadline): Promise<Exit> {
    const { program, folder = "" } = command;
    const shell = await deadline.restartAfter(connection.openShell(loginSeconds, signal));
    let ending;
    try {
      signal.throwIfAborted();
      shell.send(farScript(command, deadline.seconds, shell.mark));
      ending = readEnding(await unlessAborted(shell.ended, signal), shell.mark);
    } finally {
      shell.close();
    }
    switch (ending) {
      case undefined:
        throw new ToolError(
          "cut-off",
          `The ssh connection to ${host} was lost while ${program} ran. Check the network.`,
        );
      case "no-program":
        throw new ToolError("missing-tool", notFound(program));
      case "no-folder":
        throw new ToolError("failed", `${program} was not run: ${folder} is no folder that you can enter on ${host}.`);
      default:
        return ending;
    }
  }

  async function listPrograms(wanted: AbortSignal): Promise<ReadonlySet<string>> {
    const stop = new AbortController();
    const deadline = new Deadline(loginSeconds, () => {
      const cure = "Check that no folder on its PATH is on a file system that hangs.";
      stop.abort(new ToolError("timed-out", `${host} did not list its programs within ${loginSeconds} s. ${cure}`));
    });
    wanted.addEventListener("abort", () => stop.abort());
    try {
      return new Set(decodeUtf8((await run(LIST_PROGRAMS, stop.signal, deadline)).stdout).split("\n"));
    } finally {
      deadline.end();
    }
  }

  return {
    run,
    async missing(programs, signal = new AbortController().signal) {
      const present = await connection.programs.get(listPrograms, signal);
      return new Map(programs.filter((name) => !present.has(name)).map((name) => [name, notFound(name)]));
    },
  };
}
