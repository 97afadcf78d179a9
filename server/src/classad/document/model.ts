/** An ad file as it is written. All spans count from the start of the file. */
import type { AdKind } from "../../catalog/attributes";
import type { Scope } from "../../catalog/knob";
import type { Finding } from "../../text/finding";
import type { Span } from "../../text/span";
import { ClassAd } from "../ad";
import type { Name } from "../ast";
import type { WrittenValue } from "./value";

export type Form = "old" | "bracketed" | "json";

export interface WrittenAttribute extends Span {
  readonly name: Name;
  readonly value: WrittenValue;
}

/** Something wrong with the frame around the values. */
export interface Fault extends Finding {
  /** What is "tolerated", HTCondor reads and other programs do not. */
  readonly kind: "syntax" | "tolerated" | "hash-comment" | "separator" | "unclosed";
}

export interface WrittenAd extends Span {
  readonly form: Form;
  readonly attributes: readonly WrittenAttribute[];
  readonly faults: readonly Fault[];
}

/** An ad with the faults that stand before it. The last part of a file may have only faults. */
export interface Part {
  readonly ad?: WrittenAd;
  readonly faults: readonly Fault[];
}

/** By `MyType`, in lower case. */
const KINDS = new Map<string, AdKind>([
  ["machine", "machine"],
  ["slot", "machine"],
  ["job", "job"],
  ["scheduler", "scheduler"],
  ["submitter", "submitter"],
  ["negotiator", "negotiator"],
  ["collector", "collector"],
  ["daemonmaster", "master"],
  ["defrag", "defrag"],
  ["accounting", "accounting"],
  ["grid", "grid"],
]);
const PARTNERS: Partial<Record<AdKind, AdKind>> = { machine: "job", job: "machine" };

/** Of two with one name, the later counts. */
export function attributeNamed(ad: WrittenAd, wanted: string): WrittenAttribute | undefined {
  const key = wanted.toLowerCase();
  return ad.attributes.findLast(({ name }) => name.text.length === key.length && name.text.toLowerCase() === key);
}

/** The attribute's value, if it is a string or an integer. */
export function literalText(ad: WrittenAd, name: string): string | undefined {
  const expr = attributeNamed(ad, name)?.value.expr;
  if (expr?.kind !== "literal") return undefined;
  return typeof expr.value === "string" || typeof expr.value === "bigint" ? String(expr.value) : undefined;
}

/** What `MY` and `TARGET` are in the ad, if `MyType` tells. */
export function scopeOf(ad: WrittenAd): Scope | undefined {
  const my = KINDS.get(literalText(ad, "MyType")?.toLowerCase() ?? "");
  return my && { my, target: PARTNERS[my] };
}

/** Whether an ad lacks its closing bracket, or a file's last part that of its list. */
export function isOpen({ faults }: WrittenAd | Part): boolean {
  return faults.some(({ kind }) => kind === "unclosed");
}

export function isSound(ad: WrittenAd): boolean {
  return ad.faults.length === 0 && ad.attributes.every(({ value }) => !value.fault);
}

/** A value that does not parse is `error` in it. */
export function toClassAd({ attributes }: WrittenAd): ClassAd {
  return ClassAd.from(attributes.map(({ name, value }) => [name.text, value.expr]));
}
