import facts from "./data/knobs.json";
import { existsIn } from "./history";
import type { Knob, Scope } from "./knob";
import { perRelease } from "./lazy";
import { OLDEST } from "./release";

export type { Knob, KnobType, Scope } from "./knob";

const EXPRESSIONS: readonly (readonly [Scope, RegExp])[] = [
  [
    { my: "machine", target: "job" },
    /^(?:START|RANK|SUSPEND|CONTINUE|PREEMPT|KILL|WANT_(?:SUSPEND|VACATE|HOLD)|MAXJOBRETIREMENTTIME|MachineMaxVacateTime)$/i,
  ],
  [{ my: "machine", target: "job" }, /^(?:NEGOTIATOR_(?:PRE|POST)_JOB_RANK|PREEMPTION_(?:REQUIREMENTS|RANK))$/i],
  [{ my: "machine" }, /^(?:IS_OWNER|HIBERNATE|DEFRAG_(?:REQUIREMENTS|RANK|WHOLE_MACHINE_EXPR))$/i],
  [{ my: "job" }, /^SYSTEM_PERIODIC_(?:HOLD|RELEASE|REMOVE|VACATE)$/i],
];

const all = Object.entries<{ default?: string }>(facts).map(([name, fact]): Knob => ({
  name,
  ...fact,
  since: OLDEST,
  type: EXPRESSIONS.some(([, names]) => names.test(name)) ? "expression" : "string",
  scope: EXPRESSIONS.find(([, names]) => names.test(name))?.[0],
}));

/** The knobs whose names are fixed. */
export const KNOBS = all.filter(({ name }) => !name.includes("<"));

const byName = new Map(KNOBS.map((knob) => [knob.name.toLowerCase(), knob]));
const composed = all
  .filter(({ name }) => name.includes("<"))
  .map((knob) => ({ knob, pattern: new RegExp(`^${knob.name.replace(/<[^>]*>/g, "[\\w.]+")}$`, "i") }));

export function findKnob(name: string): Knob | undefined {
  return byName.get(name.toLowerCase()) ?? composed.find(({ pattern }) => pattern.test(name))?.knob;
}

/** `SCHEDD.MAX_JOBS_RUNNING` sets the knob after the dot, for one daemon. */
export function withoutPrefix(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export const knobsOf = perRelease((release): readonly Knob[] => KNOBS.filter((knob) => existsIn(knob, release)));

export function composedKnobs(): readonly Knob[] {
  return composed.map(({ knob }) => knob);
}
