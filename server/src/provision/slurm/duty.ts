import type { Action } from "../../pools/actions/action";
import { planAction } from "../../pools/actions/plan";
import type { Decision, Duty, Move } from "../duty";
import { planSubmission, reasonsOf } from "./actions/launch";
import { cleaning, retirement } from "./actions/nodes";
import { withdrawal } from "./actions/withdraw";
import type { Guest } from "./guest";
import { summarise } from "./join";
import type { PilotPlan } from "./model";
import { observe, type Sight } from "./observe";
import { planPilots } from "./plan";
import { decideRoom } from "./room";

export function slurmDuty(guest: Guest): Duty {
  const { tag, pool, schedd } = guest;
  const settings = { ...guest.settings, ...guest.controller };
  return { tag, pool, schedd, settings, decide: async (signal) => (await survey(guest, signal)).decision };
}

/** Looks and decides, and changes nothing. */
export async function survey(guest: Guest, signal?: AbortSignal) {
  const sight = await observe(guest, signal);
  const plan = planPilots(sight);
  const room = await decideRoom(guest, sight, plan, signal);
  const decision: Decision = {
    summary: summarise(sight),
    notes: [...sight.notes, ...plan.notes, ...room.notes],
    // What is withdrawn no longer counts against the caps, so that comes before the launch.
    moves: [...tidying(guest, sight, plan), ...launching(guest, sight, plan), ...room.moves],
  };
  return { sight, plan, decision };
}

/** A move for each target, so that one that keeps failing holds up no other. */
function tidying(guest: Guest, { queue, pilots }: Sight, { stale, withdrawals, retirements }: PilotPlan): Move[] {
  const move = (name: string, action: Action<object>, target: string, reason: string): Move => ({
    reason: `${action.verb({})} ${target}. ${reason}`,
    plan: (signal) => planAction(guest.pool, { name, action, options: {} }, [target], signal),
  });
  return [
    ...stale.map(({ node, reason }) => move("slurm-clean", cleaning(guest, queue), node, reason)),
    ...withdrawals.flatMap(({ id, reason }) =>
      pilots.flatMap((pilot) =>
        pilot.id === id ? move("slurm-withdraw", withdrawal(guest, queue, pilot, reason), id, reason) : [],
      ),
    ),
    ...retirements.map(({ node, reason }) => move("slurm-retire", retirement(guest), node, reason)),
  ];
}

function launching(guest: Guest, sight: Sight, { launches }: PilotPlan): Move[] {
  if (launches.length === 0) return [];
  return [
    {
      reason: `Launch ${reasonsOf(launches).join(" ")}`,
      plan: (signal) => planSubmission(guest, sight, launches, signal),
    },
  ];
}
