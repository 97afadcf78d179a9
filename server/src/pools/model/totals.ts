import type { Daemon } from "./daemon";
import { distinct } from "./group";
import type { JobState } from "./job";
import { type Machine, slotsOn } from "./machine";
import type { Tally } from "./queue";
import { type Use, useOf } from "./use";

export interface Census {
  readonly daemons: readonly Daemon[];
  readonly machines: ReadonlyMap<string, Machine>;
}

export interface Totals {
  readonly machines: number;
  readonly draining: number;
  readonly use: Use;
  readonly schedds: number;
  readonly jobs: Tally;
}

/**
 * A schedd that flocks, and a machine that reports to two collectors, is listed by several pools and counted once.
 * A name alone does not tell that two are the same, since sites reuse names. Its own collector's does.
 */
export function totalsOf(pools: readonly Census[]): Totals {
  const machines = distinct(
    pools.map((pool) => [...pool.machines.values()]),
    ({ name, slots }) => `${name} ${slots[0].home}`,
  );
  const listed = pools.map(({ daemons }) => daemons.filter(({ type }) => type === "schedd"));
  const keyOf = ({ name, home }: Daemon) => `${name} ${home}`;
  const schedds = distinct(
    listed.map((some) => some.filter(({ visitingFrom }) => visitingFrom === undefined)),
    keyOf,
  );
  // A visitor counts in each pool the jobs that run there, unless its whole queue is counted.
  const whole = new Set(schedds.map(keyOf));
  const visitors = listed.flat().filter((schedd) => !whole.has(keyOf(schedd)));
  const jobs = new Map<JobState, number>();
  for (const [state, some] of [...schedds, ...visitors].flatMap((schedd) => [...schedd.jobs]))
    jobs.set(state, (jobs.get(state) ?? 0) + some);
  const draining = machines.filter((machine) => machine.draining).length;
  return { machines: machines.length, draining, use: useOf(slotsOn(machines)), schedds: schedds.length, jobs };
}
