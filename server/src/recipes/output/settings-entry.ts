import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../pools/errors";
import { appendEntries, replaceEntry } from "../../pools/settings/append";
import { readForEditing } from "../../pools/settings/editing";
import { parseSettings } from "../../pools/settings/parse";
import { replaceFile } from "../../pools/settings/replace-file";
import { encodeUtf8 } from "../../text/bytes";
import { UserError } from "../../text/errors";
import type { Setup } from "../recipe";
import { asList, asRecord } from "../values";

export interface SettingsChange {
  readonly file: string;
  /** Of the entry: "differs" if the list has another of its name, which would be replaced. */
  readonly state: "new" | "same" | "differs";
  readonly existing: string;
  readonly text: string;
}

type Addition = NonNullable<Setup["settings"]>;

/** Only reads. Throws a UserError if the settings are not valid, or would not be with the entry. */
export function planSettings(file: string, { list, entry, pool }: Addition): SettingsChange {
  const { text: existing } = readForEditing(file);
  const entriesIn = (text: string) => asList(asRecord(parseSettings(text, file))[list]);
  const base = pool ? withPool(existing, file, pool, entry.pool) : existing;
  const before = entriesIn(existing);
  const index = before.findIndex((each) => asRecord(each).name === entry.name);
  const text = index < 0 ? appendEntries(base, list, [entry]) : replaceEntry(base, list, index, entry);
  // Compared as they are read, since one may spell out a default that the other leaves out.
  if (isDeepStrictEqual(entriesIn(text), before))
    return { file, state: base === existing ? "same" : "new", existing, text: base };
  return { file, state: index < 0 ? "new" : "differs", existing, text };
}

function withPool(text: string, file: string, pool: NonNullable<Addition["pool"]>, jobsPool: unknown): string {
  const { pools = [] } = parseSettings(text, file);
  if (pools.some(({ name }) => name === pool.name)) return text;
  // This machine's own pool is implied only while the list is empty.
  if (pools.length === 0) return appendEntries(text, "pools", [{ name: jobsPool ?? "local" }, pool]);
  // The token that reads the new pool is on the access point, so its tools run there too.
  const [own, other] = pools.filter(({ name }) => name === (jobsPool ?? name));
  return appendEntries(text, "pools", [other ? pool : { ...pool, ssh: own?.ssh }]);
}

export function changeSettings({ file, state, existing, text }: SettingsChange): void {
  if (state === "same") return;
  const now = readForEditing(file);
  if (now.text !== existing) throw new UserError(`${file} has changed meanwhile. Try again.`);
  try {
    replaceFile(file, encodeUtf8(now.mark + text));
  } catch (error) {
    throw new UserError(`Cannot write ${file}. Check its path and permissions.\n${messageOf(error)}`);
  }
}
