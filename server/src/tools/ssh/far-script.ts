import { constants } from "node:os";
import { asBuffer, decodeUtf8 } from "../../text/bytes";
import type { CommandLine, Exit } from "../call";
import { ADMIN_FOLDER } from "../find-program";
import { quoteWord } from "../shell";
import type { Streams } from "./far-shell";

/** So that our own deadline comes first, and gives the better message. */
const GRACE_SECONDS = 2;
const SIGNAL_BASE = 128;

/**
 * A POSIX script that runs the command, and kills it at the deadline or when the script's own input ends: sshd
 * sends no signal when a connection is lost. It writes no file, and needs no program but `sleep`.
 *
 * The braces make the shell read all of it before it starts. Under OpenSSH the shell leads a process group, so a
 * wrapper's children end too. Under another server, the group may be the server's own, and is left alone.
 */
export function farScript(command: CommandLine, seconds: number, mark: string): string {
  const { program, args, input, folder, variables = {} } = command;
  // With "./", cd neither searches CDPATH nor takes the name for an option.
  const place = folder === undefined || folder.startsWith("/") ? folder : `./${folder}`;
  return `{
report() { printf '%s' ${mark} >&2; printf '%s %s\\n' ${mark} "$1"; }
stop() { kill -s KILL -- -$$ || kill -s KILL $tool; }
PATH=$PATH:${ADMIN_FOLDER}
file=$(command -v ${quoteWord(program)}) || { report no-program; exit; }
${place === undefined ? "" : `cd ${quoteWord(place)} || { report no-folder; exit; }`}
${Object.entries(variables).map(setVariable).join("")}printf '${printfFormat(input)}' | exec "$file" ${args.map(quoteWord).join(" ")} &
tool=$!
exec 3<&0
{ read -r line <&3; stop; } >/dev/null 2>&1 &
watchers=$!
{ sleep ${Math.ceil(seconds) + GRACE_SECONDS} && stop; } >/dev/null 2>&1 &
watchers="$watchers $!"
wait $tool
report $?
trap '' TERM
kill -s KILL $watchers
kill -s TERM -- -$$
exit 0
}
`;
}

function setVariable([name, value]: [string, string | undefined]): string {
  return value === undefined ? `unset ${quoteWord(name)}\n` : `export ${quoteWord(`${name}=${value}`)}\n`;
}

function printfFormat(bytes: Uint8Array = new Uint8Array()): string {
  return asBuffer(bytes)
    .toString("latin1")
    .replace(/[^\w .,:=/]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
}

/** How the script ended. Undefined if it was cut off. */
export function readEnding({ stdout, stderr }: Streams, mark: string): Exit | "no-program" | "no-folder" | undefined {
  const end = stdout.lastIndexOf(`${mark} `);
  const word = end < 0 ? undefined : /^\S+ (\S+)\n/.exec(stdout.toString("latin1", end))?.[1];
  if (word === undefined || word === "no-program" || word === "no-folder") return word;
  return {
    status: signalOrStatus(Number(word)),
    stdout: betweenMarks(stdout, mark),
    stderr: decodeUtf8(betweenMarks(stderr, mark)),
  };
}

function betweenMarks(stream: Buffer, mark: string): Buffer {
  return stream.subarray(stream.indexOf(mark) + `${mark}\n`.length, stream.lastIndexOf(mark));
}

function signalOrStatus(status: number): number | string {
  return Object.entries(constants.signals).find(([, number]) => SIGNAL_BASE + number === status)?.[0] ?? status;
}
