import type { Daemon } from "../../../pools/model/daemon";
import { partition } from "../../../pools/model/group";
import { concernsOf } from "../../../pools/model/health";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import { type Branch, joinBranches, listBranch, mapBranch, single, type TreeNode } from "./branch";
import { daemonDocuments, daemonNode, daemonsNode } from "./daemon-rows";
import { poolNode } from "./pool-node";
import { messageNode, readingBranch } from "./readings";
import { remember } from "./remember";
import { describePool, memberNodes } from "./summary";
import { usersNode } from "./user-rows";
import { joinLines } from "./wording";

/** More daemons of one type than this get a row to fold them into. */
const MAX_UNFOLDED = 4;

/** Pool, then what is wrong with it, its daemons and its users. */
export function poolsView(monitor: PoolMonitor): TreeNode {
  const { reading } = monitor.daemons;
  const branch = () =>
    readingBranch(reading, (daemons) => poolBranch(monitor, daemons), "The collector lists no daemon.");
  const node = poolNode(monitor, reading, branch, describePool(monitor));
  const collector = reading.last?.data.find(({ type }) => type === "collector");
  const ailing = node.status === "ok" && warningsOf(monitor, reading.last?.data ?? []).length > 0;
  return {
    ...node,
    status: ailing ? "warning" : node.status,
    documents: collector && { ad: daemonDocuments(monitor.pool.name, collector).ad },
  };
}

const byType = remember((daemons: readonly Daemon[]) => partition(daemons, ({ type }) => type));
const concerns = remember(concernsOf);

function warningsOf(monitor: PoolMonitor, daemons: readonly Daemon[]): string[] {
  // A collector that answers nothing at all has its own row.
  const failure = monitor.daemons.reading.failure === undefined ? monitor.machines.reading.failure : undefined;
  return [
    ...concerns(daemons, monitor.pool.settings),
    ...(failure === undefined ? [] : [`The slots could not be read. ${failure}`]),
  ];
}

function poolBranch(monitor: PoolMonitor, daemons: readonly Daemon[]): Branch {
  const messages = [...warningsOf(monitor, daemons).map((text) => messageNode("warning", text)), ...lackNodes(monitor)];
  const rows = [...byType(daemons)].flatMap(([type, alike]): (readonly [string, () => TreeNode])[] =>
    alike.length > MAX_UNFOLDED
      ? [[type, () => foldedNode(alike, monitor, type)]]
      : alike.map((daemon) => [`${type} ${daemon.name}`, () => daemonNode(monitor, daemon)]),
  );
  const { meta, via } = monitor.pool.settings;
  const hasUsers = monitor.pool.access && !meta && (via !== undefined || byType(daemons).has("negotiator"));
  return joinBranches(
    listBranch(
      messages,
      ({ label }) => label,
      (node) => node,
    ),
    memberNodes(monitor),
    mapBranch(new Map(rows), (make) => make()),
    single(hasUsers && usersNode(monitor)),
  );
}

const foldedNode = remember((alike: readonly Daemon[], monitor: PoolMonitor, type: string) =>
  daemonsNode(monitor, alike, type),
);

function lackNodes({ missingTools }: PoolMonitor): TreeNode[] {
  const missing = missingTools.reading.last?.data;
  if (!missing?.size) return [];
  return [
    messageNode(
      "ok",
      joinLines(`Some actions are off, for want of ${[...missing.keys()].join(", ")}.`, ...missing.values()),
    ),
  ];
}
