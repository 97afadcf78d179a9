/** An image appears under its name whole, or not at all. */
import { chmod, chown, link, lstat, rename } from "node:fs/promises";
import path from "node:path";
import { UserError } from "../../../text/errors";
import { isFolder } from "../../../tools/disk";
import type { ImageOrder } from "./order";

export async function checkOutput({ file, overwrite }: ImageOrder): Promise<void> {
  const folder = path.dirname(file);
  if (!isFolder(folder)) throw new UserError(`There is no folder ${folder}. Make it, or name another.`);
  const there = await lstat(file).catch(() => undefined);
  if (there && !there.isFile()) throw new UserError(`${file} is not a plain file. Give another name.`);
  if (there && !overwrite) throw new UserError(`${file} exists. Give another name, or add --overwrite.`);
}

/** `built` is on the same file system. Under sudo, the image goes to whoever asked for it. */
export async function publish(built: string, order: ImageOrder, env: NodeJS.ProcessEnv): Promise<void> {
  await chmod(built, 0o644);
  // Not every file system has owners, and the image is good without.
  if (env.SUDO_UID) await chown(built, Number(env.SUDO_UID), Number(env.SUDO_GID ?? -1)).catch(() => undefined);
  if (order.overwrite) return rename(built, order.file);
  // Unlike a rename, a link spares a file that came during the build. Not every file system has links.
  await link(built, order.file).catch(async () => {
    await checkOutput(order);
    await rename(built, order.file);
  });
}
