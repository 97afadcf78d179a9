/** Puts a host back in VM service. A reconfig does not; a new startd tests its hypervisor afresh. */
import type { Action, Evidence } from "../../../pools/actions/action";
import type { Daemon } from "../../../pools/actions/daemons/census";
import { describeEvictions } from "../../../pools/actions/daemons/describe-evictions";
import { type DaemonChange, prepareDaemons } from "../../../pools/actions/daemons/prepare-daemons";
import type { Expectation } from "../../../pools/actions/daemons/read-back-daemons";
import { askStartd } from "../../../pools/actions/daemons/startd";
import { runningJobs } from "../../../pools/actions/daemons/vitals";
import { type Plan, planAction } from "../../../pools/actions/plan";
import type { Access, Pool } from "../../../pools/pool";
import { UserError } from "../../../text/errors";
import { restartAtOnce } from "../../../tools/condor-control";
import { directSlotValues } from "../../../tools/condor-status";
import { ToolError } from "../../../tools/tool-error";
import { isOffline, OFFLINE_ATTRIBUTES } from "./offline";

const KILLS = "The restart kills the jobs, with no time to shut down or to checkpoint.";
const GENTLER = '"poolkeeper restart startd/MACHINE" cures it too, and first waits for the jobs to end.';
const AGAIN = "The same launch would put it out of service again. VMGahpLog on the host has the cause.";

export function planCure(pool: Pool, machines: readonly string[], signal?: AbortSignal): Promise<Plan> {
  const targets = machines.map((machine) => `startd/${machine}`);
  return planAction(pool, { name: "vm-cure", action: cure, options: {} }, targets, signal);
}

const cure: Action<object> = {
  noun: "host",
  tools: ["condor_status", "condor_restart"],
  verb: () => "Restore VM service by restarting",
  prepare(access, targets, _options, signal) {
    const change: DaemonChange = {
      async plan(census, type, name) {
        const listed = census.get(type, name);
        const slots = await slotsOf(access, listed, signal);
        if (slots && !slots.some(isOffline)) {
          throw new UserError(`No failed launch has put ${listed.name} out of VM service, so it is left alone.`);
        }
        if (!slots) throw new UserError(`${listed.name} does not answer a query. Check that its startd is running.`);
        // The collector's copy may lack the latest jobs.
        const startd = listed.startd && ((await askStartd(access, listed.startd, signal)) ?? listed.startd);
        const masterless = census.onHost(listed.host, "master").length === 0;
        return {
          ...listed,
          affected: [{ ...listed, startd }],
          consequences: masterless
            ? [`No master is listed on ${listed.host}. Without one, nothing starts it again.`]
            : [],
          calls: [restartAtOnce(access.collector, listed, type)],
          expectations: [expectService(access, listed)],
        };
      },
      describe(affected) {
        const startds = affected.flatMap(({ startd }) => startd ?? []);
        return [
          ...describeEvictions(startds, "fast", [KILLS]),
          ...(affected.some((daemon) => runningJobs(daemon) > 0) ? [GENTLER] : []),
          ...(startds.some(({ draining }) => draining) ? ["A draining machine comes back in service."] : []),
          AGAIN,
        ];
      },
    };
    return prepareDaemons(access, targets, change, signal);
  },
};

/** From the startd itself. Undefined if it does not answer. */
async function slotsOf({ runner, collector }: Access, { address }: Daemon, signal?: AbortSignal) {
  if (address === undefined) return undefined;
  try {
    const slots = await runner.run(directSlotValues(collector, address, OFFLINE_ATTRIBUTES), signal);
    return slots.length > 0 ? slots : undefined;
  } catch (error) {
    if (error instanceof ToolError && error.kind !== "cancelled") return undefined;
    throw error;
  }
}

function expectService(access: Access, daemon: Daemon): Expectation {
  return {
    otherwise: `${daemon.label} has not come back. Read its log`,
    async check(census, signal): Promise<Evidence | undefined> {
      const slots = await slotsOf(access, census?.again(daemon) ?? daemon, signal);
      if (!slots || slots.some(isOffline)) return undefined;
      if (slots.some((slot) => slot.boolean("HasVM"))) {
        return { verdict: "changed", observation: `${daemon.name} has restarted, and takes VM jobs again.` };
      }
      const observation = `${daemon.name} has restarted, but its hypervisor failed the startd's test. Read VMGahpLog there.`;
      return { verdict: "unchanged", observation };
    },
  };
}
