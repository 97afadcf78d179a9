/** What an admin asks for, in the editor or the shell. */
import { NEWEST, OLDEST, type Release } from "../../../catalog/release";
import type { Action, Step } from "../../../pools/actions/action";
import { type Plan, planAction } from "../../../pools/actions/plan";
import { chooseSchedd, listSchedds } from "../../../pools/jobs/schedds";
import type { Access, Pool } from "../../../pools/pool";
import type { Vm } from "../../../pools/settings/vm";
import { UserError } from "../../../text/errors";
import { count } from "../../../text/wording";
import { toolHost } from "../../../tools/condor-own-host";
import { accessTo } from "../../own-jobs";
import { SUBMIT_TOOLS, submitStep } from "../../submit-own";
import type { Fleet } from "../fleet";
import { checkImage } from "../launch/check-image";
import { checkCombination } from "../launch/combination";
import { countHosts, type HostCount } from "../launch/count-hosts";
import { vmSubmitText } from "../launch/submit-text";
import { newRequest } from "../requests/record";
import { inspectSite } from "./batch";
import { findFolder, launcherCalls, NO_FLEET } from "./folder";
import { guestsText, newGuests } from "./guests";
import { requestStep } from "./request";

/** So many plain VM jobs earn condor_submit one more deadline. */
const JOBS_A_DEADLINE = 500;

interface Destination {
  readonly pool: Pool;
  readonly schedd?: string;
}

export interface Order {
  readonly vm: Vm;
  readonly count: number;
  /** Without a fleet they are plain VM jobs, with no seed, and join nothing. */
  readonly to: Fleet | Destination;
  /** For a preview. A submission is always written for the release that takes it. */
  readonly release?: Release;
}

const fleetOf = ({ to }: Order) => ("tag" in to ? to : undefined);

/** Throws the cause and the cure for what no host could run. */
export function checkOrder({ vm, count, release }: Omit<Order, "to">, inFleet: boolean): void {
  if (!Number.isInteger(count) || count < 1) throw new UserError("Give a whole number of 1 or more as the count.");
  // While the release is not known, only what none would take.
  checkCombination(vm, release ?? OLDEST, inFleet);
}

/** The submit file, for a fleet with one guest as an example. It reads the image, and contacts no daemon. */
export async function draftSubmission(order: Order, signal?: AbortSignal) {
  const { vm, to } = order;
  const fleet = fleetOf(order);
  const access = accessTo(to.pool);
  const release = order.release ?? (await access.runner.run(toolHost(), signal)).release ?? NEWEST;
  checkOrder({ ...order, release }, fleet !== undefined);
  const image = await checkImage(access, vm, signal);
  const site = { release, image, folder: await findFolder(access, fleet?.tag.name ?? NO_FLEET, signal) };
  if (!fleet) return { image, text: vmSubmitText({ ...site, vm, jobs: order.count }) };
  const text = guestsText(fleet, site, newRequest(vm, order.count), newGuests(fleet, 1));
  return { image, text: `# A batch has a row for each guest. This guest and this request are examples.\n${text}` };
}

export async function previewSubmission(
  order: Order,
  signal?: AbortSignal,
): Promise<{ text: string; hosts: HostCount }> {
  const { image, text } = await draftSubmission(order, signal);
  return { text, hosts: await countHosts(order.to.pool, order.vm, image, signal, fleetOf(order)?.tag.account) };
}

/** Mints nothing and writes nothing. For a fleet it makes one request, however many guests that is for. */
export function planOrder(order: Order, signal?: AbortSignal): Promise<Plan> {
  const fleet = fleetOf(order);
  const target = count(order.count, fleet ? "guest" : "VM job");
  const action: Action<object> = {
    noun: "submission",
    tools: SUBMIT_TOOLS,
    verb: () => "Submit",
    async prepare(access, _names, _options, signal) {
      checkOrder(order, fleet !== undefined);
      const step = fleet
        ? await requestStep(fleet, newRequest(order.vm, order.count), target, signal)
        : await plainStep(access, order, target, signal);
      return { steps: [step], refusals: new Map() };
    },
  };
  return planAction(order.to.pool, { name: "vm-submit", action, options: {} }, [target], signal);
}

async function plainStep(
  access: Access,
  { vm, count, to }: Order,
  target: string,
  signal?: AbortSignal,
): Promise<Step> {
  const schedd = chooseSchedd(await listSchedds(access, signal), to.schedd);
  const site = await inspectSite({ access, schedd }, NO_FLEET, vm, false, signal);
  const consequences = [
    "They belong to no fleet: each boots a copy of the image as it is, and runs until it powers off or is removed.",
    `The jobs go to the schedd ${schedd.name}.`,
  ];
  const text = vmSubmitText({ ...site, vm, jobs: count });
  const step = submitStep({ access, schedd }, { target, text, consequences });
  const patience = 1 + Math.floor(count / JOBS_A_DEADLINE);
  const submitting = step.calls.map((call) => ({ ...call, patience }));
  return { ...step, calls: [...launcherCalls(schedd.host, site.folder, vm), ...submitting] };
}
