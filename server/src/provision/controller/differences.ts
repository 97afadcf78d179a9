/** How a running copy differs from this one. It may be on another host, so each round publishes digests of its settings. */
import { createHash } from "node:crypto";
import { version } from "../../../../package.json";
import type { Duty } from "../duty";
import type { Holder } from "./lease/holder";
import type { Report } from "./report";

/** These only lead to the daemons, and so differ from host to host. */
const ROUTES = ["pool", "schedd", "ssh", "vmPool", "manager"];

export interface Differences {
  /** The names of the fields. */
  readonly settings: readonly string[];
  /** This one's, if the other copy has another. */
  readonly release?: string;
}

/** By field. */
export function digestsOf({
  settings,
  pool,
  otherPools = [],
}: Pick<Duty, "settings" | "pool" | "otherPools">): Record<string, string> {
  const readOnly = [pool, ...otherPools].some((each) => each.settings.readOnly);
  const fields = Object.entries<unknown>({ ...settings, readOnly });
  const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);
  return Object.fromEntries(
    fields.flatMap(([name, value]) => (value === undefined || ROUTES.includes(name) ? [] : [[name, digest(value)]])),
  );
}

/** Undefined if none is known. The holder's settings are not, until it has made a round. */
export function differencesFrom(duty: Duty, holder: Holder, report: Report | undefined): Differences | undefined {
  const ours = digestsOf(duty);
  const theirs = (report?.by === holder.id ? report.settings : undefined) ?? ours;
  const settings = Object.keys({ ...ours, ...theirs }).filter((name) => ours[name] !== theirs[name]);
  const release = holder.release === version ? undefined : version;
  return settings.length > 0 || release !== undefined ? { settings, release } : undefined;
}
