/** Whether the fleet's VM jobs could run at all: the image, and the hosts. */
import type { Vm } from "../../pools/settings/vm";
import { UserError } from "../../text/errors";
import { count, someOf } from "../../text/wording";
import type { Note } from "../duty";
import { accessTo } from "../own-jobs";
import type { Fleet } from "./fleet";
import { checkImage } from "./launch/check-image";
import { countHosts, type HostCount } from "./launch/count-hosts";
import { offlineHosts } from "./launch/offline";
import type { Image } from "./model";

const RECOUNT_MS = 10 * 60_000;

/** Counting reads every host's whole ad, which is too much for each round. It only feeds a note. */
const counts = new Map<string, { readonly at: number; readonly hosts: HostCount }>();

/** A bad image stops only the launches, so it is returned. */
export async function inspectImage({ pool }: Fleet, vm: Vm, signal?: AbortSignal): Promise<Image | UserError> {
  try {
    return await checkImage(accessTo(pool), vm, signal);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** VM jobs are submitted all the same: hosts come and go, and the caps bound what waits for them. */
export async function notesOnHosts(fleet: Fleet, vm: Vm, signal?: AbortSignal): Promise<Note[]> {
  const key = JSON.stringify([fleet.pool.settings, fleet.tag, vm]);
  for (const [each, { at }] of counts) if (Date.now() - at > RECOUNT_MS) counts.delete(each);
  if (!counts.has(key)) {
    const image = await inspectImage(fleet, vm, signal);
    if (image instanceof UserError) return [];
    counts.set(key, { at: Date.now(), hosts: await countHosts(fleet.pool, vm, image, signal, fleet.tag.account) });
  }
  const hosts = counts.get(key)?.hosts;
  if (!hosts || hosts.able > 0) return [];
  const message = ["No host would take a guest.", hosts.summary, ...hosts.reasons].join(" ");
  return [{ level: hosts.refusing > 0 ? "info" : "warning", code: "no-host", message }];
}

export async function notesOnOffline({ pool }: Fleet, signal?: AbortSignal): Promise<Note[]> {
  const names = (await offlineHosts(pool, signal)).map(({ machine }) => machine);
  if (names.length === 0) return [];
  const message = `A failed launch has put ${count(names.length, "host")} out of VM service: ${someOf(names)}. "poolkeeper vm hosts" has the cure.`;
  return [{ level: "warning", code: "hosts-offline", message }];
}
