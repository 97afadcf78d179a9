import { UserError } from "../../../text/errors";
import { capitalised } from "../../../text/wording";
import { turnOn } from "../../../tools/condor-control";
import type { Access } from "../../pool";
import type { Action } from "../action";
import { type Daemon, startTimeAttribute } from "./census";
import { type DaemonChange, prepareDaemons } from "./prepare-daemons";
import { changed, type Expectation } from "./read-back-daemons";
import { DAEMON_TYPES, type DaemonType, sameName } from "./target";
import { isStopping, pulseOf } from "./vitals";

export const on: Action<object> = {
  noun: "daemon",
  tools: ["condor_status", "condor_config_val", "condor_on"],
  offer: {
    // A daemon that is off is not listed.
    subject: { kind: "daemon", onlyMasters: true },
    title: "Turn Daemons On",
    purpose: "whose daemons to turn on",
    button: "Turn On",
    summary: "turn daemons on",
  },
  verb: () => "Turn on",
  prepare(access, targets, _options, signal) {
    const starting = new Set<DaemonType>();
    const change: DaemonChange = {
      async plan(census, type, name) {
        const master = census.masterFor(type, name);
        const types = typesUnder(master).filter((own) => type === "master" || own === type);
        if (types.length === 0) {
          const what = type === "master" ? "daemon that the collector would list" : type;
          throw new UserError(`${capitalised(master.label)} has no ${what}. Add it to DAEMON_LIST, and reconfigure.`);
        }
        const listed = census.membersOf(master).filter((member) => types.includes(member.type));
        const running = await thoseRunning(access, listed, signal);
        const down = types.filter((own) => !running.some((member) => member.type === own));
        const isAnother = type !== "master" && name.includes("@") && !running.some((one) => sameName(one.name, name));
        if (down.length === 0 && isAnother) {
          const cure = `Check its name. If it is a second ${type}, run condor_on -daemon ENTRY on ${master.host}, with its entry in DAEMON_LIST.`;
          throw new UserError(`${labelsOf(running)} on, but no ${type} "${name}" is. ${cure}`);
        }
        if (down.length === 0) throw new UserError(`${labelsOf(running)} already on.`);
        for (const own of down) starting.add(own);
        return {
          name: type === "master" ? master.name : name,
          host: master.host,
          affected: [],
          calls: [turnOn(access.collector, master, type === "master" ? undefined : type)],
          expectations: down.map((own) => expectStart(master, own, listed)),
        };
      },
      describe: () => [
        `The master starts what is off, with the configuration as it is now: ${[...starting].join(", ")}.`,
        ...(starting.has("startd") ? ["A startd takes jobs at once. It does not remember a drain."] : []),
      ],
    };
    return prepareDaemons(access, targets, change, signal);
  },
};

/** Whether each is up, the master's ad tells only minutes late. */
function typesUnder(master: Daemon): DaemonType[] {
  return DAEMON_TYPES.filter((type) => type !== "master" && master.ad.number(startTimeAttribute(type)) !== undefined);
}

/** One that crashed is still listed. */
async function thoseRunning(access: Access, listed: readonly Daemon[], signal?: AbortSignal): Promise<Daemon[]> {
  const running: Daemon[] = [];
  for (const daemon of listed) {
    if ((await pulseOf(access, daemon, signal)).state === "down") continue;
    // condor_on would report success, and the jobs would go on retiring.
    if (await isStopping(access, daemon, signal)) {
      const cure = "Turn it on once its jobs have ended and it has gone.";
      throw new UserError(`${capitalised(daemon.label)} is still stopping, which cannot be called off. ${cure}`);
    }
    running.push(daemon);
  }
  return running;
}

function labelsOf(daemons: readonly Daemon[]): string {
  return `${capitalised(daemons.map(({ label }) => label).join(", "))} ${daemons.length === 1 ? "is" : "are"}`;
}

function expectStart(master: Daemon, type: DaemonType, leftovers: readonly Daemon[]): Expectation {
  const startOf = ({ ad }: Daemon) => ad.number("DaemonStartTime");
  const isNew = (daemon: Daemon) =>
    !leftovers.some((old) => old.label === daemon.label && startOf(old) === startOf(daemon));
  return {
    otherwise: `the ${type} on ${master.host} has not reported to the collector. Read its log`,
    check(census) {
      const masterNow = census?.again(master);
      const started = masterNow && census?.membersOf(masterNow).find((one) => one.type === type && isNew(one));
      return Promise.resolve(started && changed(started, "is on"));
    },
  };
}
