import { parseRelease, type Release } from "./release";

/** A value as of each release that changed it, oldest first. `null` where it went away. */
export type History<T> = Readonly<Record<string, T | null>>;

export interface Lifetime {
  readonly since: Release;
  /** The first release without it. */
  readonly removed?: Release;
}

/** For the catalogue's own data, where a malformed version is a bug. */
export function releaseOf(text: string): Release {
  const parsed = parseRelease(text);
  if (parsed === undefined) throw new Error(`The catalogue names a release "${text}".`);
  return parsed;
}

export function valueIn<T>(history: History<T>, release: Release): T | undefined {
  return Object.entries(history).findLast(([version]) => releaseOf(version) <= release)?.[1] ?? undefined;
}

export function lifetimeOf(history: History<unknown>): Lifetime {
  const versions = Object.keys(history);
  const last = versions.at(-1) ?? "";
  return { since: releaseOf(versions[0] ?? ""), ...(history[last] === null && { removed: releaseOf(last) }) };
}

export function existsIn({ since, removed }: Lifetime, release: Release): boolean {
  return since <= release && (removed === undefined || release < removed);
}
