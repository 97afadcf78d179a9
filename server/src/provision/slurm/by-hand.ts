/** What an admin asks for, in the editor or the shell. */
import { type Action, prepareEach } from "../../pools/actions/action";
import { type Plan, planAction } from "../../pools/actions/plan";
import { UserError } from "../../text/errors";
import { duration, someOf } from "../../text/wording";
import { findQueue } from "../own-jobs";
import { removalReason } from "../removal-reason";
import { dutyName } from "../tags";
import { checkCaps, planSubmission } from "./actions/launch";
import { cleanStep, jobsOn, retireStep } from "./actions/nodes";
import { withdrawStep } from "./actions/withdraw";
import type { Guest } from "./guest";
import type { Launch, Size, Verdict } from "./model";
import { observe, observeSlurm, readPilots, type Sight } from "./observe";
import { planPilots } from "./plan";
import { describeSize, fits } from "./plan/size";

const BY_HAND = "retired by hand";

export interface Order extends Size {
  readonly count: number;
}

/** Without an order, the pilots that the waiting jobs need. Either way the caps hold. */
export async function planLaunch(guest: Guest, order: Order | undefined, signal?: AbortSignal): Promise<Plan> {
  const sight = await observe(guest, signal, true);
  return planSubmission(guest, sight, order ? [ordered(order, sight)] : needed(sight), signal);
}

function needed(sight: Sight): readonly Launch[] {
  // Whoever asks has perhaps just mended what made the pilots fail.
  const { launches, verdicts } = planPilots({ ...sight, backOffUntil: undefined });
  if (launches.length > 0) return launches;
  const why = ({ job, reason }: Verdict) => `\n  job ${job}: ${reason}`;
  const cause = verdicts.length === 0 ? ": no Slurm job waits" : " for the jobs that wait";
  throw new UserError(
    `There is no pilot to launch${cause}. To launch one anyway, give its size.${verdicts.slice(0, 5).map(why).join("")}`,
  );
}

function ordered({ count, cores, memoryMiB, gpus }: Order, { settings, pilots, capacity }: Sight): Launch {
  if (![count, cores, memoryMiB, gpus + 1].every((amount) => Number.isInteger(amount) && amount > 0)) {
    throw new UserError("Give whole numbers: at least one pilot, one core and one MiB.");
  }
  const request = { cores, memoryMiB, gpus, features: [] };
  if (count > settings.caps.pilots) {
    throw new UserError(`The cap on pilots is ${settings.caps.pilots}. Ask for fewer, or raise caps.pilots.`);
  }
  const requests = Array.from({ length: count }, () => request);
  checkCaps(settings, pilots, requests);
  if (!capacity.some(({ total }) => fits(request, total))) {
    throw new UserError(`No machine that accepts pilots has ${describeSize(request)}. Ask for less.`);
  }
  const reason = `Each has ${describeSize(request)}, and is retired after ${duration(settings.idleMinutes * 60)} without a job.`;
  return { pilots: requests, jobs: [], reason };
}

/** Each name is a pilot's id or its node's name. No Slurm job is stopped. */
export function planRetire(guest: Guest, names: readonly string[], signal?: AbortSignal): Promise<Plan> {
  const action: Action<object> = {
    noun: "pilot",
    tools: ["condor_q", "condor_rm"],
    verb: () => "Retire",
    async prepare(_access, names, _options, signal) {
      const queue = await findQueue(guest, signal);
      const { nodes, jobs } = await observeSlurm(guest, signal);
      const { pilots, newer } = await readPilots(guest, queue, signal);
      const stepFor = (name: string) => {
        const isNamed = ({ id, node }: { id: string; node: string }) => name === id || name === node;
        if (newer.some(isNamed)) throw new UserError("A later Poolkeeper launched it. Retire it with that one.");
        const pilot = pilots.find(isNamed);
        const node = nodes.find((each) => each.name === (pilot?.node ?? name));
        if (!node) {
          if (pilot) return withdrawStep(guest, queue, pilot, removalReason(BY_HAND, false));
          throw new UserError(
            `It is no pilot or node of ${dutyName(guest.tag)}. "poolkeeper slurm status" lists them.`,
          );
        }
        const running = jobsOn(node.name, jobs);
        if (pilot?.state !== "running") return cleanStep(guest, node.name, running);
        if (node.states.includes("DRAIN")) throw new UserError(`Pilot ${pilot.id} is already retiring.`);
        const step = retireStep(guest, node.name, BY_HAND);
        const first = running.length > 0 ? [`Job ${someOf(running.map(({ id }) => id))} finishes there first.`] : [];
        return { ...step, consequences: [...step.consequences, ...first] };
      };
      const prepared = await prepareEach(names, (name) => Promise.resolve(stepFor(name)));
      return { ...prepared, consequences: ["While Slurm jobs wait, the controller may launch others."] };
    },
  };
  return planAction(guest.pool, { name: "slurm-retire", action, options: {} }, names, signal);
}
