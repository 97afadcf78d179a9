/** Why a policy's effect cannot be counted, and what a count leaves out. */
import { childrenOf, type Expr } from "../../classad/ast";
import { parseExpression } from "../../classad/parser";
import { hasUnknown, showUnknown } from "../../macro/unknown";
import { count, someOf } from "../../text/wording";
import { type Knobs, unknownAmong, variantsOf } from "./knobs";
import type { Kind, Policy } from "./policies";
import { startdOf } from "./slot-policy";
import type { Trial } from "./trial";

/** Their results come from chance, or from files on the daemon's host. */
const UNKNOWABLE = /^(?:random|userMap|userHome)$/i;

export function obstacleTo({ knob, kind, tag }: Policy, knobs: Knobs, { expressions }: Trial): string | undefined {
  const text = knobs[knob] ?? "";
  if (hasUnknown(text)) return `cannot tell: it depends on ${unknownsIn(text)}, which the files do not give`;
  const list = knobs[`${kind}_NAMES`] ?? "";
  if (tag !== undefined && !variantsOf(kind, knobs).includes(knob)) {
    return hasUnknown(list)
      ? `cannot tell: ${kind}_NAMES depends on ${unknownsIn(list)}`
      : `has no effect unless ${kind}_NAMES lists ${tag}`;
  }
  if (text === "") return undefined;
  const expr = expressions.parse(text);
  if (!expr) return `cannot tell: this is no expression. ${parseExpression(text).findings[0]?.message ?? ""}`.trim();
  const called = unknowableIn(expr);
  return called && `cannot tell: only the daemon knows what ${called}() gives`;
}

function unknownsIn(text: string): string {
  const names = text.match(/\w+/g)?.filter(hasUnknown).map(showUnknown);
  return someOf([...new Set(names)], 3);
}

function unknowableIn(expr: Expr): string | undefined {
  if (expr.kind === "call" && UNKNOWABLE.test(expr.name.text)) return expr.name.text;
  return childrenOf(expr).map(unknowableIn).find(Boolean);
}

const SHADOWS =
  "A running job is judged by its shadow, which keeps the policy that it started with: a reconfig does not reach it.";
const COPIES = "The startd judges by its own copies of both ads, whose usage figures may be some minutes ahead.";
const SCOPE: Partial<Record<Kind, string>> = {
  START:
    "A job counts if START is true on any slot that is not draining. Its own requirements, and room, are not looked at.",
  SYSTEM_PERIODIC_HOLD: SHADOWS,
  SYSTEM_PERIODIC_REMOVE: SHADOWS,
  SYSTEM_PERIODIC_RELEASE:
    "It never releases jobs that wait for their input files, nor from HTCondor 9.11 those that their user held.",
  SYSTEM_PERIODIC_VACATE: "HTCondor reads this knob and never evaluates it. A job's own periodic_vacate does work.",
  SUBMIT_REQUIREMENT: "It is asked only at submission, so no queued job is touched. Their ads stand in for new ones.",
};

export function notesOn({ policy, pool, running }: Trial, knobs: Knobs): string[] {
  const startds = new Set(pool.slots.map(startdOf)).size;
  const sampled = policy.daemon === "startd" && policy.kind !== "START" && running.startd.size > 0;
  const gaps = policy.kind === "START" ? [] : running.gaps[policy.daemon];
  const unjudged = unknownAmong(knobs);
  return [
    `It is judged as if every ${policy.daemon} had this configuration.`,
    SCOPE[policy.kind] ?? COPIES,
    ...(unjudged.length > 0 ? [`Left out, for depending on something unknown: ${someOf(unjudged)}.`] : []),
    ...(sampled && running.startd.size < startds
      ? [
          `${running.startd.size} of ${count(startds, "startd")} said what they run. If they agree, the rest are taken to.`,
        ]
      : []),
    ...gaps,
    ...(gaps.length > 0 ? ["There, a policy that the files do not set is taken to have its default."] : []),
    ...pool.failures.map(({ schedd, message }) => `The jobs of ${schedd} are missing. ${message}`),
  ];
}
