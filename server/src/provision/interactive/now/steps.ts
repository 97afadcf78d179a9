/** The changes that start a job now. Each is an ordinary step, with its own read-back and its own place in the log. */
import type { ClassAd } from "../../../classad/ad";
import { unparseValue } from "../../../classad/unparse";
import type { Evidence, Step } from "../../../pools/actions/action";
import { changed, unchanged, unsure } from "../../../pools/actions/jobs/evidence";
import { exactly } from "../../../pools/jobs/constraint";
import { parseJobName } from "../../../pools/jobs/ids";
import { inQueue } from "../../../pools/jobs/look-up";
import { toJob } from "../../../pools/model/job";
import { actOnJobs, editJobs } from "../../../tools/condor-act-on-jobs";
import { reassignSlots } from "../../../tools/condor-now";
import { batchOf } from "../../own-jobs";
import { FORWARD } from "../forward";
import { NOT_TAKEN, TAKEN_ATTRIBUTES, TAKEN_BY, TAKEN_SECONDS, TAKEN_UNTIL } from "../taken";
import type { Choice, Prospect, Venue } from "./model";
import { watchJob } from "./watch";

/** One try at one choice. */
export interface Attempt extends Pick<Prospect, "venue" | "id" | "job"> {
  readonly choice: Choice;
  /** What marks the job and its victims as this attempt's. */
  readonly token: string;
  /** On the schedd's clock. */
  readonly now: number;
}

const only = (...ids: readonly string[]) => `(${exactly(ids.map(parseJobName))})`;
const idsOf = ({ id, choice }: Attempt) => [id, ...choice.victims.map((victim) => victim.id)];

/** The job still waits, or a victim still has the slot that was judged. */
function asSeen({ id, choice }: Attempt): string {
  const victims = choice.victims.map(({ id, slot, ad }) => {
    const since = `JobCurrentStartDate =?= ${ad.number("JobCurrentStartDate") ?? "undefined"}`;
    return `${only(id)} && JobStatus == 2 && RemoteHost =?= ${unparseValue(slot)} && ${since}`;
  });
  return `(${[`${only(id)} && JobStatus == 1`, ...victims].join(" || ")})`;
}

/** Test and set, in one transaction of the schedd's. The job is marked too, lest two callers each evict for it. */
export function takeStep(attempt: Attempt): Step {
  const { venue, token, now } = attempt;
  const ids = idsOf(attempt);
  const call = editJobs(`${asSeen(attempt)} && ${NOT_TAKEN}`, TAKEN_BY, unparseValue(token), batchOf(venue, ids));
  return {
    targets: ids,
    consequences: [],
    // The constraint is tried anew for each attribute, in the order of their names. So the one that it tests sorts last.
    calls: [
      {
        ...call,
        gist: `mark ${ids.join(", ")} as taken, unless another caller has`,
        args: [FORWARD, ...call.args, TAKEN_UNTIL, String(now + TAKEN_SECONDS)],
      },
    ],
    readBack: readEach(venue, (id, ad) =>
      ad?.string(TAKEN_BY) === token
        ? changed(`${id} is taken.`)
        : unchanged(`${id} has changed, or another caller has it.`),
    ),
  };
}

/** A victim that has lost its slot keeps its mark, by which a placeholder is known to be used. */
export function giveBackStep(attempt: Attempt): Step {
  const { venue, id, token } = attempt;
  const ids = idsOf(attempt);
  const constraint = `(${only(id)} || ${asSeen(attempt)}) && ${TAKEN_BY} =?= ${unparseValue(token)}`;
  const call = editJobs(constraint, TAKEN_UNTIL, "0", batchOf(venue, ids));
  return {
    targets: ids,
    consequences: [],
    calls: [{ ...call, args: [FORWARD, ...call.args] }],
    readBack: readEach(venue, (id, ad) =>
      ad?.string(TAKEN_BY) === token && ad.number(TAKEN_UNTIL) !== 0
        ? unchanged(`${id} stays marked for up to ${TAKEN_SECONDS} s.`)
        : changed(`${id} is given back.`),
    ),
  };
}

export function handOverStep({ venue, id, job, choice }: Attempt): Step {
  const victims = choice.victims.map((victim) => victim.id);
  const shadows = (ad: ClassAd) => ad.number("NumShadowStarts") ?? 0;
  // A job that cannot start may be idle again by the next look.
  const hasMoved = (ad: ClassAd) => toJob(ad).state !== "idle" || shadows(ad) > shadows(job);
  return {
    targets: [id],
    consequences: [],
    calls: [reassignSlots({ collector: venue.access.collector, schedd: venue.schedd.name, job: id, victims })],
    async readBack(_targets, signal) {
      const seen = await watchJob(venue, id, hasMoved, signal);
      if (!seen) return new Map([[id, unsure(`${id} has left the queue.`)]]);
      const fact = `${id} is ${toJob(seen).state}.`;
      return new Map([[id, hasMoved(seen) ? changed(fact) : unchanged(fact)]]);
    },
  };
}

/** An evicted placeholder is idle, and would get the slot back as soon as the job ended. */
export function removeStep(venue: Venue, ids: readonly string[]): Step {
  return {
    targets: ids,
    consequences: [],
    calls: [actOnJobs("condor_rm", [], ids, batchOf(venue, ids))],
    readBack: readEach(venue, (id, ad) =>
      !ad || toJob(ad).state === "removed" ? changed(`${id} is removed.`) : unchanged(`${id} is still in the queue.`),
    ),
  };
}

function readEach({ access, schedd }: Venue, judge: (id: string, ad?: ClassAd) => Evidence): Step["readBack"] {
  return async (ids, signal) => {
    const search = { schedd: schedd.name, constraint: only(...ids), attributes: TAKEN_ATTRIBUTES };
    const ads = await inQueue(access, search, signal);
    return new Map(ids.map((id) => [id, judge(id, ads.get(id))]));
  };
}
