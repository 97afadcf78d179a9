import { partition } from "../../pools/model/group";
import { chunks } from "../../pools/chunks";
import { count } from "../../text/wording";
import type { Decision, Duty, Move, Note } from "../duty";
import { removalReason } from "../removal-reason";
import { JOBS_A_COMMAND } from "../tags";
import type { Fleet } from "./fleet";
import { observeSlots } from "./guest-slots";
import { notesOnHosts, notesOnOffline } from "./hosting";
import { joinGuests, summarise } from "./join";
import { observe, type Sight } from "./observe";
import { planFleet } from "./plan";
import { byReason, nameJobs } from "./plan/notes";
import type { FleetJob, FleetPlan } from "./sight";
import { planSighting } from "./sightings";
import { planBatch } from "./submit/batch";
import { planRemoval } from "./submit/removal";
import { decideUpkeep } from "./submit/upkeep";

export function fleetDuty(fleet: Fleet): Duty {
  const { tag, pool, schedd, vmPool } = fleet;
  return {
    ...{ tag, pool, schedd },
    settings: { ...fleet.settings, ...fleet.controller },
    otherPools: [vmPool],
    decide: async (signal) => (await survey(fleet, signal, true)).decision,
  };
}

/** Looks and decides, and changes nothing. */
export async function survey(fleet: Fleet, signal?: AbortSignal, thrifty = false) {
  const sight = await observe(fleet, signal, thrifty);
  const plan = planFleet(sight);
  const upkeep = await decideUpkeep(fleet, sight.queue, signal);
  const hosts = await askAboutHosts(fleet, sight, plan, signal);
  const launching = plan.batches.map((batch): Move => ({
    reason: `Submit ${count(batch.count, "guest")}. ${batch.reason}`,
    plan: (signal) => planBatch(fleet, sight.queue, batch, signal),
  }));
  const decision: Decision = {
    summary: summarise(sight),
    notes: [...sight.notes, ...plan.notes, ...notesOnFailures(sight), ...hosts, ...upkeep.notes],
    moves: [...upkeep.moves, ...recording(fleet, sight, plan), ...removing(fleet, sight, plan), ...launching],
  };
  return { sight, plan, decision };
}

async function askAboutHosts(fleet: Fleet, { guests, requests }: Sight, { wanted }: FleetPlan, signal?: AbortSignal) {
  const vm = requests[0]?.vm ?? (wanted > 0 ? fleet.settings : undefined);
  const noneRuns = !guests.some(({ job }) => job.state === "running");
  return [...(vm && noneRuns ? await notesOnHosts(fleet, vm, signal) : []), ...(await notesOnOffline(fleet, signal))];
}

function notesOnFailures({ failures }: Sight): Note[] {
  return byReason(failures, ({ cause }) => cause).map(([cause, alike]) => {
    return { level: "warning", code: "guest-failed", message: `${nameJobs(alike)} failed. ${cause}` };
  });
}

function recording(fleet: Fleet, { queue }: Sight, { sightings }: FleetPlan): Move[] {
  return [...partition(sightings, ({ seen }) => seen).values()].flatMap((alike) => {
    const [{ seen }] = alike;
    const all = alike.map(({ job }) => job);
    return chunks(all, JOBS_A_COMMAND).map((jobs) => ({
      reason: `Record that a guest has ${seen}, in ${nameJobs(jobs)}.`,
      plan: (signal) => planSighting(fleet, queue, jobs, seen, signal),
    }));
  });
}

function removing(fleet: Fleet, sight: Sight, { removals }: FleetPlan): Move[] {
  return [...partition(removals, ({ kind, reason }) => removalReason(reason, kind === "failed"))].map(
    ([why, alike]) => {
      const jobs = alike.map(({ job }) => job);
      const [{ reason, hasServed }] = alike;
      return {
        reason: `Remove ${nameJobs(jobs)}. ${reason}`,
        plan: async (signal) =>
          planRemoval(fleet, sight.queue, await stillUnheard(fleet, jobs, signal), { reason: why, hasServed }, signal),
      };
    },
  );
}

/** A guest may have joined since the round began. */
async function stillUnheard(fleet: Fleet, jobs: readonly FleetJob[], signal?: AbortSignal) {
  if (!jobs.some(({ state }) => state === "running")) return jobs;
  const seen = { now: Date.now() / 1000, settings: fleet.settings, jobs, ...(await observeSlots(fleet, signal)) };
  return joinGuests(seen).guests.flatMap(({ job, standing }) =>
    standing === "idle" || standing === "busy" ? [] : job,
  );
}
