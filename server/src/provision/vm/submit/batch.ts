import { NEWEST } from "../../../catalog/release";
import type { Action } from "../../../pools/actions/action";
import { type Plan, planAction } from "../../../pools/actions/plan";
import { whyReadOnly } from "../../../pools/pool";
import type { Vm } from "../../../pools/settings/vm";
import { UserError } from "../../../text/errors";
import { count } from "../../../text/wording";
import type { Queue } from "../../own-jobs";
import { SUBMIT_TOOLS } from "../../submit-own";
import { dutyName } from "../../tags";
import type { Fleet } from "../fleet";
import { checkImage } from "../launch/check-image";
import { checkCombination } from "../launch/combination";
import type { Batch } from "../model";
import { readLedger } from "../requests/ledger";
import { checkAccessPoint, findFolder } from "./folder";
import { guestsStep, type Site } from "./guests";
import { roomFor } from "./room";

/** Mints nothing and writes nothing. It takes fewer guests, or none, if the queue has changed since they were wanted. */
export function planBatch(fleet: Fleet, queue: Queue, batch: Batch, signal?: AbortSignal): Promise<Plan> {
  const { request, reason } = batch;
  const targetOf = (amount: number) => count(amount, "guest") + (request ? ` for request ${request.id}` : "");
  const action: Action<object> = {
    noun: "batch",
    tools: SUBMIT_TOOLS,
    verb: () => "Submit",
    async prepare(_access, _names, _options, signal) {
      const collector = collectorOf(fleet);
      const site = await inspectSite(queue, fleet.tag.name, request?.vm ?? fleet.settings, true, signal);
      const room = roomFor(fleet.settings.caps, await readLedger(queue, signal), batch);
      const consignment = { count: room, request, collector, target: targetOf(room) };
      const steps = room === 0 ? [] : [await guestsStep(fleet, queue, site, consignment, signal)];
      return { steps, refusals: new Map(), consequences: [reason] };
    },
  };
  return planAction(fleet.pool, { name: "vm-submit", action, options: {} }, [targetOf(batch.count)], signal);
}

/** Rejects if the VM could not be submitted from there, or would not boot. */
export async function inspectSite(
  queue: Omit<Queue, "tag">,
  name: string,
  vm: Vm,
  seeded: boolean,
  signal?: AbortSignal,
): Promise<Site> {
  const release = (await checkAccessPoint(queue, signal)) ?? NEWEST;
  checkCombination(vm, release, seeded);
  const image = await checkImage(queue.access, vm, signal);
  return { release, image, folder: await findFolder(queue.access, name, signal) };
}

/** Where guests are sent. It throws if they could get no token, or no address. */
export function collectorOf({ settings, vmPool, tag }: Fleet): string {
  const refusal = whyReadOnly(vmPool);
  if (refusal !== undefined) throw new UserError(`No token can be minted. ${refusal}`);
  const collector = settings.collector ?? vmPool.settings.collector;
  if (collector !== undefined) return collector;
  throw new UserError(
    `Guests would not find pool ${vmPool.name}. In the settings, give ${dutyName(tag)} a "collector".`,
  );
}
