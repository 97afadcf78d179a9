import type { Machine } from "../../../pools/model/machine";
import type { Fleet } from "../../../pools/monitor/fleet";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import { whyReadOnly } from "../../../pools/pool";
import { count } from "../../../text/wording";
import { type Branch, changeBranch, joinBranches, mapBranch, single, type TreeNode } from "../views/branch";
import { machineNode } from "../views/machine-rows";
import { asIn } from "../views/pool-node";
import { ageOf, messageNode, readingBranch, statusOf } from "../views/readings";
import { remember } from "../views/remember";
import { joinParts } from "../views/wording";

const CAUSE = "One failed launch turns a host's vm universe off, until its startd restarts.";
const CURE = "Mend the cause, which is in the host's VMGahpLog, and then choose Return Host to VM Service.";

const offlineAmong = remember(
  (machines: ReadonlyMap<string, Machine>): ReadonlyMap<string, Machine> =>
    new Map([...machines].filter(([, { vmOffline }]) => vmOffline !== undefined)),
);

/**
 * A row for each pool that has hosts out of VM service. It needs no fleet. A pool that cannot be asked has one too, but
 * only beside a fleet: alone, that row would hide the view's welcome text from someone who runs no VMs.
 */
export function offlineBranch({ monitors }: Pick<Fleet, "monitors">, hasFleet: boolean): Branch {
  const troubled = [...monitors].filter(([, { machines }]) => {
    const { last, failure } = machines.reading;
    return (hasFleet && failure !== undefined) || (last && offlineAmong(last.data).size > 0);
  });
  return mapBranch(new Map(troubled), offlineNode);
}

function offlineNode(monitor: PoolMonitor): TreeNode {
  const { pool, machines } = monitor;
  const { reading } = machines;
  const known = reading.failure === undefined;
  const size = reading.last ? offlineAmong(reading.last.data).size : 0;
  const advice = messageNode("ok", whyReadOnly(pool) === undefined ? `${CURE}\n${CAUSE}` : CAUSE);
  const hosts = (all: ReadonlyMap<string, Machine>) =>
    joinBranches(
      mapBranch(offlineAmong(all), (machine) => hostNode(pool.name, machine)),
      single(size > 0 && advice),
    );
  return {
    kind: "group",
    status: known ? "warning" : statusOf(reading),
    label: "Hosts out of VM service",
    description: joinParts(size > 0 && ageOf(reading), size > 0 ? count(size, "host") : "not known", pool.name),
    tooltip: reading.failure ?? CAUSE,
    pool: pool.name,
    branch: () => changeBranch(readingBranch(reading, hosts, "There is none."), (node) => asIn(monitor, node)),
    expanded: known,
  };
}

function hostNode(pool: string, machine: Machine): TreeNode {
  const { label, tooltip, documents, commands, target } = machineNode(pool, machine, [], false);
  return {
    kind: "machine",
    status: "warning",
    label,
    description: machine.vmOffline,
    tooltip,
    documents,
    commands,
    target,
  };
}
