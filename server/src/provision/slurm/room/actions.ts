/** The drain actions, with the guards that an unattended controller needs. */
import { quoteString } from "../../../classad/printer";
import type { Action, Step } from "../../../pools/actions/action";
import { cancelDrainsOf } from "../../../pools/actions/daemons/cancel-drain";
import { drain } from "../../../pools/actions/daemons/drain";
import { type Plan, planAction } from "../../../pools/actions/plan";
import { UserError } from "../../../text/errors";
import { someOf } from "../../../text/wording";
import { editJobs } from "../../../tools/condor-act-on-jobs";
import { batchOf, type Queue } from "../../own-jobs";
import { ownAmong } from "../../tags";
import type { Guest } from "../guest";
import type { ChosenMachine, Clearing } from "./choose";
import { reasonPrefix, ROOM_MARK } from "./drains";

export function planClearing(
  guest: Guest,
  queue: Queue,
  { pilots, machines }: Clearing,
  signal?: AbortSignal,
): Promise<Plan> {
  const reason = `${reasonPrefix(guest.settings)} room for pilot ${someOf(pilots, 4)}`;
  const action: Action<object> = {
    noun: drain.noun,
    tools: [...drain.tools, "condor_qedit"],
    verb: () => "Drain",
    async prepare(access, names, _options, signal) {
      const prepared = await drain.prepare(access, names, { reason, resume: true }, signal);
      // A part of the machines would lose work, and still not start the job.
      const [refusal] = prepared.refusals.values();
      if (refusal !== undefined) throw new UserError(`Nothing was drained. ${refusal}`);
      const marks = (step: Step) =>
        machines.filter(({ name }) => step.targets.includes(name)).map((each) => mark(queue, each));
      return {
        ...prepared,
        steps: prepared.steps.map((step) => ({ ...step, calls: [...marks(step), ...step.calls] })),
      };
    },
  };
  const names = machines.map(({ name }) => name);
  return planAction(guest.pool, { name: "make-room", action, options: {} }, names, signal);
}

/** It comes before the drain, and stops it if the pilots no longer wait. */
function mark(queue: Queue, { mark, pilots }: ChosenMachine): Step["calls"][number] {
  return {
    ...editJobs(`${ownAmong(queue.tag, pilots)} && JobStatus == 1`, ROOM_MARK, quoteString(mark), batchOf(queue, [])),
    parseFailure({ stderr }) {
      if (!stderr.includes("Failed to set attribute")) return undefined;
      throw new UserError(`Pilot ${someOf(pilots)} no longer waits, or you may not edit it.`);
    },
  };
}

export function planCancel(
  { pool, settings }: Guest,
  machines: readonly string[],
  signal?: AbortSignal,
): Promise<Plan> {
  const action = cancelDrainsOf(reasonPrefix(settings));
  return planAction(pool, { name: "cancelDrain", action, options: {} }, machines, signal);
}
