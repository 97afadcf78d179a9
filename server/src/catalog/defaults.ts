/** The values that are compiled into HTCondor on Linux. */
import facts from "./data/defaults.json";
import { type History, valueIn } from "./history";
import { perRelease } from "./lazy";
import { formatRelease, type Release } from "./release";

const tableOf = perRelease((release) => {
  const names: string[] = [];
  const values = new Map<string, string>();
  for (const [name, history] of Object.entries<History<string>>(facts)) {
    const value = valueIn(history, release);
    if (value === undefined) continue;
    names.push(name);
    values.set(name.toLowerCase(), value);
  }
  // The build fills this one in; the table has only a placeholder.
  values.set("condor_version", formatRelease(release));
  return { names, values };
});

/** Unexpanded, and `""` for an empty default. A prefix is part of the name: `SCHEDD.IsSchedd` has its own. */
export function defaultOf(name: string, release: Release): string | undefined {
  return tableOf(release).values.get(name.toLowerCase());
}

export function namesWithDefaults(release: Release): readonly string[] {
  return tableOf(release).names;
}
