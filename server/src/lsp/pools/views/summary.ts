import { membersOf } from "../../../pools/federation/members";
import { type Census, type Totals, totalsOf } from "../../../pools/model/totals";
import { describeTally, describeUse } from "../../../pools/model/wording";
import type { Fleet } from "../../../pools/monitor/fleet";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import { showBytes } from "../../../text/bytes";
import { count } from "../../../text/wording";
import type { Summary } from "../../protocol";
import { type Branch, mapBranch, single, type TreeNode } from "./branch";
import { memberNode } from "./federation-rows";
import { remember } from "./remember";
import { joinLines, joinParts } from "./wording";

const NO_DAEMONS: Census["daemons"] = [];
const NO_MACHINES: Census["machines"] = new Map();

/** Its use and its jobs, as far as they have been read. */
export function describePool(monitor: PoolMonitor): string {
  return describe(totalsFor(monitor, [monitor]));
}

/** Under a meta collector, a row for each pool whose ads it holds and no other row shows. */
export function memberNodes({ pool, daemons, machines }: PoolMonitor): Branch {
  if (!pool.settings.meta) return single(undefined);
  const members = sumUpMembers(daemons.reading.last?.data ?? NO_DAEMONS, machines.reading.last?.data ?? NO_MACHINES);
  return mapBranch(members, (description, name) => memberNode(name, description));
}

const sumUpMembers = remember((daemons: Census["daemons"], machines: Census["machines"]) => {
  const members = [...membersOf({ daemons, machines })];
  return new Map(members.map(([name, census]) => [name, describe(totalsOf([census]))]));
});

/** The row above the pools, if there are several to add up. */
export function totalNode(fleet: Fleet): TreeNode | undefined {
  const monitors = counted(fleet);
  if (monitors.length < 2) return undefined;
  const totals = totalsFor(fleet, monitors);
  const failing = monitors.filter(isFailing).map(({ pool }) => pool.name);
  const loading = monitors.some(({ daemons, machines }) => !daemons.reading.last || !machines.reading.last);
  return {
    kind: "total",
    status: failing.length > 0 ? "warning" : loading ? "loading" : "ok",
    label: "All pools",
    description: joinParts(failing.length > 0 && "incomplete", describe(totals)),
    tooltip: joinLines(
      `${count(totals.machines, "machine")} and ${count(totals.schedds, "schedd")} in ${count(monitors.length, "pool")}`,
      "What several pools list, such as a schedd that flocks, is counted once.",
      monitors.length < fleet.monitors.size && "Snapshots are left out.",
      failing.length > 0 && `The figures of ${failing.join(", ")} are old or missing.`,
    ),
  };
}

export function summaryOf(fleet: Fleet): Summary | null {
  const monitors = counted(fleet);
  const times = monitors.flatMap(({ daemons, machines, recordedAt }) =>
    [daemons, machines].flatMap(({ reading: { last } }) => (last ? (recordedAt ?? last.at).getTime() : [])),
  );
  const failing = monitors.filter(isFailing).length;
  if (times.length === 0 && failing === 0) return null;
  const { use, jobs } = totalsFor(fleet, monitors);
  const lines = monitors.map((each) => `${each.pool.name}: ${isFailing(each) ? "not answering" : describePool(each)}`);
  return {
    text: joinParts(use.cpus > 0 && `${use.cpusInUse}/${use.cpus} cores`, describeTally(jobs)),
    detail: showBytes(joinLines(...lines)),
    failing,
    at: times.length > 0 ? Math.min(...times) : undefined,
  };
}

/** A snapshot is of another time, so it counts only where there is nothing else. */
function counted(fleet: Fleet): PoolMonitor[] {
  const all = [...fleet.monitors.values()];
  const live = all.filter(({ pool }) => pool.access);
  return live.length > 0 ? live : all.slice(0, 1);
}

function isFailing({ daemons, machines }: PoolMonitor): boolean {
  return [daemons, machines].some((feed) => feed.reading.failure !== undefined);
}

function describe({ use, jobs, draining }: Totals): string {
  return joinParts(use.cpus > 0 && describeUse(use), describeTally(jobs), draining > 0 && `${draining} draining`);
}

function totalsFor(owner: object, monitors: readonly PoolMonitor[]): Totals {
  const daemons = monitors.map((each) => each.daemons.reading.last?.data ?? NO_DAEMONS);
  return addUp(
    owner,
    daemons,
    monitors.map((each) => each.machines.reading.last?.data ?? NO_MACHINES),
  );
}

const addUp = remember((_owner: object, daemons: Census["daemons"][], machines: Census["machines"][]) =>
  totalsOf(daemons.map((some, index) => ({ daemons: some, machines: machines[index] ?? NO_MACHINES }))),
);
