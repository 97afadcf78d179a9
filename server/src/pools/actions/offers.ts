/** What can be done to a thing as it was last seen. The plan looks again. */
import type { Job, JobState } from "../model/job";
import { type ActionName, ACTIONS } from "./actions";
import type { Input, Offer, Subject } from "./offer";
import { daemonTarget } from "./targets";

export interface NamedOffer extends Omit<Offer<object>, "inputs"> {
  readonly name: ActionName;
  readonly inputs: Readonly<Record<string, Input>>;
}

export const OFFERS: readonly NamedOffer[] = Object.entries(ACTIONS).flatMap(([name, { offer }]) =>
  offer ? { ...offer, name: name as ActionName, inputs: { ...offer.inputs } } : [],
);

function actionsOn(fits: (subject: Subject) => boolean): readonly ActionName[] {
  return OFFERS.filter(({ subject }) => fits(subject)).map(({ name }) => name);
}

export function jobActions(state: JobState): readonly ActionName[] {
  return actionsOn((subject) => subject.kind === "job" && subject.states.includes(state));
}

/** A job that was sent to another pool is idle only in name, and a placeholder is there to give its slot away. */
export function canRunNow({ state, travel, isPlaceholder }: Job): boolean {
  return state === "idle" && travel?.sentBy === undefined && !isPlaceholder;
}

/** A machine also stands for its startd. */
export function machineActions({ draining }: { readonly draining: boolean }): readonly ActionName[] {
  const own = actionsOn((subject) => subject.kind === "machine" && subject.draining === draining);
  return [...own, ...daemonActions("startd")];
}

export function daemonActions(type: string): readonly ActionName[] {
  return actionsOn((subject) => subject.kind === "daemon" && (type === "master" || !subject.onlyMasters));
}

export function userActions(): readonly ActionName[] {
  return actionsOn(({ kind }) => kind === "user");
}

/** The name by which the action knows a machine. */
export function machineTarget(action: ActionName, machine: string): string {
  return ACTIONS[action].offer?.subject.kind === "daemon" ? daemonTarget("startd", machine) : machine;
}
