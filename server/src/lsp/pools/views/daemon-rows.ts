import { daemonActions } from "../../../pools/actions/offers";
import { daemonTarget } from "../../../pools/actions/targets";
import type { Daemon } from "../../../pools/model/daemon";
import { ailmentOf, versionsOf } from "../../../pools/model/health";
import { describeTally, describeVersions } from "../../../pools/model/wording";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import { count } from "../../../text/wording";
import { documentUri } from "../documents";
import { listBranch, type TreeNode } from "./branch";
import { joinLines, joinParts } from "./wording";

export function daemonNode({ pool, queues }: PoolMonitor, daemon: Daemon): TreeNode {
  const { type, name, host, version, jobs, visitingFrom } = daemon;
  const failure = type === "schedd" ? queues.failureOf(name) : undefined;
  const ailment = failure === undefined ? ailmentOf(daemon) : "not answering";
  return {
    kind: "daemon",
    status: ailment ? "warning" : "ok",
    label: type,
    description: joinParts(name, visitingFrom && `flocks here from ${visitingFrom}`, ailment, version),
    tooltip: joinLines(name, host && `Host: ${host}`, version && `HTCondor ${version}`, describeTally(jobs), failure),
    ...actingOn([daemon], type),
    documents: daemonDocuments(pool.name, daemon),
  };
}

/** The daemons of one type, of which there are many. */
export function daemonsNode(monitor: PoolMonitor, daemons: readonly Daemon[], type: string): TreeNode {
  return {
    kind: "group",
    status: "ok",
    label: count(daemons.length, type),
    description: describeVersions(versionsOf(daemons)),
    ...actingOn(daemons, type),
    branch: () =>
      listBranch(
        daemons,
        ({ name }) => name,
        (daemon) => daemonNode(monitor, daemon),
      ),
  };
}

/** A schedd that flocks here is another pool's to change. */
function actingOn(daemons: readonly Daemon[], type: string): Pick<TreeNode, "actions" | "targets"> {
  const own = daemons.filter(({ visitingFrom }) => visitingFrom === undefined);
  return {
    actions: own.length > 0 ? daemonActions(type) : [],
    targets: () => own.map(({ name }) => daemonTarget(type, name)),
  };
}

export function daemonDocuments(pool: string, { type, name }: Pick<Daemon, "type" | "name">) {
  return {
    ad: documentUri(pool, `${type} ${name}.ad`, { ad: { of: "daemon", type, name } }),
    log: documentUri(pool, `${type} ${name}.log`, { log: daemonTarget(type, name) }),
  };
}
