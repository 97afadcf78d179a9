/** What the loaded pool adds to completion and hover. */
import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import type { AdKind } from "../catalog/attributes";
import {
  AD_NOUNS,
  findSeen,
  isPoolAdKind,
  type PoolAdKind,
  type PoolNames,
  type SeenAttribute,
} from "../catalog/pool-names";
import type { Vocabulary } from "../catalog/vocabulary";
import { figure } from "../pools/model/wording";
import { paragraphs, quote } from "./markdown";

const MOST_IN_A_HOVER = 10;

/** Markdown. Nothing, unless a pool is loaded and one of these kinds of ad has the attribute there. */
export function describeInPool(kinds: readonly AdKind[], name: string, { pool }: Vocabulary): string {
  return paragraphs(
    ...sightings(kinds, name, pool).map(({ seen, share }) => {
      const { values, range } = seen;
      const shown = values.slice(0, MOST_IN_A_HOVER);
      const rest = seen.ads - shown.reduce((sum, { ads }) => sum + ads, 0);
      const rows = shown.map(({ text, ads }) => `- ${quote(`${text} in ${figure(ads)}`)}`);
      if (rows.length > 0 && rest > 0) rows.push(`- others in ${figure(rest)}`);
      return paragraphs(quote(`In ${share}${range ? `, from ${range[0]} to ${range[1]}` : ""}.`), rows.join("\n"));
    }),
  );
}

/** The catalogue's items, each with its share of the pool, and then those that only the pool has. */
export function withPoolAttributes(items: CompletionItem[], kind: AdKind, { pool }: Vocabulary): CompletionItem[] {
  if (!pool || !isPoolAdKind(kind)) return items;
  const known = new Set(items.map(({ label }) => label.toLowerCase()));
  const own = pool[kind].attributes
    .filter(({ name }) => !known.has(name.toLowerCase()))
    .map(({ name }) => ({ label: name, kind: CompletionItemKind.Field, detail: `${kind} attribute` }));
  return [...items, ...own].map((item) => {
    const [found] = sightings([kind], item.label, pool);
    return found ? { ...item, detail: `${item.detail ?? ""}, in ${found.share}` } : item;
  });
}

/** The attribute's real values, the commonest first, and then the rest of the catalogue's. */
export function withPoolValues(
  items: readonly CompletionItem[],
  { kinds, name, inString }: { kinds: readonly AdKind[]; name: string; inString: boolean },
  { pool }: Vocabulary,
): CompletionItem[] {
  const [found] = sightings(kinds, name, pool);
  const real = (found?.seen.values ?? [])
    .filter(({ text }) => !inString || text.startsWith('"'))
    .map(({ text, ads }) => {
      const label = inString ? text.slice(1, -1) : text;
      const meaning = items.find((item) => item.label === label)?.detail;
      const detail = [meaning, `In ${found?.shareOf(ads) ?? ""}.`].filter(Boolean).join(" ");
      return { label, kind: CompletionItemKind.EnumMember, detail };
    });
  const all = [...real, ...items.filter(({ label }) => !real.some((each) => each.label === label))];
  // Before the attributes, and in this order.
  return all.map((item, index) => ({ ...item, sortText: String(index).padStart(4, "0") }));
}

interface Sighting {
  readonly seen: SeenAttribute;
  /** "412 of 20,000 slots of campus". */
  readonly share: string;
  readonly shareOf: (ads: number) => string;
}

function sightings(kinds: readonly AdKind[], name: string, pool: PoolNames | undefined): Sighting[] {
  if (!pool) return [];
  return kinds.filter(isPoolAdKind).flatMap((kind: PoolAdKind) => {
    const seen = findSeen(pool[kind], name);
    const total = pool[kind].ads;
    const shareOf = (ads: number) =>
      `${figure(ads)} of ${figure(total)} ${AD_NOUNS[kind]}${total === 1 ? "" : "s"} of ${pool.pool}`;
    return seen ? [{ seen, share: shareOf(seen.ads), shareOf }] : [];
  });
}
