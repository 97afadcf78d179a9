/** Answers as they are typed, and as they are kept. */
import { UsageError } from "../text/errors";
import type { Answers, Field, ScalarShape } from "./fields";

export type Path = readonly (string | number)[];

/** Text that is not of the kind stays text, so that the options refuse it in their own words. */
export function readScalar({ kind }: ScalarShape, text: string): unknown {
  if (kind === "number" && /^-?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  if (kind === "boolean" && /^(y|yes|true)$/i.test(text)) return true;
  if (kind === "boolean" && /^(n|no|false)$/i.test(text)) return false;
  return text;
}

export function readEntry(item: ScalarShape, text: string): [name: string, value: unknown] {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=\s*(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new UsageError("Write it as NAME=VALUE.");
  return [name, readScalar(item, value)];
}

export function showValue(value: unknown): string {
  if (value === undefined) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function isRecord(value: unknown): value is Answers {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const asRecord = (value: unknown): Answers => (isRecord(value) ? value : {});

export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** What counts for a field: its answer, else its default. A container that must be there starts empty. */
export function valueOf({ key, fallback, needed, shape }: Field, answers: Answers): unknown {
  const value = answers[key] ?? fallback;
  if (value !== undefined || !needed) return value;
  if (shape.kind === "list" || shape.kind === "groups") return [];
  return shape.kind === "map" || shape.kind === "group" ? {} : undefined;
}

/** A copy in which the value at the path is another. */
export function withValue(answers: Answers, [key, ...rest]: readonly string[], value: unknown): Answers {
  if (key === undefined) return asRecord(value);
  return { ...answers, [key]: rest.length === 0 ? value : withValue(asRecord(answers[key]), rest, value) };
}

/** Every single value and empty list within, with where it is. */
export function leavesOf(value: unknown, path: Path = []): { path: Path; value: unknown }[] {
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return [{ path, value }];
  return Object.entries(value).flatMap(([key, each]) => leavesOf(each, [...path, key]));
}
