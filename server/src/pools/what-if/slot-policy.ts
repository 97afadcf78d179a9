/** A slot as its startd has it: with the policy in its ad, where each expression can refer to the others. */
import type { ClassAd, Entry } from "../../classad/ad";
import { literal } from "../../classad/ast";
import { UNDEFINED } from "../../classad/value";
import type { Knobs } from "./knobs";
import { SLOT_KNOBS, SLOT_TYPE } from "./policies";
import type { Trial } from "./trial";

const DEFAULTS: Knobs = {
  START: "true",
  CONTINUE: "true",
  PREEMPT: "false",
  SUSPEND: "false",
  WANT_HOLD: "false",
  WANT_SUSPEND: "false",
};

/** The collector adds these, so the startd never sees them. */
export const COLLECTORS_OWN = ["LastHeardFrom", "AuthenticatedIdentity", "AuthenticationMethod", "UpdatesTotal"].map(
  (name): Entry => [name, literal(UNDEFINED)],
);

export function startdOf(slot: ClassAd): string {
  return (slot.string("Name") ?? "").replace(/^slot[^@]*@/i, "");
}

/** The prefix of the knobs that are only for slots like this one. Older dynamic slots negate their parent's type. */
export function slotTypeOf(slot: ClassAd): string {
  return `SLOT_TYPE_${Math.abs(slot.number("SlotTypeID") ?? 0)}_`;
}

/** Whether the slot takes this knob, and not the one for its type or for another. */
export function governs(knob: string, slot: ClassAd, knobs: Knobs): boolean {
  return SLOT_TYPE.test(knob) ? knob.startsWith(slotTypeOf(slot)) : !knobs[slotTypeOf(slot) + knob];
}

/** What the knobs put into a slot's ad. One that is unset has its default, unless it is among those to `keep`. */
export function policyEntries(trial: Trial, keep: readonly string[]): (slot: ClassAd, knobs: Knobs) => Entry[] {
  const made = new Map<Knobs, Map<string, Entry[]>>();
  return (slot, knobs) => {
    const type = slotTypeOf(slot);
    const byType = made.get(knobs) ?? new Map<string, Entry[]>();
    const textOf = (knob: string) =>
      [knobs[type + knob], knobs[knob], keep.includes(knob) ? undefined : DEFAULTS[knob]].find(Boolean);
    const entries = byType.get(type) ?? [
      ...trial.attributes,
      ...trial.expressions.entries(Object.fromEntries(SLOT_KNOBS.map((knob) => [knob, textOf(knob)]))),
    ];
    made.set(knobs, byType.set(type, entries));
    return entries;
  };
}
