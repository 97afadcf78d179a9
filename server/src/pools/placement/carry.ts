/** Files to a host that is reached over ssh, and back. Each submission has a folder of its own there. */
import { decodeUtf8 } from "../../text/bytes";
import { count } from "../../text/wording";
import type { ToolCall } from "../../tools/call";
import { onHost, unpackOnHost } from "../../tools/host-files";
import { localTransport } from "../../tools/local-transport";
import { Runner } from "../../tools/runner";
import type { StepCall } from "../actions/action";
import type { PackingList } from "./luggage";

/** A job whose files were carried has this attribute. */
export const CARRIED = "PoolkeeperCarried";
/** Whatever is newer than this file, the jobs wrote. */
const STAMP = ".poolkeeper-sent";
const FIND_OUTPUT = `cd "$1" && find . -type f -newer ${STAMP} -print0`;
const PATIENCE = 40;

interface Ends {
  readonly host: string;
  /** The folders there and here. */
  readonly far: string;
  readonly near: string;
  readonly env: NodeJS.ProcessEnv;
}

/** From the home folder. */
export function farFolder(mark: string): string {
  return `.poolkeeper/jobs/${mark}`;
}

export function carryOut({ host, far, near, env }: Ends, { files, folders }: PackingList): StepCall[] {
  const pack = {
    ...tarHere(near, ["-czhf", "-", "--null", "-T", "-"], env),
    gist: `pack ${count(files.length, "input")}`,
    input: Buffer.from(files.map((name) => `./${name}\0`).join("")),
  };
  const script = `umask 077 && mkdir -p "$1" && cd "$1" && shift && mkdir -p -- "$@" && touch ${STAMP}`;
  const calls = [
    ...(files.length > 0 ? piped(pack, unpackOnHost(host, far, "the job's files")) : []),
    onHost(host, "make the folders for its output", script, [far, ...folders]),
  ];
  return calls.map((call) => ({ ...call, preparatory: true }));
}

export function listOutput(host: string, far: string): ToolCall<string[]> {
  const call = onHost(host, `list the output in ${far}`, FIND_OUTPUT, [far]);
  const parse = (output: Uint8Array) => decodeUtf8(output).split("\0").filter(Boolean);
  return { ...call, effect: "reads", parse };
}

export function carryBack({ host, far, near, env }: Ends): StepCall[] {
  const pack = onHost(host, `pack the output in ${far}`, `${FIND_OUTPUT} | tar -czf - --null -T -`, [far]);
  return piped(pack, { ...tarHere(near, ["-xzmof", "-"], env), gist: `unpack it into ${near}` });
}

function tarHere(folder: string, args: readonly string[], env: NodeJS.ProcessEnv) {
  const runner = new Runner(localTransport(env), { readOnly: false });
  return { ...onHost("this machine", "run tar", "", []), program: "tar", args, folder, runner };
}

/** The second call's input is what the first one prints. */
function piped(from: ToolCall<void>, to: ToolCall<void>): StepCall[] {
  let archive: Uint8Array = new Uint8Array();
  function keep(output: Uint8Array): void {
    archive = output;
  }
  return [
    { ...from, patience: PATIENCE, parse: keep },
    { ...to, patience: PATIENCE, lateInput: () => archive },
  ];
}
