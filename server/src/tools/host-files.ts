/** Files on the host where the tools run, which may be at the far end of ssh. */
import { gzipSync } from "node:zlib";
import { decodeUtf8 } from "../text/bytes";
import type { ToolCall } from "./call";
import { firstWords, ToolError } from "./tool-error";

const ABSENT = 3;
/** A shell may read a megabyte of script a byte at a time. */
const PATIENCE = 4;

export interface HostFile {
  readonly path: string;
  readonly content: Uint8Array | string;
  readonly executable?: boolean;
}

/** A script whose arguments are `$1` and so on. Its failure is worded as the host's, not as HTCondor's. */
export function onHost(host: string, what: string, script: string, args: readonly string[]) {
  return {
    program: "sh",
    args: ["-c", script, "sh", ...args],
    effect: "changes",
    peer: host,
    gist: what,
    parse: () => undefined,
    parseFailure({ status, stderr }): never {
      if (typeof status === "string") throw new ToolError("cut-off", `The command to ${what} was ended by ${status}.`);
      throw new ToolError("failed", `Could not ${what} on ${host}: ${firstWords(stderr) || `status ${status}`}`);
    },
  } satisfies ToolCall<void>;
}

/** Empty if the account has none that it can enter. */
export function homeFolder(host: string): ToolCall<string> {
  const call = onHost(host, "find the home folder", 'cd && printf %s "$HOME"', []);
  return { ...call, effect: "reads", parse: decodeUtf8, parseFailure: () => "" };
}

/** Null if there is no such file. */
export function readHostFile(host: string, path: string): ToolCall<string | null> {
  const call = onHost(host, `read ${path}`, `test -e "$1" || exit ${ABSENT}; cat "$1"`, [path]);
  return {
    ...call,
    effect: "reads",
    parse: decodeUtf8,
    parseFailure: (exit) => (exit.status === ABSENT ? null : call.parseFailure(exit)),
  };
}

/** For its owner alone, and whole or not at all: gzip fails on a transfer that was cut off. */
export function writeHostFile(host: string, { path, content, executable }: HostFile): ToolCall<void> {
  const mode = executable ? ' && chmod u+x "$1.new"' : "";
  const script = `umask 077 && mkdir -p "\${1%/*}" && gzip -dc >"$1.new"${mode} && mv -f "$1.new" "$1"`;
  return { ...onHost(host, `write ${path}`, script, [path]), input: gzipSync(content), patience: PATIENCE };
}

/** Unpacks the `tarball` that is its input. Unlike `writeHostFile`, it can leave part of a file if it fails. */
export function unpackOnHost(host: string, folder: string, what: string): ToolCall<void> {
  const script = 'umask 077 && mkdir -p "$1" && cd "$1" && tar -xzmof -';
  return { ...onHost(host, `write ${what} into ${folder}`, script, [folder]), patience: PATIENCE };
}

/** Under a name that no earlier copy has. */
export function copyHostFile(host: string, path: string, copy: string): ToolCall<void> {
  return onHost(host, `copy ${path} to ${copy}`, 'test ! -e "$2" && cp -p "$1" "$2"', [path, copy]);
}

export function deleteHostFiles(host: string, paths: readonly string[]): ToolCall<void> {
  return onHost(host, `delete ${paths.join(", ")}`, 'rm -f "$@"', paths);
}
