/** What can be done to a thing as it was last seen. The plan looks again. */
import type { Job, JobState } from "../model/job";
import type { User } from "../users";
import type { ActionName } from "./actions";

const DAEMON: readonly ActionName[] = ["off", "restart", "reconfig"];
const QUEUED: readonly ActionName[] = ["remove", "edit", "priority"];

const BY_STATE: Record<JobState, readonly ActionName[]> = {
  idle: ["hold", ...QUEUED],
  running: ["hold", "vacate", ...QUEUED],
  transferring: ["hold", "vacate", ...QUEUED],
  suspended: ["hold", "vacate", ...QUEUED],
  held: ["release", ...QUEUED],
  completed: ["remove"],
  removed: [],
  unknown: [],
};

export function jobActions(state: JobState): readonly ActionName[] {
  return BY_STATE[state];
}

/** A job that was sent to another pool is idle only in name, and a placeholder is there to give its slot away. */
export function canRunNow({ state, travel, isPlaceholder }: Job): boolean {
  return state === "idle" && travel?.sentBy === undefined && !isPlaceholder;
}

export function machineActions({ draining }: { readonly draining: boolean }): readonly ActionName[] {
  return draining ? ["cancelDrain", "escalateDrain", ...DAEMON] : ["drain", ...DAEMON];
}

/** A daemon that is off is not listed, so it is turned on from its master. */
export function daemonActions(type: string): readonly ActionName[] {
  return type === "master" ? ["on", ...DAEMON] : DAEMON;
}

/** The name by which the action knows a machine. */
export function machineTarget(action: ActionName, machine: string): string {
  return DAEMON.includes(action) ? daemonTarget("startd", machine) : machine;
}

export function daemonTarget(type: string, name: string): string {
  return `${type}/${name}`;
}

/** Each negotiator keeps its own priorities, so where there are several, a name alone is not enough. */
export function userTarget({ name, negotiator }: User, all: readonly User[]): string {
  return hasSeveralNegotiators(all) ? `${negotiator}#${name}` : name;
}

/** It may be that only one of them has users yet. */
export function hasSeveralNegotiators(all: readonly User[]): boolean {
  return all[0]?.serves !== undefined || all[0]?.negotiator !== all.at(-1)?.negotiator;
}

export function jobTarget(schedd: string, id: string): string {
  return `${schedd}#${id}`;
}
