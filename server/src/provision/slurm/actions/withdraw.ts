import type { Action, Step } from "../../../pools/actions/action";
import { changed, unchanged } from "../../../pools/actions/jobs/evidence";
import { UserError } from "../../../text/errors";
import { actOnJobs, reasonOption } from "../../../tools/condor-act-on-jobs";
import { batchOf, type Queue } from "../../own-jobs";
import { removalReason } from "../../removal-reason";
import { ownAmong } from "../../tags";
import type { Guest } from "../guest";
import type { Pilot } from "../model";
import { readNodes, readPilots } from "../observe";

const TOOL = "condor_rm";
const STILL = { queued: "JobStatus == 1", running: "(JobStatus == 2 || JobStatus == 7)", held: "JobStatus == 5" };

/** Removes a pilot that serves no node, if it still stands as it did when that was decided. */
export function withdrawal(guest: Guest, queue: Queue, { id, state, node }: Pilot, reason: string): Action<object> {
  return {
    noun: "pilot",
    tools: ["condor_q", TOOL],
    verb: () => "Withdraw pilot",
    async prepare(_access, _names, _options, signal) {
      const pilot = (await readPilots(guest, queue, signal)).pilots.find((each) => each.id === id);
      const hasNode = async () => (await readNodes(guest, signal)).some(({ name }) => name === node);
      const stays = pilot?.state !== state || (state === "running" && (await hasNode()));
      const why = removalReason(reason, state !== "queued");
      return { steps: stays ? [] : [withdrawStep(guest, queue, pilot, why)], refusals: new Map() };
    },
  };
}

export function withdrawStep(guest: Guest, queue: Queue, { id, state }: Pilot, reason: string): Step {
  if (state === "leaving") throw new UserError(`Pilot ${id} is already leaving.`);
  // The schedd tests and removes in one go, so a pilot that starts at the last moment stays.
  const constraint = `${ownAmong(queue.tag, [id])} && ${STILL[state]}`;
  return {
    targets: [id],
    consequences: [`Pilot ${id} is ${state} and serves no node, so it is removed from the queue.`],
    calls: [actOnJobs(TOOL, reasonOption(TOOL, reason), ["-constraint", constraint], batchOf(queue, [id]))],
    async readBack(_targets, signal) {
      const now = (await readPilots(guest, queue, signal)).pilots.find((pilot) => pilot.id === id)?.state ?? "leaving";
      return new Map([
        [id, now === "leaving" ? changed(`Pilot ${id} is withdrawn.`) : unchanged(`pilot ${id} is ${now}.`)],
      ]);
    },
  };
}
