/** The figures in words. The editor draws these, and the command prints them. */
import { figure } from "../../model/wording";
import type { Gap } from "../gaps";
import type { Part } from "../survey";

const MOST_ROWS = 10;

/** The rows of the sidebar that a figure stands for. */
export interface Link {
  readonly view: "slots" | "queues";
  readonly filter?: string;
}

export interface Line {
  readonly cells: readonly string[];
  /** From 0 to 1, for a bar. */
  readonly share?: number;
  readonly link?: Link;
}

export interface Content {
  readonly summary: string;
  readonly columns?: readonly string[];
  readonly lines?: readonly Line[];
  readonly notes?: readonly (string | false)[];
}

export interface Panel extends Required<Omit<Content, "notes">> {
  readonly title: string;
  readonly mark?: Mark;
  readonly notes: readonly string[];
}

/** Why a figure cannot be taken at face value. */
export type Mark = "loading" | "unknown" | "stale" | "incomplete";

export function markOf(gaps: readonly Gap[], parts: readonly Part[], known: boolean): Mark | undefined {
  const kinds = new Set(gaps.filter(({ part }) => parts.includes(part)).map(({ kind }) => kind));
  if (!known) return kinds.has("loading") ? "loading" : "unknown";
  if (kinds.size === 0) return undefined;
  return kinds.size === 1 && kinds.has("stale") ? "stale" : "incomplete";
}

export function toPanel(title: string, mark: Mark | undefined, content: Content | null): Panel {
  const blank = mark === "loading" ? "Reading…" : "This could not be read.";
  const { summary, columns = [], lines = [], notes = [] } = content ?? { summary: blank };
  const more = lines.length > MOST_ROWS && `And ${figure(lines.length - MOST_ROWS)} more.`;
  const written = [more, ...notes].filter((note) => note !== false);
  return { title, mark, summary, columns, lines: lines.slice(0, MOST_ROWS), notes: written };
}

export function counted(amount: number, noun: string): string {
  return `${figure(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}
