import { type ClassAd, Key } from "../classad/ad";
import { childrenOf, type Expr, qualifierOf } from "../classad/ast";
import { isSpecialName } from "../classad/lookup";

/** These can see more than their arguments' values, or do not give the same answer twice. */
const UNPREDICTABLE = /^(?:eval|evalInEachContext|countMatches|unparse|unresolved|random)$/i;

/**
 * The one attribute of a slot that a job's clause turns on, if it is plain that there is just one.
 * Slots that have the same literal there then get the same verdict, and most clauses are of this kind.
 */
export function soleAttribute(clause: Expr, job: ClassAd): Key | undefined {
  const ofSlot = new Set<string>();
  const parts = new Set([clause]);
  for (const part of parts) {
    if (part.kind === "record" || part.kind === "subscript") return undefined;
    if (part.kind === "call" && UNPREDICTABLE.test(part.name.text)) return undefined;
    if (part.kind !== "reference" && part.kind !== "select") {
      for (const child of childrenOf(part)) parts.add(child);
      continue;
    }
    const side = qualifierOf(part);
    const isPlain =
      part.kind === "reference" ? !part.absolute : (side === "my" || side === "target") && !job.lookup(side);
    if (!isPlain || isSpecialName(part.name.text)) return undefined;
    const own = side === "target" ? undefined : job.lookup(part.name.text);
    if (own) parts.add(own);
    else if (side !== "my") ofSlot.add(part.name.text.toLowerCase());
  }
  const [name, other] = ofSlot;
  return name === undefined || other !== undefined ? undefined : new Key(name);
}
