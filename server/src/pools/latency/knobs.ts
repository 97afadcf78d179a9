/** The knobs that set the pace of a start. */
import { NEWEST, type Release, release } from "../../catalog/release";
import { ClassAd } from "../../classad/ad";
import { parseExpression } from "../../classad/parser";
import type { Knobs, Subject } from "../explain/facts";
import { holds, numberOf } from "../explain/values";

/** With the values that the daemons' code falls back on. Asked for some of them, a daemon says that they are not set. */
export const DEFAULTS = {
  schedd: {
    SCHEDD_MIN_INTERVAL: "5",
    SCHEDD_INTERVAL: "300",
    SCHEDD_INTERVAL_TIMESLICE: "0.05",
    SCHEDD_SEND_RESCHEDULE: "true",
    JOB_START_DELAY: "0",
    JOB_START_COUNT: "1",
    MAX_CONCURRENT_UPLOADS: "100",
  },
  negotiator: {
    NEGOTIATOR_CYCLE_DELAY: "20",
    NEGOTIATOR_MIN_INTERVAL: "5",
    NEGOTIATOR_INTERVAL: "60",
    NEGOTIATOR_CONSIDER_PREEMPTION: "true",
    PREEMPTION_REQUIREMENTS: "false",
    NEGOTIATOR_PRE_JOB_RANK: "0",
    NEGOTIATOR_POST_JOB_RANK: "0",
  },
  startd: { CLAIM_WORKLIFE: "1200" },
};

/** The first release whose negotiator has NEGOTIATOR_MIN_INTERVAL. */
const HAS_MIN_INTERVAL = release(9, 2);

export type DaemonKind = keyof typeof DEFAULTS;
export type KnobName = { [Kind in DaemonKind]: keyof (typeof DEFAULTS)[Kind] }[DaemonKind];

/** A daemon that could not be asked has no values, not its defaults. A value may be an expression, such as `2 * 60`. */
export class Pace {
  private readonly texts = new Map<string, string>();

  constructor(
    private readonly judge: Pick<Subject, "evaluator">,
    answers: Partial<Record<DaemonKind, Knobs>>,
    negotiator: Release = NEWEST,
  ) {
    for (const kind of ["schedd", "negotiator", "startd"] as const) {
      const knobs = answers[kind];
      if (!knobs) continue;
      for (const [name, fallback] of Object.entries(DEFAULTS[kind])) this.texts.set(name, knobs.get(name) ?? fallback);
    }
    if (negotiator < HAS_MIN_INTERVAL) this.texts.delete("NEGOTIATOR_MIN_INTERVAL");
  }

  has(name: KnobName): boolean {
    return this.texts.has(name);
  }

  shown(...names: readonly KnobName[]): Record<string, string> {
    return Object.fromEntries([...this.texts].filter(([name]) => names.some((wanted) => wanted === name)));
  }

  number(name: KnobName): number | undefined {
    const ad = this.within(ClassAd.from([]), name);
    return ad && numberOf(this.judge, name, ad);
  }

  isTrue(name: KnobName): boolean | undefined {
    const ad = this.within(ClassAd.from([]), name);
    return ad && holds(this.judge, name, ad);
  }

  /** Whether it is the word `false`. An expression that looks at ads is not, whatever it yields without them. */
  isOff(name: KnobName): boolean | undefined {
    const text = this.texts.get(name);
    return text === undefined ? undefined : text.trim().toLowerCase() === "false";
  }

  /** The ad with the knob's expression as an attribute of the same name. */
  within(ad: ClassAd, name: KnobName): ClassAd | undefined {
    const text = this.texts.get(name);
    if (text === undefined) return undefined;
    const { expr, findings } = parseExpression(text);
    return findings.length > 0 ? undefined : ad.with([[name, expr]]);
  }
}
