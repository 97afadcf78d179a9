/** Guests of a fleet, asked for by hand. */
import type { Step } from "../../../pools/actions/action";
import { changed, unsure } from "../../../pools/actions/jobs/evidence";
import { UserError } from "../../../text/errors";
import { count } from "../../../text/wording";
import { readMarkers } from "../../controller/lease/marker";
import { liveHolder } from "../../controller/status";
import { findQueue, type Queue } from "../../own-jobs";
import { orFail, submitOwn } from "../../submit-own";
import { dutyName } from "../../tags";
import type { Fleet } from "../fleet";
import type { GuestRequest } from "../model";
import { tokensSuffice } from "../plan/removals";
import { readLedger } from "../requests/ledger";
import { requestText } from "../requests/record";
import { collectorOf, inspectSite } from "./batch";
import { guestsStep } from "./guests";
import { roomFor } from "./room";
import { deleteSeeds, findSpentSeeds } from "./sweep";

const START_ONE = 'Start one with "poolkeeper controller install" or "poolkeeper run".';

/** Submits the first batch, and then the record. So the controller, which feeds only what has a record, cannot race it. */
export async function requestStep(fleet: Fleet, request: GuestRequest, target: string, signal?: AbortSignal) {
  const { caps, name } = fleet.settings;
  if (caps.guests === 0) throw new UserError(`${dutyName(fleet.tag)} may have no guests. Raise its caps.guests.`);
  if (!tokensSuffice(fleet.settings)) {
    throw new UserError(`No VM job of ${dutyName(fleet.tag)} could start. Raise its tokenHours above its joinMinutes.`);
  }
  const collector = collectorOf(fleet);
  const queue = await findQueue(fleet, signal);
  const site = await inspectSite(queue, name, request.vm, true, signal);
  const ledger = await readLedger(queue, signal);
  const isBehind = ledger.accounts.some(({ owed }) => owed > 0);
  const now = isBehind ? 0 : roomFor(caps, ledger, { count: request.count });

  const record = await submitOwn(queue, { target, text: requestText(fleet.tag, request) }, signal);
  const consignment = { count: now, request, collector, target, isNew: true };
  const first = now === 0 ? undefined : await guestsStep(fleet, queue, site, consignment, signal);
  const spent = await findSpentSeeds(queue, site.folder, signal);
  const rest = request.count - now;
  const later = describeRest(fleet, rest, isBehind, liveHolder((await readMarkers(queue, signal))[0]) !== undefined);
  return {
    targets: [target],
    consequences: [
      `${count(now, "VM job")} ${now === 1 ? "is" : "are"} submitted now.`,
      ...later,
      ...(first ?? record).consequences,
    ],
    calls: [
      // Where no controller runs, nothing else would.
      ...(spent.length > 0 ? [{ ...deleteSeeds(queue.schedd.host, site.folder, spent), preparatory: true }] : []),
      ...(first?.calls ?? []),
      ...record.calls.map((call) => orFail(call)),
    ],
    readBack: async (_targets, signal) =>
      new Map([[target, await look(queue, request, first ?? record, later, signal)]]),
  } satisfies Step;
}

function describeRest({ settings: { caps } }: Fleet, rest: number, isBehind: boolean, isControlled: boolean): string[] {
  const pace = `up to ${caps.waiting} waiting and ${caps.guests} in all${isBehind ? ", after earlier requests" : ""}`;
  if (isControlled) return rest > 0 ? [`The controller submits the other ${rest}, keeping ${pace}.`] : [];
  return [
    rest > 0
      ? `The other ${rest} need a controller, and none is running. ${START_ONE}`
      : "No controller is running. Until one does, no guest that fails is replaced, and ended jobs stay in the queue.",
  ];
}

async function look(queue: Queue, { id }: GuestRequest, first: Step, later: readonly string[], signal?: AbortSignal) {
  const [evidence] = (await first.readBack(first.targets, signal)).values();
  if (evidence?.verdict === "unchanged") return evidence;
  const account = (await readLedger(queue, signal)).accounts.find((each) => each.id === id);
  if (account) {
    const fact = `Request ${id} is for ${count(account.count, "guest")}, of which ${account.count - account.owed} went`;
    return changed([`${fact} to the queue of ${queue.schedd.name}.`, ...later].join(" "));
  }
  if (evidence?.verdict === "unsure") return evidence;
  return unsure(`${evidence?.observation ?? ""} But the request was not recorded, so no more will follow.`);
}
