/** Which files a submission takes along to a host that is reached over ssh. */
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { hasUnknown, showUnknown } from "../../macro/unknown";
import { SubmitDescription } from "../../submit/description";
import { listOf, unquoted } from "../../submit/job-ad/draft";
import type { Queue } from "../../submit/model";
import { UserError } from "../../text/errors";
import { Disk } from "../../tools/disk";
import { cannotRead } from "../../tools/file-error";
import type { SubmitFile } from "./work";

/** They pass through memory. */
const MOST_MEBIBYTES = 512;
const NO_FILE = /^(?:[a-z][a-z\d+.-]*:\/\/|\/dev\/null$)/i;
const CURE = "Copy the job there yourself, and submit it with --pool and --folder.";

/** All relative to the submit file's folder. */
export interface PackingList {
  readonly files: readonly string[];
  /** Those that output is written to, which HTCondor does not make. */
  readonly folders: readonly string[];
}

/** Throws if the job needs a file that cannot be sent. */
export function packingList({ folder, description }: SubmitFile): PackingList {
  const { queues, partial, read } = reread(description);
  if (partial || queues.some(({ count }) => count === undefined)) {
    throw new UserError(`Which files it needs is settled only on submission, so they cannot be sent. ${CURE}`);
  }
  const files = new Set(read.map((file) => within(path.relative(folder, file))));
  const folders = new Set<string>();
  for (const queue of queues) {
    for (let job = 0; job < (queue.count ?? 0); job++) {
      const { inputs, outputFolders } = namesOf(queue, job);
      for (const name of inputs) files.add(within(name));
      for (const name of outputFolders) folders.add(within(name));
    }
  }
  const bytes = [...files].reduce((total, name) => total + sizeOf(path.join(folder, name)), 0);
  if (bytes > MOST_MEBIBYTES * 2 ** 20) throw new UserError(`Its files come to over ${MOST_MEBIBYTES} MiB. ${CURE}`);
  return { files: [...files], folders: [...folders] };
}

/** Notes the files that condor_submit itself reads: includes, and lists of items. */
function reread({ source, surroundings }: SubmitDescription) {
  const disk = new Disk();
  const read: string[] = [];
  const files = {
    list: (folder: string) => disk.list(folder),
    read(file: string) {
      const found = disk.read(file);
      if (typeof found !== "string") read.push(file);
      return found;
    },
  };
  const { queues, partial } = new SubmitDescription(source, { ...surroundings, files });
  return { queues, partial, read };
}

function namesOf(queue: Queue, job: number) {
  const valueOf = (...names: string[]) =>
    unquoted(names.map((name) => queue.value(name, job)?.text).find(Boolean) ?? "");
  const start = valueOf("initialdir", "initial_dir") || ".";
  const fromStart = (names: readonly string[]) =>
    names
      .filter((name) => name !== "" && !NO_FILE.test(name))
      .map((name) => (path.isAbsolute(name) ? name : path.posix.join(start, name)));
  // A program or an image with an absolute path is taken to be installed there.
  const program = /^f/i.test(valueOf("transfer_executable")) ? "" : valueOf("executable");
  const isSent = (name: string) => name !== "" && !path.isAbsolute(name);
  const image = [valueOf("container_image")].filter((name) => isSent(name) && !NO_FILE.test(name));
  const listed = [valueOf("transfer_input_files"), valueOf("jar_files")].flatMap((list) => listOf(list));
  const matched = queue.form === "matching" ? [valueOf(...queue.variables)] : [];
  const remaps = listOf(valueOf("transfer_output_remaps"), ";").map((remap) => remap.replace(/^[^=]*=\s*/, ""));
  const written = fromStart([valueOf("output", "stdout"), valueOf("error", "stderr"), valueOf("log"), ...remaps]);
  return {
    inputs: [...[program].filter(isSent), ...matched, ...fromStart([valueOf("input", "stdin"), ...listed, ...image])],
    outputFolders: [start, ...written.map((name) => path.posix.dirname(name))],
  };
}

function within(name: string): string {
  if (hasUnknown(name)) throw new UserError(`The path ${showUnknown(name)} is known only on submission. ${CURE}`);
  const plain = path.posix.normalize(name).replace(/(?<=.)\/$/, "");
  if (path.isAbsolute(plain) || plain.split("/")[0] === "..") {
    throw new UserError(
      `${name} is not a path within the job's folder, so it would mean another file over ssh. Make it relative.`,
    );
  }
  return plain;
}

function sizeOf(file: string): number {
  try {
    const stats = statSync(file);
    if (!stats.isDirectory()) return stats.size;
    return readdirSync(file).reduce((total, name) => total + sizeOf(path.join(file, name)), 0);
  } catch (error) {
    throw error instanceof UserError ? error : cannotRead(file, error);
  }
}
