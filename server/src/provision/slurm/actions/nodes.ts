/** Changes to pilots' nodes in Slurm. */
import { type Action, type Evidence, prepareEach, type Step } from "../../../pools/actions/action";
import { changed, unchanged } from "../../../pools/actions/jobs/evidence";
import { nodeAdminCommand } from "../../../recipes/slurm/layout";
import { UserError } from "../../../text/errors";
import { someOf } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import type { SlurmJob } from "../../../tools/slurm/records";
import { firstWords, ToolError } from "../../../tools/tool-error";
import type { Queue } from "../../own-jobs";
import type { Guest } from "../guest";
import type { World } from "../model";
import { observeSlurm, readNodes, readPilots } from "../observe";
import { isPilotNode } from "../pilot-job";

export const jobsOn = (node: string, jobs: readonly SlurmJob[]) => jobs.filter(({ nodes }) => nodes.includes(node));

/** Drains nodes. A job that lands on one at the last moment still finishes. */
export function retirement(guest: Guest): Action<object> {
  return {
    noun: "node",
    tools: [],
    verb: () => "Retire",
    prepare: (_access, names) =>
      prepareEach(names, (node) => Promise.resolve(retireStep(guest, node, "retired by the controller"))),
  };
}

export function retireStep(guest: Guest, node: string, reason: string): Step {
  return {
    targets: [node],
    consequences: [`${node} takes no more Slurm jobs, and its pilot leaves once it is idle.`],
    runner: guest.runner,
    calls: [administer(guest, "drain", node, reason)],
    async readBack(_targets, signal) {
      const states = (await readNodes(guest, signal)).find(({ name }) => name === node)?.states;
      if (!states) return new Map([[node, changed(`${node} has retired.`)]]);
      const evidence = states.includes("DRAIN")
        ? changed(`${node} is retiring.`)
        : unchanged(`${node} is not draining.`);
      return new Map([[node, evidence]]);
    },
  };
}

/** Takes away nodes whose pilots are gone. */
export function cleaning(guest: Guest, queue: Queue): Action<object> {
  return {
    noun: "node",
    tools: [],
    verb: () => "Delete the stale node",
    async prepare(_access, names, _options, signal) {
      const { nodes, jobs } = await observeSlurm(guest, signal);
      const { pilots, newer } = await readPilots(guest, queue, signal);
      const isServed = (name: string) =>
        [...pilots, ...newer].some(({ node, state }) => node === name && state === "running");
      const stale = names.filter((name) => nodes.some((node) => node.name === name) && !isServed(name));
      return prepareEach(stale, (node) => Promise.resolve(cleanStep(guest, node, jobsOn(node, jobs))));
    },
  };
}

/** `ghosts` are the jobs that Slurm still takes to be running there. */
export function cleanStep(guest: Guest, node: string, ghosts: readonly SlurmJob[]): Step {
  const ids = ghosts.map(({ id }) => id);
  return {
    targets: [node],
    consequences: [
      `No pilot serves ${node}, so it is set down and deleted.`,
      ...(ids.length > 0 ? [`Slurm requeues job ${someOf(ids)} if that is allowed, and otherwise fails it.`] : []),
    ],
    runner: guest.runner,
    calls: [administer(guest, "down", node, "its pilot is gone"), administer(guest, "delete", node, "")],
    readBack: async (_targets, signal) =>
      new Map([[node, judgeCleaning(node, ids, await observeSlurm(guest, signal))]]),
  };
}

function judgeCleaning(node: string, ghosts: readonly string[], now: Pick<World, "nodes" | "jobs">): Evidence {
  if (now.nodes.some(({ name }) => name === node)) return unchanged(`${node} is still listed.`);
  const fates = ghosts.map((id) => {
    const state = now.jobs.find((job) => job.id === id)?.state;
    return state === undefined ? `Job ${id} was not requeued.` : `Job ${id} is ${state.toLowerCase()}.`;
  });
  return changed([`${node} is deleted.`, ...fates].join(" "));
}

function administer(
  { settings }: Guest,
  verb: "drain" | "down" | "delete",
  node: string,
  reason: string,
): ToolCall<void> {
  if (!isPilotNode(settings, node)) throw new UserError(`${node} is no pilot's node, so it is left alone.`);
  return {
    ...nodeAdminCommand(settings, verb, node, reason),
    effect: "changes",
    peer: "slurmctld",
    parse: () => undefined,
    parseFailure({ stderr }) {
      const cause = stderr.startsWith("sudo:")
        ? `sudo refused. Run this as ${settings.account}, on a host that has the recipe's helper and its sudoers line.`
        : `Slurm did not ${verb === "down" ? "set down" : verb} ${node}.`;
      throw new ToolError("failed", `${cause}\n${firstWords(stderr)}`);
    },
  };
}
