import { UserError } from "../text/errors";

/** Which ads are wanted, and how much of each. */
export interface Selection {
  /** A ClassAd expression that is known to parse. */
  readonly constraint?: string;
  /** Absent for whole ads. */
  readonly attributes?: readonly string[];
  /** Give the attributes' values in place of their expressions. One that an ad lacks is then `undefined`. */
  readonly evaluated?: boolean;
}

/** Without a collector the tools use the machine's own pool. Never two: they would silently use only the last. */
export function poolArguments(collector: string | undefined): string[] {
  return collector === undefined ? [] : ["-pool", nameArgument(collector)];
}

export function selectionArguments({ constraint, attributes, evaluated }: Selection): string[] {
  // In parentheses, so that one which starts with a minus sign is not taken for an option.
  const which = constraint === undefined ? [] : ["-constraint", `(${constraint})`];
  // Not -json, which does not tell the string "/Expr(1)/" from an expression once it is parsed.
  if (attributes === undefined) return [...which, "-long"];
  if (evaluated) return [...which, ...valueArguments(attributes)];
  return [...which, "-long", "-attributes", attributes.join(",")];
}

/** Labelled, quoted, one a line, a gap between ads: the form of -long, with values in place of expressions. */
export function valueArguments(attributes: readonly string[]): string[] {
  // The tools would take anything else for an option or an expression.
  const odd = attributes.find((name) => !/^[A-Za-z_]\w*$/.test(name));
  if (odd !== undefined) throw new UserError(`"${odd}" is not an attribute's name. Use letters, digits and _ only.`);
  return ["-af:lVng", ...attributes];
}

/** The tools have no "--", and names come from ads, which whoever runs a daemon writes. */
export function nameArgument(name: string): string {
  if (name === "" || name.startsWith("-")) {
    throw new UserError(`HTCondor's tools would not take "${name}" for a name. Rename the daemon.`);
  }
  return name;
}
