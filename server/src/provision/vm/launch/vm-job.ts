/** What a VM job's ad says, in the queue and afterwards. */
import type { ClassAd } from "../../../classad/ad";
import { JOB_ATTRIBUTES, type JobState, toJob } from "../../../pools/model/job";
import { GUEST_MEMORY, GUEST_NAME, GUEST_REQUEST, TOKEN_EXPIRES } from "../../../recipes/vm/names";
import type { VmJob } from "../model";

export const VM_JOB_ATTRIBUTES = [
  ...JOB_ATTRIBUTES,
  ...["QDate", "EnteredCurrentStatus", "RequestCpus", "NumJobStarts", "ExitCode", "ExitBySignal"],
  ...[GUEST_NAME, GUEST_MEMORY, GUEST_REQUEST, TOKEN_EXPIRES],
  ...["ChirpVmStatus", "ChirpVmWords"],
];

const STATES: Partial<Record<JobState, VmJob["state"]>> = {
  idle: "waiting",
  preparing: "waiting",
  blocked: "waiting",
  running: "running",
  suspended: "suspended",
  held: "held",
};

export function toVmJob(ad: ClassAd): VmJob {
  const { id, state, slot, holdReason } = toJob(ad);
  return {
    id,
    name: ad.string(GUEST_NAME) ?? "",
    state: STATES[state] ?? "leaving",
    since: ad.number("EnteredCurrentStatus") ?? ad.number("QDate") ?? 0,
    host: slot?.replace(/^.*@/, ""),
    slot,
    holdReason,
    cores: ad.number("RequestCpus") ?? 1,
    memoryMiB: ad.number(GUEST_MEMORY) ?? 0,
    tokenExpires: ad.number(TOKEN_EXPIRES) ?? 0,
    request: ad.string(GUEST_REQUEST),
  };
}

export interface VmEnding {
  /** `off` does not say that the guest ever joined. `withdrawn`: it never started. */
  readonly kind: "off" | "failed" | "evicted" | "withdrawn";
  /** Whole sentences. */
  readonly cause: string;
  /** The guest's last words on its console, or QEMU's. The vm universe keeps none. */
  readonly words?: string;
}

/** By the exit statuses of the two launchers in scripts/. */
const ENDINGS: Readonly<Record<number, VmEnding>> = {
  0: { kind: "off", cause: "Its guest powered off." },
  64: { kind: "failed", cause: "Its launcher could not start." },
  65: { kind: "failed", cause: "Its host has no QEMU where it advertises one." },
  66: { kind: "failed", cause: "Its host's hypervisor could not be used." },
  67: { kind: "failed", cause: "QEMU failed." },
  68: { kind: "failed", cause: "Its guest did not boot, crashed or rebooted." },
  69: { kind: "failed", cause: "Something on its host ended QEMU." },
  75: { kind: "evicted", cause: "It was told to stop, and its guest powered off." },
  76: { kind: "evicted", cause: "It was told to stop, and its guest did not power off in time." },
};

/** Of an ad from the history, with `VM_JOB_ATTRIBUTES`. */
export function vmEnding(ad: ClassAd): VmEnding {
  const exited = toJob(ad).state === "completed";
  if (exited && ad.boolean("ExitBySignal")) return { kind: "failed", cause: "Its launcher was killed." };
  // HTCondor does not always keep the exit status of a job that it stopped, so the launcher records its own too.
  const status = ad.number(exited ? "ExitCode" : "ChirpVmStatus") ?? (exited ? 0 : undefined);
  if (status === undefined) {
    if (!ad.number("NumJobStarts")) return { kind: "withdrawn", cause: "It was removed before it started." };
    return { kind: "evicted", cause: "It was removed." };
  }
  const ending = ENDINGS[status] ?? { kind: "failed", cause: `It exited with status ${status}.` };
  const words = ad.string("ChirpVmWords");
  return words ? { ...ending, words } : ending;
}
