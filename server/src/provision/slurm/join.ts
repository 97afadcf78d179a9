/** Waiting jobs, pilots and nodes, joined up, the same for the editor and the shell. */
import { partition } from "../../pools/model/group";
import { count } from "../../text/wording";
import type { SlurmJob, SlurmNode } from "../../tools/slurm/records";
import type { Pilot, PilotPlan, Verdict, World } from "./model";
import { isPilotNode } from "./pilot-job";

/** How a pilot stands, judged from both systems. */
export type Standing = "queued" | "held" | "leaving" | "starting" | "idle" | "busy" | "retiring" | "unusable";

export interface Joined {
  readonly waiting: readonly { readonly job: SlurmJob; readonly verdict?: Verdict }[];
  readonly pilots: readonly {
    readonly pilot: Pilot;
    readonly node?: SlurmNode;
    readonly jobs: readonly SlurmJob[];
    readonly standing: Standing;
  }[];
  /** Those of no pilot in the queue: the site's own, and stale ones. */
  readonly otherNodes: readonly {
    readonly node: SlurmNode;
    readonly jobs: readonly SlurmJob[];
    readonly stale: boolean;
  }[];
}

type Seen = Pick<World, "settings" | "jobs" | "nodes" | "pilots">;

/** A pilot gives up registering after so long, so an older one with no node has just deleted it. */
const REGISTER_SECONDS = 120;
const UNUSABLE = ["DOWN", "INVALID_REG", "NOT_RESPONDING", "FAIL"];

export function joinUp({ settings, jobs, nodes, pilots }: Seen, plan?: Pick<PilotPlan, "verdicts">): Joined {
  const verdicts = new Map(plan?.verdicts.map((verdict) => [verdict.job, verdict]));
  const placed = partition(
    jobs.flatMap((job) => job.nodes.map((node) => ({ node, job }))),
    ({ node }) => node,
  );
  const jobsOn = (node: string) => placed.get(node)?.map(({ job }) => job) ?? [];
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const claimed = new Set(pilots.map(({ node }) => node));
  return {
    waiting: jobs.filter(({ state }) => state === "PENDING").map((job) => ({ job, verdict: verdicts.get(job.id) })),
    pilots: pilots.map((pilot) => {
      const node = byName.get(pilot.node);
      return { pilot, node, jobs: jobsOn(pilot.node), standing: standingOf(pilot, node) };
    }),
    otherNodes: nodes
      .filter(({ name }) => !claimed.has(name))
      .map((node) => ({ node, jobs: jobsOn(node.name), stale: isPilotNode(settings, node.name) })),
  };
}

/** One sentence on how things stand. */
export function summarise(seen: Seen): string {
  const { waiting, pilots } = joinUp(seen);
  const tally = [...partition(pilots, ({ standing }) => standing)].map(([name, alike]) => `${alike.length} ${name}`);
  const tasks = waiting.reduce((sum, { job }) => sum + (job.array?.tasks ?? 1), 0);
  return `${count(tasks, "Slurm job")} waiting, ${count(pilots.length, "pilot")}${tally.length > 0 ? `: ${tally.join(", ")}` : ""}.`;
}

function standingOf({ state, startedAt = Infinity }: Pilot, node: SlurmNode | undefined): Standing {
  if (state !== "running") return state;
  if (!node) return Date.now() / 1000 - startedAt > REGISTER_SECONDS ? "leaving" : "starting";
  if (node.states.some((each) => UNUSABLE.includes(each))) return "unusable";
  if (node.states.includes("DRAIN")) return "retiring";
  return node.allocatedCpus > 0 || node.states.includes("COMPLETING") ? "busy" : "idle";
}
