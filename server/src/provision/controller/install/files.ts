import { readFile } from "node:fs/promises";
import { UserError } from "../../../text/errors";
import type { ToolCall } from "../../../tools/call";
import { cannotRead } from "../../../tools/file-error";
import { copyHostFile, type HostFile, readHostFile, writeHostFile } from "../../../tools/host-files";
import type { Queue } from "../../own-jobs";
import { isOurs } from "./texts";

export interface Placement {
  readonly calls: readonly ToolCall<void>[];
  readonly consequences: readonly string[];
}

export async function placeBundle({ schedd }: Queue, bundle: string, path: string): Promise<Placement> {
  const content = await readFile(bundle).catch((error: unknown) => {
    throw cannotRead(bundle, error);
  });
  return { calls: [writeHostFile(schedd.host, { path, content })], consequences: [] };
}

/** For a file that the user may have edited there, or written. */
export async function placeText(
  { access, schedd: { host } }: Queue,
  file: HostFile & { readonly content: string },
  signal?: AbortSignal,
): Promise<Placement> {
  const { path, content } = file;
  const present = await access.runner.run(readHostFile(host, path), signal);
  if (present === content) return { calls: [], consequences: [] };
  if (present === null) return { calls: [writeHostFile(host, file)], consequences: [] };
  if (!isOurs(present)) throw new UserError(`${path} on ${host} was not written by Poolkeeper. Move it away first.`);
  const copy = `${path}.${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.old`;
  return {
    calls: [copyHostFile(host, path, copy), writeHostFile(host, file)],
    consequences: [`${path} differs from the new one. It is replaced, and kept as ${copy}.`],
  };
}
