/** How many hosts could run a VM job, by matching the very job that would be submitted. */
import { NEWEST, OLDEST } from "../../../catalog/release";
import type { ClassAd } from "../../../classad/ad";
import { Evaluator } from "../../../classad/evaluator";
import { analyse } from "../../../match/analysis";
import { Matcher } from "../../../match/matcher";
import { type Slot, slotsOf } from "../../../match/slots";
import { LASTING_OR_BROKEN, whyBroken, withoutBroken } from "../../../pools/model/broken-slots";
import { groupBy } from "../../../pools/model/group";
import { toSlot } from "../../../pools/model/slot";
import type { Pool } from "../../../pools/pool";
import type { Vm } from "../../../pools/settings/vm";
import { QEMU_PATH } from "../../../recipes/vm/names";
import { SubmitDescription } from "../../../submit/description";
import { jobAdOf } from "../../../submit/job-ad";
import { count } from "../../../text/wording";
import { systemHost } from "../../../tools/system-host";
import type { Image } from "../model";
import { isOffline } from "./offline";
import { vmSubmitText } from "./submit-text";

const MOST_REFUSALS = 3;

export interface HostCount {
  /** All the pool's. */
  readonly hosts: number;
  /** Those that could run one guest, if only once other jobs have left. */
  readonly able: number;
  /** Those that have the room, and would take it now. */
  readonly now: number;
  /** Those that the job accepts, but whose own policy refuses it at present, as a desktop in use does. */
  readonly refusing: number;
  /** A whole sentence. */
  readonly summary: string;
  /** Why the others could not, in whole sentences. */
  readonly reasons: readonly string[];
}

/** `owner` is whose job it would be, for hosts that care. */
export async function countHosts(
  pool: Pool,
  vm: Vm,
  image: Image,
  signal?: AbortSignal,
  owner?: string,
): Promise<HostCount> {
  const release = vm.launcher === "vmware" ? OLDEST : NEWEST;
  const host = systemHost(release, await pool.source.recordedAt?.());
  const source = { path: "/vm.sub", text: vmSubmitText({ vm, image, release, folder: "/launchers", jobs: 1 }) };
  const job = jobAdOf(new SubmitDescription(source, { host, files: undefined }), 0, owner ? { owner } : {});
  // Whole ads, since a host's policy may turn on any attribute.
  const ads = await pool.source.slots({ constraint: LASTING_OR_BROKEN }, signal);
  const [slots, evaluator] = [slotsOf(withoutBroken(ads)), new Evaluator(host)];

  const byHost = groupBy(
    slots,
    ({ ad }) => toSlot(ad).host,
    (own) => new Matcher(own, evaluator).tally(job),
  );
  const tallies = [...byHost.values()];
  const hosts = new Set(ads.map((ad) => toSlot(ad).host)).size;
  const able = tallies.filter(({ matching }) => matching > 0).length;
  const now = tallies.filter(({ fitsNow }) => fitsNow > 0).length;
  const refusing = tallies.filter(({ matching, refusing }) => matching === 0 && refusing.length > 0).length;
  const more = refusing > 0 ? ` Another ${refusing} could, but for their own policy at present.` : "";
  const summary = `${able} of ${count(hosts, "host")} could run it, ${now} of them now.${more}`;
  const reasons = able === hosts ? [] : [...reasonsFor(vm, job, slots, evaluator), ...lossesAmong(ads)];
  return { hosts, able, now, refusing, summary, reasons };
}

function lossesAmong(ads: readonly ClassAd[]): string[] {
  const broken = ads.filter((ad) => whyBroken(ad) !== undefined).length;
  return broken > 0 ? [`What is held by ${count(broken, "broken slot")} is not counted.`] : [];
}

function reasonsFor(vm: Vm, job: ClassAd, slots: readonly Slot[], evaluator: Evaluator): string[] {
  const { clauses, refusals } = analyse(job, new Matcher(slots, evaluator));
  let left = slots.length;
  const lost = clauses.flatMap(({ text, cumulative, drained }) => {
    const fewer = left - cumulative - drained;
    left -= fewer;
    return fewer > 0 ? `The job rules out ${count(fewer, "slot")} by ${text}.` : [];
  });
  const offline = new Set(slots.filter(({ ad }) => isOffline(ad)).map(({ ad }) => toSlot(ad).host)).size;
  const noQemu = vm.launcher === "qemu" && slots.length > 0 && !slots.some(({ ad }) => ad.lookup(QEMU_PATH));
  return [
    ...lost,
    ...refusals
      .slice(0, MOST_REFUSALS)
      .map(({ slots, attribute, text }) => `The ${attribute} of ${count(slots, "slot")} refuses it by ${text}.`),
    ...(noQemu ? ['No host advertises QEMU. The recipes "vm-pool" and "desktops" set that up.'] : []),
    ...(vm.launcher !== "qemu" && offline > 0
      ? [`A failed launch has put ${count(offline, "host")} out of VM service. See "poolkeeper vm hosts".`]
      : []),
  ];
}
