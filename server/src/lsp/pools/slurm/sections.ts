import { indexBy, partition } from "../../../pools/model/group";
import type { Reading } from "../../../pools/monitor/feed";
import type { SlurmSettings } from "../../../pools/settings/slurm";
import { type Joined, joinUp } from "../../../provision/slurm/join";
import type { PilotPlan, World } from "../../../provision/slurm/model";
import type { Sight } from "../../../provision/slurm/observe";
import { count } from "../../../text/wording";
import { aged, folded } from "../duties/duty-rows";
import { type Branch, joinBranches, mapBranch, single, type TreeNode } from "../views/branch";
import type { Place } from "../views/job-rows";
import { remember } from "../views/remember";
import { nodeNode, pilotNode, type SeenPilot, staleNode } from "./pilot-rows";
import { waitingNode } from "./waiting-rows";

export type Seen = World & Pick<Sight, "schedd" | "notes"> & { readonly plan: PilotPlan };
export type SlurmPart = Pick<Seen, "jobs" | "nodes">;
export type CondorPart = Pick<Seen, "schedd" | "pilots">;

export const joinedSections = (pool: string, seen: Seen): Branch => joinOnce(seen, pool);

const joinOnce = remember((seen: Seen, pool: string) => {
  const { waiting, pilots, otherNodes } = joinUp(seen, seen.plan);
  const place = { pool, schedd: seen.schedd };
  const [stale, others] = [otherNodes.filter(({ stale }) => stale), otherNodes.filter(({ stale }) => !stale)];
  const meant = { pilots, launches: seen.plan.launches, toNode: (pilot: SeenPilot) => pilotNode(place, pilot) };
  return joinBranches(
    single(folded(waitingNode(waiting, meant), waiting.length)),
    single(pilotsNode(place, pilots)),
    single(stale.length > 0 && { ...nodesNode("Stale nodes", stale, staleNode), status: "warning" }),
    single(others.length > 0 && { ...nodesNode("Other nodes", others, nodeNode), expanded: false }),
  );
});

/** What each system says, or last said. Nothing is joined or judged, since the answers are of different ages. */
export function separateSections(
  pool: string,
  settings: SlurmSettings,
  slurm: Reading<SlurmPart>,
  condor: Reading<CondorPart>,
): Branch {
  const ofSlurm = slurm.last && slurmAlone(slurm.last.data, settings);
  const ofCondor = condor.last && condorAlone(condor.last.data, pool);
  return joinBranches(aged(ofSlurm?.waiting, slurm), aged(ofCondor, condor), aged(ofSlurm?.nodes, slurm));
}

const slurmAlone = remember(({ jobs, nodes }: SlurmPart, settings: SlurmSettings) => {
  const { waiting, otherNodes } = joinUp({ settings, jobs, nodes, pilots: [] });
  return { waiting: folded(waitingNode(waiting), waiting.length), nodes: nodesNode("Nodes", otherNodes, nodeNode) };
});

function condorAlone({ schedd, pilots }: CondorPart, pool: string): TreeNode {
  const seen = pilots.map((pilot) => ({ pilot, jobs: [], standing: pilot.state }));
  return pilotsNode({ pool, schedd }, seen, { commands: undefined, target: undefined });
}

function pilotsNode(place: Place, pilots: readonly SeenPilot[], changes?: Partial<TreeNode>): TreeNode {
  const tally = [...partition(pilots, ({ standing }) => standing)].map(([name, { length }]) => `${length} ${name}`);
  const byName = indexBy(pilots, ({ pilot }) => pilot.node);
  const branch = () => mapBranch(byName, (pilot) => ({ ...pilotNode(place, pilot), ...changes }));
  return folded({ kind: "group", status: "ok", label: "Pilots", description: tally.join(", "), branch }, pilots.length);
}

function nodesNode(label: string, nodes: Joined["otherNodes"], toNode: typeof nodeNode): TreeNode {
  const byName = indexBy(nodes, ({ node }) => node.name);
  const branch = () => mapBranch(byName, toNode);
  return folded({ kind: "group", status: "ok", label, description: count(nodes.length, "node"), branch }, nodes.length);
}
