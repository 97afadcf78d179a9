import { readFile, stat } from "node:fs/promises";
import { MAX_FILE_BYTES } from "../../../config/files";
import { UserError } from "../../../text/errors";
import { cannotRead } from "../../../tools/file-error";

export async function readSubmitFile(file: string): Promise<Buffer> {
  try {
    const stats = await stat(file);
    if (stats.isFile() && stats.size <= MAX_FILE_BYTES) return await readFile(file);
  } catch (error) {
    throw cannotRead(file, error);
  }
  throw new UserError(`${file} is not a regular file of at most ${MAX_FILE_BYTES >> 20} MiB. Is it the right one?`);
}
