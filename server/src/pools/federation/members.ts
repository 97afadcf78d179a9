/** What a meta collector holds, by the pool that it comes from. */
import type { Machine } from "../model/machine";
import type { Census } from "../model/totals";
import { groupByHome } from "./addresses";

export function machinesByHome(machines: Census["machines"]): ReadonlyMap<string, Census["machines"]> {
  const members = [...membersOf({ daemons: [], machines })];
  return new Map(members.map(([name, census]) => [name, census.machines]));
}

/** Of the daemons only the schedds, since no other names its collector. */
export function membersOf({ daemons, machines }: Census): ReadonlyMap<string, Census> {
  const things = [...daemons.filter(({ type }) => type === "schedd"), ...machines.values()];
  const groups = groupByHome(things, (thing) => ("slots" in thing ? thing.slots[0] : thing).home);
  return new Map(
    [...groups].map(([name, own]) => {
      const hosts = own.filter((thing): thing is Machine => "slots" in thing);
      const census = {
        daemons: own.flatMap((thing) => ("slots" in thing ? [] : thing)),
        machines: new Map(hosts.map((machine) => [machine.name, machine])),
      };
      return [name, census];
    }),
  );
}
