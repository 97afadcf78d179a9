import path from "node:path";
import { encodeUtf8 } from "../text/bytes";
import { UsageError, UserError } from "../text/errors";
import { messageOf } from "./errors";
import { implicitPools } from "./pool";
import { appendEntries } from "./settings/append";
import { readForEditing } from "./settings/editing";
import { parseSettings } from "./settings/parse";
import { replaceFile } from "./settings/replace-file";
import { type PoolSettings, poolSchema } from "./settings/schema";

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

  const { mark, text } = readForEditing(file);
  const listed = parseSettings(text, file).pools ?? [];

  // The machine's own pool is shown only while none is listed, so it must be listed along with the first.
  const isOwn = (pool.collector ?? pool.ssh ?? pool.snapshot) === undefined;
  const kept = listed.length === 0 && !isOwn ? implicitPools(env) : [];
  if ([...listed, ...kept].some(({ name }) => name === pool.name)) {
    throw new UsageError(`There is already a pool "${pool.name}". Choose another name.`);
  }
  return mark + appendEntries(text, "pools", [...kept, entry]);
}

/** A snapshot within the settings' folder moves with it. */
function portable(snapshot: string, file: string): string {
  const relative = path.relative(path.dirname(file), snapshot);
  const isWithin = relative !== "" && relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  return isWithin ? relative.replaceAll(path.sep, "/") : snapshot;
}
