/** How macros expand in a submit file, where DAGMan or the command line may supply any that the file does not set. */
import type { Host } from "../classad/run";
import { type Budget, Expander, type Lookup, valueOrDefault } from "../macro/expander";
import { findReferences, type Reference } from "../macro/references";
import { unknown } from "../macro/unknown";
import type { Traced } from "../text/traced";
import { keyOf } from "./table";

const MAX_NESTING = 20;

/** A reference to a macro that is not set, and has no default, is unknown rather than empty. */
export class OpenExpander extends Expander {
  constructor(
    private readonly lookup: Lookup,
    host: Host,
    budget: Budget,
  ) {
    super({ lookup, host }, budget);
  }

  override resolve(reference: Reference, within: Traced): Traced {
    const name = neededBy(reference);
    return name === undefined || this.lookup(name) ? super.resolve(reference, within) : unknown(name);
  }
}

function neededBy({ function: called, name, body }: Reference): string | undefined {
  if (called === "") return name === body && name !== "" ? name : undefined;
  return !/^ENV|^RANDOM/.test(called) && /^[a-z_][\w.]*$/i.test(name) ? name : undefined;
}

/** `A = $(A) more` means the earlier value, so that one reference is filled in at once. Other references wait. */
export function withEarlierValue(name: string, value: Traced, lookup: Lookup, expander: Expander, depth = 0): Traced {
  if (!value.text.includes("$") || depth > MAX_NESTING) return value;
  const isOwn = (reference: Reference) => /^(?:F|$)/.test(reference.function) && keyOf(reference.name) === keyOf(name);

  function earlier(reference: Reference): Traced {
    const before = lookup(name);
    if (reference.function !== "" || (!before && reference.name === reference.body))
      return expander.resolve(reference, value);
    if (before?.text) return before;
    return withEarlierValue(name, valueOrDefault(reference, value, lookup), lookup, expander, depth + 1);
  }

  const own = findReferences(value.text).filter(isOwn);
  return value.replace(own.map((each) => ({ start: each.start, end: each.end, by: earlier(each) })));
}
