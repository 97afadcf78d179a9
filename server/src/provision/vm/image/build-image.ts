import { mkdtemp, rm, stat } from "node:fs/promises";
import path from "node:path";
import { UserError } from "../../../text/errors";
import { findProgram } from "../../../tools/find-program";
import { localTransport } from "../../../tools/local-transport";
import { Runner } from "../../../tools/runner";
import { checkMachine, checkRoom } from "./machine";
import { checkOrder, type ImageOrder } from "./order";
import { checkOutput, publish } from "./output";
import type { Image } from "../model";
import { aptMirror, stagesOf } from "./stages";

const STAGE_SECONDS = 2 * 3600;
const SCRATCH_MIB = 2048;
const RESULT_MIB = 400;

/** Told as each stage begins. `number` counts from 1. */
type Progress = (title: string, number: number, count: number) => void;

/** Builds a guest's image on this machine. However it ends, it leaves nothing but a whole image. */
export async function buildImage(
  order: ImageOrder,
  env: NodeJS.ProcessEnv,
  progress: Progress,
  signal: AbortSignal,
): Promise<Image> {
  checkOrder(order);
  await checkOutput(order);
  checkMachine(env);
  const runner = new Runner(localTransport(env), { readOnly: false, deadlineSeconds: STAGE_SECONDS });
  const mirror = order.mirror ?? (findProgram("apt-get", env) ? await runner.run(aptMirror, signal) : "");

  // Not /tmp, which is often in memory and allows no device files.
  const temporary = path.resolve(env.TMPDIR?.length ? env.TMPDIR : "/var/tmp");
  await inNewFolder(temporary, "poolkeeper-image-", (scratch) =>
    inNewFolder(path.dirname(order.file), ".poolkeeper-image-", async (beside) => {
      await checkRoom(temporary, SCRATCH_MIB, "set TMPDIR to another folder");
      await checkRoom(path.dirname(order.file), RESULT_MIB, "write the image elsewhere");
      const built = path.join(beside, "image");
      const stages = stagesOf(order, mirror, scratch, built);
      for (const [index, { title, call }] of stages.entries()) {
        progress(title, index + 1, stages.length);
        await runner.run(call, signal).finally(() => signal.throwIfAborted());
      }
      await publish(built, order, env);
    }),
  );
  return { format: "qcow2", bytes: (await stat(order.file)).size, virtualBytes: order.sizeMiB * 1024 ** 2 };
}

async function inNewFolder(parent: string, prefix: string, work: (folder: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(path.join(parent, prefix)).catch((error: unknown) => {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot write in ${parent} (${code}). Check that it is a folder that root may write in.`);
  });
  try {
    await work(folder);
  } finally {
    // A stage that was killed may write a moment longer.
    await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
