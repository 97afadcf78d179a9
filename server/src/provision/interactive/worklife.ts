/**
 * A startd closes a claim that is older than CLAIM_WORKLIFE the moment that its job leaves. condor_now then evicts the
 * job, and starts nothing. No ad shows that knob, so each startd is asked.
 */
import type { ClassAd } from "../../classad/ad";
import type { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import { Scope } from "../../classad/value";
import { partition } from "../../pools/model/group";
import type { Access } from "../../pools/pool";
import { knobsOf } from "../../tools/condor-config-val";
import { ToolError } from "../../tools/tool-error";

const KNOB = "CLAIM_WORKLIFE";
const DEFAULT_SECONDS = 1200;

/**
 * In seconds, by whole slot ad. Undefined where there is no limit. A startd that does not answer is taken to have
 * HTCondor's default, and its slots are passed to `onSilence`.
 */
export async function readWorklives(
  { runner }: Access,
  slots: readonly ClassAd[],
  evaluator: Evaluator,
  signal?: AbortSignal,
  onSilence?: (slot: ClassAd) => void,
): Promise<Map<ClassAd, number | undefined>> {
  const worklives = new Map<ClassAd, number | undefined>(slots.map((slot) => [slot, DEFAULT_SECONDS]));
  const asked = [...partition(slots, (slot) => slot.string("MyAddress") ?? "")].map(async ([address, own]) => {
    const startd = { address, label: `the startd of ${own[0].string("Name") ?? address}` };
    try {
      const knobs = await runner.run(knobsOf(startd, [...new Set(own.flatMap(knobsFor))]), signal);
      const texts = new Map(knobs.map(({ name, value }) => [name, value]));
      for (const slot of own) {
        const [text = ""] = knobsFor(slot).flatMap((name) => texts.get(name) ?? []);
        const value = evaluator.evaluate(parseExpression(text).expr, Scope.of(slot));
        const isLimit = (typeof value === "bigint" || typeof value === "number") && value >= 0;
        worklives.set(slot, isLimit ? Number(value) : undefined);
      }
    } catch (error) {
      if (!(error instanceof ToolError) || signal?.aborted) throw error;
      for (const slot of own) onSilence?.(slot);
    }
  });
  await Promise.all(asked);
  return worklives;
}

/** The first that is set counts. A dynamic slot has its parent's type, negated. */
function knobsFor(slot: ClassAd): string[] {
  return [`SLOT_TYPE_${Math.abs(slot.number("SlotTypeID") ?? 0)}_${KNOB}`, KNOB];
}
