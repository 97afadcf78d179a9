import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../pools/errors";
import { appendEntries, replaceEntry } from "../../pools/settings/append";
import { readForEditing } from "../../pools/settings/editing";
import { parseSettings } from "../../pools/settings/parse";
import { replaceFile } from "../../pools/settings/replace-file";
import type { PoolSettings } from "../../pools/settings/schema";
import { encodeUtf8 } from "../../text/bytes";
import { UserError } from "../../text/errors";
import type { Addition, DutyAddition, LinkAddition } from "../recipe";
import { asList, asRecord } from "../values";

export interface SettingsChange {
  readonly file: string;
  /** "differs" if a list has another entry of the same name, which would be replaced. */
  readonly state: "new" | "same" | "differs";
  readonly existing: string;
  readonly text: string;
}

type Listed = readonly [list: string, entry: Readonly<Record<string, unknown>>];

/** Only reads. Throws a UserError if the settings are not valid, or would not be with the entries. */
export function planSettings(file: string, addition: Addition): SettingsChange {
  const { text: existing } = readForEditing(file);
  const { pools = [] } = parseSettings(existing, file);
  const entries = "links" in addition ? linkEntries(addition, pools, file) : dutyEntries(addition, pools);

  let [text, replaces] = [existing, false];
  for (const [list, entry] of entries) {
    const entriesIn = (settings: string) => asList(asRecord(parseSettings(settings, file))[list]);
    const before = entriesIn(text);
    const index = before.findIndex((each) => asRecord(each).name === entry.name);
    const changed = index < 0 ? appendEntries(text, list, [entry]) : replaceEntry(text, list, index, entry);
    // Compared as they are read, since one may spell out a default that the other leaves out.
    if (isDeepStrictEqual(entriesIn(changed), before)) continue;
    text = changed;
    replaces ||= index >= 0;
  }
  if (text === existing) return { file, state: "same", existing, text };
  return { file, state: replaces ? "differs" : "new", existing, text };
}

function dutyEntries({ list, entry, pool }: DutyAddition, pools: readonly PoolSettings[]): Listed[] {
  const duty: Listed = [list, entry];
  if (!pool || pools.some(({ name }) => name === pool.name)) return [duty];
  // This machine's own pool is implied only while the list is empty.
  if (pools.length === 0) return [["pools", { name: entry.pool ?? "local" }], ["pools", pool], duty];
  // The token that reads the new pool is on the access point, so its tools run there too.
  const [own, other] = pools.filter(({ name }) => name === (entry.pool ?? name));
  return [["pools", other ? pool : { ...pool, ssh: own?.ssh }], duty];
}

function linkEntries({ pools, links }: LinkAddition, listed: readonly PoolSettings[], file: string): Listed[] {
  const named = (name: string | undefined) => listed.find((pool) => pool.name === name);
  const ssh = named(pools[0]?.name)?.ssh;

  function merged(pool: PoolSettings): PoolSettings {
    const old = named(pool.name);
    // What the user has set stays, such as readOnly, or having no collector, which is the tools' own pool.
    if (old) return { ...old, ...pool, ...(old.collector === undefined && { collector: undefined }) };
    const twin = listed.find(({ collector }) => collector === pool.collector);
    if (!twin) return { ...pool, ...(ssh && pool.ssh === undefined && { ssh }) };
    throw new UserError(
      `${file} has the pool at ${pool.collector} as "${twin.name}", and the answers as "${pool.name}". Give it one name, or its slots would count twice.`,
    );
  }
  return [...pools.map((pool): Listed => ["pools", merged(pool)]), ...links.map((link): Listed => ["links", link])];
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
