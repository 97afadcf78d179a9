import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { decodeUtf8, encodeUtf8 } from "../text/bytes";
import { UsageError, UserError } from "../text/errors";
import { cannotRead } from "../tools/file-error";
import { messageOf } from "./errors";
import { implicitPools } from "./pool";
import { appendPools } from "./settings/append";
import { TEMPLATE } from "./settings/file";
import { parseSettings } from "./settings/parse";
import { replaceFile } from "./settings/replace-file";
import { type PoolSettings, poolSchema } from "./settings/schema";

const BYTE_ORDER_MARK = "\ufeff";

/** Throws if the pool could not be added to the file, which need not exist yet. Contacts and changes nothing. */
export function checkNewPool(file: string, pool: PoolSettings, env: NodeJS.ProcessEnv): void {
  textWith(file, pool, env);
}

/** The path of a snapshot is absolute. The file is read afresh: it may have changed while the pool was tested. */
export function addPool(file: string, pool: PoolSettings, env: NodeJS.ProcessEnv): void {
  const text = textWith(file, pool, env);
  try {
    replaceFile(file, encodeUtf8(text));
  } catch (error) {
    throw new UserError(
      `Cannot write ${file}, so the pool was not added. Check its path and permissions.\n${messageOf(error)}`,
    );
  }
}

function textWith(file: string, pool: PoolSettings, env: NodeJS.ProcessEnv): string {
  const { data: entry, error } = poolSchema.safeParse({
    ...pool,
    snapshot: pool.snapshot && portable(pool.snapshot, file),
  });
  if (!entry) throw new UsageError(error.issues.map(({ path, message }) => `"${path.join()}": ${message}.`).join("\n"));

  const whole = read(file);
  const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const text = whole.trim() === "" ? TEMPLATE : whole.slice(mark.length);
  const listed = parseSettings(text, file).pools ?? [];

  // The machine's own pool is shown only while none is listed, so it must be listed along with the first.
  const isOwn = (pool.collector ?? pool.ssh ?? pool.snapshot) === undefined;
  const kept = listed.length === 0 && !isOwn ? implicitPools(env) : [];
  if ([...listed, ...kept].some(({ name }) => name === pool.name)) {
    throw new UsageError(`There is already a pool "${pool.name}". Choose another name.`);
  }
  return mark + appendPools(text, [...kept, entry]);
}

function read(file: string): string {
  try {
    return existsSync(file) ? decodeUtf8(readFileSync(file)) : "";
  } catch (error) {
    throw cannotRead(file, error);
  }
}

/** A snapshot within the settings' folder moves with it. */
function portable(snapshot: string, file: string): string {
  const relative = path.relative(path.dirname(file), snapshot);
  const isWithin = relative !== "" && relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  return isWithin ? relative.replaceAll(path.sep, "/") : snapshot;
}
