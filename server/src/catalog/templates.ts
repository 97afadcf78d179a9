/** What `use CATEGORY : Name` stands for. */
import facts from "./data/templates.json";
import { type History, type Lifetime, lifetimeOf, valueIn } from "./history";
import { perRelease } from "./lazy";
import type { Release } from "./release";

export interface Template extends Lifetime {
  readonly category: string;
  readonly name: string;
  /** Its statements in the release asked for, without comments or indentation. */
  readonly text: string;
  readonly summary: string;
  readonly manual?: string;
}

const indexOf = perRelease((release) => {
  const index = new Map<string, Template>();
  for (const [key, history] of Object.entries<History<readonly string[]>>(facts)) {
    const text = valueIn(history, release)?.join("\n");
    const [category = "", name = ""] = key.split(":");
    if (text !== undefined) index.set(key.toLowerCase(), { category, name, text, summary: "", ...lifetimeOf(history) });
  }
  return index;
});

/** Nothing if the release does not have it. */
export function findTemplate(category: string, name: string, release: Release): Template | undefined {
  return indexOf(release).get(`${category}:${name}`.toLowerCase());
}

export function templatesOf(release: Release): readonly Template[] {
  return [...indexOf(release).values()];
}
