import { UserError } from "../../../text/errors";
import { capitalised } from "../../../text/wording";
import { restartPeacefully } from "../../../tools/condor-control";
import type { Access } from "../../pool";
import type { Action } from "../action";
import type { Daemon } from "./census";
import { describeStop } from "./describe-stop";
import { type DaemonChange, prepareDaemons } from "./prepare-daemons";
import { changed, type Expectation } from "./read-back-daemons";
import { isReplaced, isStopping, pulseOf, runningJobs } from "./vitals";

const AFTERWARDS = "The master starts a daemon again about 10 s after it has gone, and may mail the pool's admin.";
const NOT_THE_MASTER = "A master is not restarted itself, nor are helpers such as its shared port daemon.";

export const restart: Action<object> = {
  noun: "daemon",
  tools: ["condor_status", "condor_config_val", "condor_restart"],
  offer: {
    subject: { kind: "daemon" },
    title: "Restart Daemons Peacefully",
    purpose: "to restart",
    button: "Restart",
    summary: "restart daemons, once their jobs have ended",
  },
  verb: () => "Peacefully restart",
  prepare(access, targets, _options, signal) {
    const change: DaemonChange = {
      async plan(census, type, name) {
        const daemon = census.get(type, name);
        // One by one. A master that is told to restart replaces itself too, and nothing could revive it from here.
        const affected = census.membersOf(daemon);
        if (affected.length === 0)
          throw new UserError(`The collector lists no daemon under ${daemon.label}. Turn them on.`);
        const masterless = census.onHost(daemon.host, "master").length === 0;
        return {
          ...daemon,
          affected,
          consequences: [
            ...(type === "master" ? [NOT_THE_MASTER] : []),
            ...(masterless ? [`No master is listed on ${daemon.host}. Without one, nothing starts it again.`] : []),
          ],
          calls: affected.map((member) => restartPeacefully(access.collector, member, member.type)),
          expectations: await Promise.all(affected.map((member) => expectRestart(access, member, signal))),
        };
      },
      describe: (affected) => [
        ...describeStop(affected),
        AFTERWARDS,
        ...(affected.some(({ startd }) => startd?.draining) ? ["A draining machine comes back in service."] : []),
      ],
    };
    return prepareDaemons(access, targets, change, signal);
  },
};

async function expectRestart(access: Access, daemon: Daemon, signal?: AbortSignal): Promise<Expectation> {
  if (runningJobs(daemon) > 0 && (await isStopping(access, daemon, signal))) {
    const cure = "If it does not come back once its jobs have ended, turn it on.";
    throw new UserError(`${capitalised(daemon.label)} is already stopping. ${cure}`);
  }
  const before = await pulseOf(access, daemon, signal);
  let waiting = 0;
  return {
    otherwise: `${daemon.label} has not come back. Read its log`,
    async check(census, signal) {
      const [listed, now] = [census?.again(daemon), await pulseOf(access, daemon, signal)];
      // A collector publishes no start time, but keeps its address. Others may come back at a new one.
      if (isReplaced(before, now) || (listed && startOf(listed) > startOf(daemon)))
        return changed(daemon, "has restarted");
      // Seen twice, so that one which is only slow to exit is not taken for one that waits.
      const gone = before.state === "up" && now.state === "down";
      waiting = !gone && (await isStopping(access, listed ?? daemon, signal)) ? waiting + 1 : 0;
      return waiting > 1 ? changed(daemon, "is stopping, and restarts once its jobs have ended") : undefined;
    },
  };
}

function startOf({ ad }: Daemon): number {
  return ad.number("DaemonStartTime") ?? 0;
}
