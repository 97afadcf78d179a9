import type { ClassAd } from "../../classad/ad";
import type { Evaluator } from "../../classad/evaluator";

/** The values of a running daemon's knobs, keyed as asked. One that is unset is absent. */
export type Knobs = ReadonlyMap<string, string>;

export interface Negotiator {
  readonly name: string;
  readonly ad: ClassAd;
  readonly knobs?: Knobs;
  /** Its own records of users and groups. The collector lacks those of users who have had no share lately. */
  readonly accounts?: readonly ClassAd[];
}

/** A schedd's record of a user or a project, with its MaxJobsRunning. */
export interface LimitingRecord {
  readonly kind: "user" | "project";
  readonly name: string;
  readonly ad: ClassAd;
}

/** A job, and the moment at which it is judged. */
export interface Subject {
  readonly job: ClassAd;
  readonly schedd: string;
  /** In seconds, by the schedd's clock where that is known: it set the job's times. */
  readonly now: number;
  readonly evaluator: Evaluator;
}

/** What was read about an idle job's pool. What is absent could not be read, which is not the same as empty. */
export interface Facts extends Subject {
  readonly slots?: readonly ClassAd[];
  readonly scheddAd?: ClassAd;
  readonly scheddKnobs?: Knobs;
  /** Those of the job's user and project. */
  readonly records?: readonly LimitingRecord[];
  readonly negotiators?: readonly Negotiator[];
  /** The Accounting and Submitter ads. */
  readonly users?: readonly ClassAd[];
  /** Idle jobs of the same autocluster that the negotiator has turned down. */
  readonly alike: readonly ClassAd[];
  /** What could not be read, and why. */
  readonly unchecked: readonly string[];
}
