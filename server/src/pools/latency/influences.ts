/** Whether priorities and ranks decide anything on the slots that a job can use, as the pool is now. */
import { count, someOf } from "../../text/wording";
import { namesOf, type Offers } from "../explain/offers";
import { submitterName } from "../explain/submitter";
import { findContest, jobsIn } from "./contest";
import type { Scene } from "./gather";
import type { Influence } from "./model";
import { rankSlots, yieldingSlots } from "./slot-ranks";

type Ruling = Omit<Influence, "factor">;

/** Nothing, if no slot matches or the slots could not be read. */
export function findInfluences(scene: Scene): Influence[] {
  const { offers } = scene.situation;
  if (!offers?.matching.length) return [];
  const [user, job] = priorities(scene, offers);
  return [
    { factor: "user-priority", ...user },
    { factor: "job-priority", ...job },
    { factor: "machine-rank", ...machineRank(scene, offers) },
    ...rankSlots(scene, offers),
  ];
}

function priorities({ situation, idle, pace }: Scene, offers: Offers): [user: Ruling, job: Ruling] {
  if (!idle) {
    const unknown = { decides: "unknown", why: "The other idle jobs could not be read." } as const;
    return [unknown, unknown];
  }
  const { schedd, submitter } = situation;
  const { wanting, spare } = findContest(situation, idle, offers);
  if (spare) {
    const why = `There is room for ${count(spare.room, "job")} in ${namesOf(spare.slots)}, with ${spare.demand} to place there.`;
    return [ruling(false, why), ruling(false, why)];
  }
  const others = wanting.filter(({ sample }) => submitterName(sample) !== submitter.name);
  const names = someOf([...new Set(others.map(({ sample }) => submitterName(sample)))], 5);
  const own = jobsIn(wanting.filter((kind) => !others.includes(kind) && kind.schedd === schedd));
  const mayPreempt = pace.isTrue("NEGOTIATOR_CONSIDER_PREEMPTION") && pace.isOff("PREEMPTION_REQUIREMENTS") === false;
  const alone = mayPreempt
    ? ruling(true, "No other user waits for these slots, but PREEMPTION_REQUIREMENTS may let a better priority evict.")
    : ruling(false, "No other user waits for these slots.");
  return [
    others.length === 0
      ? alone
      : ruling(
          true,
          `These slots lack room for the ${count(jobsIn(wanting), "job")} that want them, some from ${names}.`,
        ),
    own > 1
      ? ruling(true, `It orders the ${own} jobs of ${submitter.name} that want these slots, and no one else's.`)
      : ruling(false, `It orders only one user's jobs, and ${submitter.name} has no other that wants these slots.`),
  ];
}

function machineRank({ situation, pace }: Scene, { free }: Offers): Ruling {
  if (free.length > 0) return ruling(false, "A slot is free, so no job need be evicted.");
  const yielding = yieldingSlots(situation);
  if (yielding.length === 0)
    return ruling(false, "No busy slot that fits ranks such a job above the one that it runs.");
  const preference = `Such a job outranks the running one on ${count(yielding.length, "slot")}`;
  const preempts = pace.isTrue("NEGOTIATOR_CONSIDER_PREEMPTION");
  if (preempts === undefined) return { decides: "unknown", why: `${preference}, but the negotiator was not read.` };
  return ruling(
    preempts,
    `${preference}, ${preempts ? "and may evict it" : "but NEGOTIATOR_CONSIDER_PREEMPTION is off"}.`,
  );
}

function ruling(matters: boolean, why: string): Ruling {
  return { decides: matters ? "when" : "nothing", why };
}
