import { Traced } from "../text/traced";
import { findReferences, type Reference } from "./references";
import { hasUnknown, unknown } from "./unknown";

/** A macro's value as it was written, or nothing if it is not set. */
export type Lookup = (name: string) => Traced | undefined;

/** Far above real use, and low enough that a macro bomb is over at once. */
const MAX_LENGTH = 1 << 20;
const MAX_DEPTH = 200;
const MAX_PASSES = 20;
const EMPTY = Traced.computed("");
const DOLLAR = Traced.computed("$");

/** Expands macros against one fixed set of definitions, each of them once. */
export class Expander {
  private readonly expanded = new Map<Traced, Traced>();
  private readonly underWay = new Set<Traced>();

  constructor(private readonly lookup: Lookup) {}

  expand(value: Traced): Traced {
    const expanded = this.expandAllButDollar(value);
    // Last of all, so that it cannot begin another reference.
    return expanded.replace(
      findReferences(expanded.text)
        .filter(isDollar)
        .map((each) => ({ ...each, by: DOLLAR })),
    );
  }

  private expandAllButDollar(value: Traced): Traced {
    if (!value.text.includes("$")) return value;
    let result = this.expanded.get(value);
    if (result) return result;
    if (this.underWay.has(value) || this.underWay.size >= MAX_DEPTH) return unknown("cycle");
    this.underWay.add(value);
    result = this.substitute(value);
    this.underWay.delete(value);
    this.expanded.set(value, result);
    return result;
  }

  /** Takes several passes, since one can complete a reference: `$(A_$(B))`. */
  private substitute(value: Traced): Traced {
    let current = value;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const references = findReferences(current.text).filter((each) => !isDollar(each));
      if (references.length === 0) return current;
      const replacements = references.map((each) => ({ ...each, by: this.resolve(each, current) }));
      if (replacements.reduce((length, { by }) => length + by.text.length, 0) > MAX_LENGTH) break;
      current = current.replace(replacements);
    }
    return unknown("too_long");
  }

  private resolve(reference: Reference, within: Traced): Traced {
    if (reference.function !== "" || hasUnknown(reference.name)) return unknown(reference.name);
    return this.expandAllButDollar(valueOrDefault(reference, within, this.lookup));
  }
}

/** What `$(NAME:default)` stands for, not yet expanded. The default also replaces an empty value. */
export function valueOrDefault({ name, bodyStart, body }: Reference, within: Traced, lookup: Lookup): Traced {
  const value = lookup(name);
  if (value?.text || name === body) return value ?? EMPTY;
  return within.slice(bodyStart + name.length + 1, bodyStart + body.length);
}

function isDollar(reference: Reference): boolean {
  return reference.function === "" && reference.body.toUpperCase() === "DOLLAR";
}
