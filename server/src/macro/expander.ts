import type { Host } from "../classad/run";
import { Traced } from "../text/traced";
import { callFunction, FunctionFault } from "./functions";
import { findReferences, type Reference } from "./references";
import { hasUnknown, unknown } from "./unknown";

/** A macro's value as it was written, or nothing if it is not set. */
export type Lookup = (name: string) => Traced | undefined;

export interface Macros {
  readonly lookup: Lookup;
  readonly host: Host;
  /** Absent where the daemon's environment is not known. */
  readonly environment?: (name: string) => string | undefined;
}

/** Something that HTCondor would hang on or die of. The reference expands to an unknown value. */
export interface ExpansionFault {
  readonly kind: "cycle" | "too-large" | "function";
  readonly reference: Traced;
  readonly message: string;
}

/** Far above real use, and low enough that a macro bomb is over at once. */
export const MAX_LENGTH = 1 << 20;
const MAX_DEPTH = 200;
const MAX_PASSES = 20;
const EMPTY = Traced.computed("");
const DOLLAR = Traced.computed("$");

export const TOO_LARGE = `This expands to more than ${MAX_LENGTH >> 20} MiB. Look for macros that each repeat the one before.`;

/** How much text may yet be made. Expanders can share one, so that a bomb cannot be set off again and again. */
export class Budget {
  left = 64 * MAX_LENGTH;
}

/** Expands macros against one fixed set of definitions, each of them once. */
export class Expander {
  /** In what has been expanded so far. */
  readonly faults: ExpansionFault[] = [];
  /** Whether any of that came from `$ENV()`. */
  usedEnvironment = false;
  private readonly expanded = new Map<Traced, Traced>();
  /** With the names by which they were reached. */
  private readonly underWay = new Map<Traced, string>();

  constructor(
    private readonly macros: Macros,
    private readonly budget = new Budget(),
  ) {}

  expand(value: Traced): Traced {
    const expanded = this.expandAllButDollar(value, "");
    if (!expanded.text.includes("$")) return expanded;
    // Last of all, so that it cannot begin another reference.
    return expanded.replace(dollarsIn(expanded.text).map((span) => ({ ...span, by: DOLLAR })));
  }

  /** What one reference stands for. */
  resolve(reference: Reference, within: Traced): Traced {
    const site = () => within.slice(reference.start, reference.end);
    if (reference.function !== "") return this.call(reference, site());
    if (hasUnknown(reference.name)) return unknown(reference.name);
    return this.follow(valueOrDefault(reference, within, this.macros.lookup), reference.name, site);
  }

  private expandAllButDollar(value: Traced, name: string): Traced {
    let result = this.expanded.get(value);
    if (result) return result;
    if (!value.text.includes("$")) return value;
    this.underWay.set(value, name);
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
      const replacements = references.map((each) => ({
        start: each.start,
        end: each.end,
        by: this.resolve(each, current),
      }));
      const length = replacements.reduce((sum, { by }) => sum + by.text.length, 0);
      if (length > MAX_LENGTH || (this.budget.left -= length) < 0) break;
      current = current.replace(replacements);
    }
    return this.fail("too-large", value, TOO_LARGE);
  }

  private follow(value: Traced, name: string, site: () => Traced): Traced {
    if (this.underWay.has(value)) {
      const inner = [...this.underWay].slice([...this.underWay.keys()].indexOf(value) + 1).map(([, each]) => each);
      const path = [name, ...inner, name].join(" → ");
      return this.fail("cycle", site(), `${name} refers to itself (${path}), so HTCondor would expand it for ever.`);
    }
    if (this.underWay.size < MAX_DEPTH) return this.expandAllButDollar(value, name);
    return this.fail("too-large", site(), `Macros refer to macros more than ${MAX_DEPTH} deep here.`);
  }

  private call(reference: Reference, site: Traced): Traced {
    const { lookup, host, environment } = this.macros;
    this.usedEnvironment ||= reference.function === "ENV";
    const valueOf = (name: string) => {
      const value = /^[\w./]+$/.test(name) ? lookup(name) : undefined;
      return value && this.follow(value, name, () => site).text;
    };
    try {
      const result = callFunction(reference, { host, environment, valueOf });
      return result === undefined ? unknown(site.text) : Traced.computed(result);
    } catch (error) {
      if (error instanceof FunctionFault) return this.fail("function", site, error.message);
      throw error;
    }
  }

  private fail(kind: ExpansionFault["kind"], reference: Traced, message: string): Traced {
    // After the first, a bomb's faults are only its echoes.
    if (kind !== "too-large" || !this.faults.some((fault) => fault.kind === kind))
      this.faults.push({ kind, reference, message });
    return unknown(kind);
  }
}

/** What `$(NAME:default)` stands for, not yet expanded. The default also replaces an empty value. */
export function valueOrDefault({ name, bodyStart, body }: Reference, within: Traced, lookup: Lookup): Traced {
  const value = lookup(name);
  if (value?.text || name === body) return value ?? EMPTY;
  return within.slice(bodyStart + name.length + 1, bodyStart + body.length);
}

/** HTCondor reads on from each dollar sign that it puts in, which may start another $(DOLLAR), or make one a $$(...). */
function dollarsIn(text: string): { start: number; end: number }[] {
  const again = /(\(DOLLAR\))*/iy;
  const spans: { start: number; end: number }[] = [];
  for (const { start, end } of findReferences(text).filter(isDollar)) {
    if (spans.at(-1)?.end === start) continue;
    again.lastIndex = end;
    spans.push({ start, end: end + (again.exec(text)?.[0].length ?? 0) });
  }
  return spans;
}

function isDollar(reference: Reference): boolean {
  return reference.function === "" && reference.body.toUpperCase() === "DOLLAR";
}
