import { defaultOf } from "../../catalog/defaults";
import type { Release } from "../../catalog/release";
import { replaceWith } from "../../text/finding";
import type { ExpressionRule } from "./rule";

/** The negotiator adds these to either ad while it weighs a match. */
const ADDED_IN_MATCHING = /^(?:Remote|Submitter)/i;

export const wrongSide: ExpressionRule = {
  code: "wrong-side",
  severity: "warning",
  title: "MY. or TARGET. before an attribute of the other ad",
  explanation:
    "In a slot's policy `MY` is the slot and `TARGET` the job; in a job's expressions it is the other way " +
    "round. A name with either before it is looked for in that ad alone.",
  example: { wrong: "MY.RequestCpus > 1", right: "TARGET.RequestCpus > 1" },
  *check(expression) {
    const { scope, names } = expression.context;
    for (const { node, name, side, attribute } of expression.uses()) {
      if (!side || node.kind !== "select" || attribute || names.isOwn(name.text)) continue;
      const otherSide = side === "my" ? "target" : "my";
      const [here, there] = [scope?.[side], scope?.[otherSide]];
      if (!here || !there || ADDED_IN_MATCHING.test(name.text)) continue;
      if (here === "machine" && isCopiedToSlot(name.text, names.vocabulary.release)) continue;
      // The catalogue is sure of an attribute's ad only where the manual lists it.
      if (!names.vocabulary.findAttribute(there, name.text)?.manual) continue;
      const [written, proper] = [side.toUpperCase(), otherSide.toUpperCase()];
      yield {
        span: node.from,
        message: `${written} is the ${here} ad here, and ${name.text} is in the ${there} ad. Write ${proper}.${name.text}.`,
        fix: replaceWith(proper),
      };
    }
  },
};

/** The startd copies some attributes of a running job into its slot's ad. */
function isCopiedToSlot(name: string, release: Release): boolean {
  const copied = defaultOf("SYSTEM_STARTD_JOB_ATTRS", release) ?? "";
  return copied
    .toLowerCase()
    .split(/[\s,]+/)
    .includes(name.toLowerCase());
}
