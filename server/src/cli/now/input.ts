import { addAbortSignal } from "node:stream";
import { MAX_FILE_BYTES } from "../../config/files";
import { UsageError, UserError } from "../../text/errors";

export async function readStandardInput(what: string, signal: AbortSignal): Promise<Buffer> {
  if (process.stdin.isTTY) throw new UsageError(`Name a job or a submit file, or send ${what} to standard input.`);
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of addAbortSignal(signal, process.stdin) as AsyncIterable<Buffer>) {
      if ((bytes += chunk.length) > MAX_FILE_BYTES) {
        throw new UserError(`Standard input holds more than ${MAX_FILE_BYTES >> 20} MiB. Is it ${what}?`);
      }
      chunks.push(chunk);
    }
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  }
  return Buffer.concat(chunks);
}
