/** What `use CATEGORY : Name` stands for. */
import notes from "./data/template-notes.json";
import generated from "./data/templates.json";
import { type History, type Lifetime, lifetimeOf, valueIn } from "./history";
import { perRelease } from "./lazy";
import { templateLink } from "./manual";
import type { Release } from "./release";

export interface Template extends Lifetime {
  readonly category: string;
  readonly name: string;
  /** Its statements in the release asked for, without comments or indentation. */
  readonly text: string;
  readonly summary: string;
  readonly manual?: string;
}

const FACTS: Readonly<Record<string, { documented: boolean; text: History<readonly string[]> }>> = generated;
const SUMMARIES: Readonly<Record<string, string>> = notes;

const indexOf = perRelease((release) => {
  const index = new Map<string, Template>();
  for (const [key, { documented, text }] of Object.entries(FACTS)) {
    const lines = valueIn(text, release);
    if (!lines) continue;
    const [category = "", name = ""] = key.split(":");
    index.set(key.toLowerCase(), {
      category,
      name,
      text: lines.join("\n"),
      summary: SUMMARIES[key] ?? "",
      ...(documented && { manual: templateLink(category, name) }),
      ...lifetimeOf(text),
    });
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
