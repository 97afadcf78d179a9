import { mkdir, open, readdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { getSystemErrorMap } from "node:util";
import type { ClassAd } from "../../classad/ad";
import { encodeUtf8 } from "../../text/bytes";
import { UserError } from "../../text/errors";
import { hasCode } from "../errors";
import { AdWriter } from "./ad-writer";
import { fileOf, MANIFEST, type Manifest, type Part, PARTS, STAGE, UNFINISHED } from "./layout";

const PRIVATE_FOLDER = 0o700;
const PRIVATE_FILE = 0o600;
const ADS_A_WRITE = 200;

/** Appends ads to a part, and makes the part even if there are none. */
export type Append = (part: Part, ads: readonly ClassAd[]) => Promise<void>;

/**
 * Has `record` write its parts aside, and moves them into `folder` only when it has succeeded.
 * Until then, a snapshot that was there stays as it was.
 */
export async function staged(
  folder: string,
  replace: boolean,
  record: (append: Append) => Promise<Manifest>,
): Promise<void> {
  const stage = path.join(folder, STAGE);
  try {
    const made = (await mkdir(folder, { recursive: true, mode: PRIVATE_FOLDER })) !== undefined;
    await claim(folder, stage, replace);
    try {
      await writeJson(path.join(stage, MANIFEST), UNFINISHED);
      await publish(stage, folder, await record((part, ads) => append(path.join(stage, fileOf(part)), ads)));
    } finally {
      await rm(stage, { recursive: true, force: true });
      if (made && (await readdir(folder)).length === 0) await rmdir(folder);
    }
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new UserError(`Cannot record into ${folder}: ${reason}. Choose another folder.`) : error;
  }
}

/** The stage is also the lock that keeps two recordings apart. */
async function claim(folder: string, stage: string, replace: boolean): Promise<void> {
  if (!replace && (await readdir(folder)).some((name) => name !== STAGE)) {
    throw new UserError(`${folder} is not empty. Choose a new folder, or give --force to replace a snapshot in it.`);
  }
  await mkdir(stage, PRIVATE_FOLDER).catch((error: unknown) => {
    if (!hasCode(error, "EEXIST")) throw error;
    throw new UserError(`Another recording into ${folder} is under way, or was killed. If it was, remove ${stage}.`);
  });
}

async function append(location: string, ads: readonly ClassAd[]): Promise<void> {
  const [file, writer] = [await open(location, "a", PRIVATE_FILE), new AdWriter()];
  try {
    for (let at = 0; at < ads.length; at += ADS_A_WRITE) {
      const texts = ads.slice(at, at + ADS_A_WRITE).map((ad) => writer.print(ad));
      await file.appendFile(encodeUtf8(texts.join("")));
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

/** While old and new files are mixed, the manifest says that the recording is unfinished. */
async function publish(stage: string, folder: string, manifest: Manifest): Promise<void> {
  const move = (name: string) => rename(path.join(stage, name), path.join(folder, name));
  const recorded = await readdir(stage);
  await move(MANIFEST);
  for (const name of PARTS.map(fileOf)) {
    await (recorded.includes(name) ? move(name) : rm(path.join(folder, name), { force: true }));
  }
  await writeJson(path.join(stage, MANIFEST), manifest);
  await move(MANIFEST);
}

function writeJson(file: string, value: unknown): Promise<void> {
  return writeFile(file, `${JSON.stringify(value, undefined, 2)}\n`, { mode: PRIVATE_FILE });
}
