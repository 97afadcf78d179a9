/** A daemon's settings: those that it runs now, and those that it would run. */
import { hasUnknown, unknown } from "../../macro/unknown";
import type { Kind } from "./policies";

/** Expanded values by upper-case name. What is unknown stands in them as a placeholder. */
export type Knobs = Readonly<Partial<Record<string, string>>>;

/** What a configuration sets for one daemon. It is plain data, since it goes from one process to another. */
export interface Proposal {
  readonly knobs: Knobs;
  /** The macros that STARTD_ATTRS or SCHEDD_ATTRS put into the daemon's ad. */
  readonly attributes: Knobs;
  /** Whether a knob that it leaves out is unset. Otherwise that keeps its running value. */
  readonly whole: boolean;
  /** The knobs that depend on the machine or on an `if`, or that something unread may set again. */
  readonly unsure: readonly string[];
}

/** In a lone file, `A = $(A) more` builds on a value from elsewhere. The running one is the best there is. */
export function applied({ knobs, whole }: Proposal, running: Knobs | undefined): Knobs {
  if (whole || !running) return knobs;
  const result = { ...running };
  const earlier = new Map(Object.keys(knobs).map((name) => [unknown(name).text.toUpperCase(), running[name] ?? ""]));
  for (const [name, text = ""] of Object.entries(knobs)) {
    result[name] = text.replace(/\w+/g, (word) => earlier.get(word.toUpperCase()) ?? word);
  }
  return result;
}

/** The knobs, other than lists, whose values are partly unknown. */
export function unknownAmong(knobs: Knobs): string[] {
  return Object.keys(knobs).filter((knob) => !knob.endsWith("_NAMES") && hasUnknown(knobs[knob] ?? ""));
}

export function namesIn(list = ""): string[] {
  return [...new Set(list.split(/[\s,]+/).filter((name) => name !== "" && !hasUnknown(name)))];
}

/** The knobs of one kind that the schedd evaluates, in its order. */
export function variantsOf(kind: Kind, knobs: Knobs): string[] {
  const named = namesIn(knobs[`${kind}_NAMES`]).map((tag) => `${kind}_${tag.toUpperCase()}`);
  return [...named, ...(kind === "SUBMIT_REQUIREMENT" ? [] : [kind])].filter((knob) => knob !== `${kind}_NAMES`);
}
