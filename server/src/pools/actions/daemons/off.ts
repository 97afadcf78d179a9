import { UserError } from "../../../text/errors";
import { capitalised } from "../../../text/wording";
import { announcePeaceful, turnOff } from "../../../tools/condor-control";
import type { Access } from "../../pool";
import type { Action } from "../action";
import { type Census, type Daemon, startTimeAttribute } from "./census";
import { describeStop } from "./describe-stop";
import { type DaemonChange, prepareDaemons } from "./prepare-daemons";
import { changed, type Expectation } from "./read-back-daemons";
import type { DaemonType } from "./target";
import { isStopping, pulseOf } from "./vitals";

const WITH_JOBS: readonly DaemonType[] = ["startd", "schedd"];
const AFTERWARDS = "The master keeps running. What is off stays so until it is turned on, or the master restarts.";

export const off: Action<object> = {
  noun: "daemon",
  tools: ["condor_status", "condor_config_val", "condor_off"],
  offer: {
    subject: { kind: "daemon" },
    title: "Turn Daemons Off Peacefully",
    purpose: "to turn off",
    button: "Turn Off",
    summary: "turn daemons off, once their jobs have ended",
  },
  verb: () => "Peacefully turn off",
  prepare(access, targets, _options, signal) {
    const change: DaemonChange = {
      plan(census, type, name) {
        const daemon = census.get(type, name);
        const [master, affected] = [census.masterFor(type, name), census.membersOf(daemon)];
        refuseIfUnsafe(census, daemon, affected);
        const whole = type === "master";
        const patient = affected.filter((member) => WITH_JOBS.includes(member.type));
        const startds = whole ? affected.filter((member) => member.startd) : [];
        return Promise.resolve({
          ...daemon,
          affected,
          consequences: whole ? warnOfUnlisted(master, affected) : [],
          calls: [
            ...(patient.length > 0 ? [announcePeaceful(access.collector, patient)] : []),
            turnOff(access.collector, master, whole ? undefined : type, patient),
          ],
          expectations: affected.map((member) => expectStop(access, member, member.startd ? [] : startds)),
        });
      },
      describe: (affected) => [...describeStop(affected), AFTERWARDS],
    };
    return prepareDaemons(access, targets, change, signal);
  },
};

function refuseIfUnsafe(census: Census, daemon: Daemon, affected: readonly Daemon[]): void {
  const { type, label, host } = daemon;
  if (affected.some((member) => member.type === "collector")) {
    const others = affected.filter((member) => member.type !== "collector").map((one) => `${one.type}/${one.name}`);
    throw new UserError(
      `That would stop the collector on ${host}. Daemons are found through it, so it could not be turned on again ` +
        `from here. Run condor_off on that host${others.length > 0 ? `, or name the others: ${others.join(", ")}` : ""}.`,
    );
  }
  if (affected.length === 0)
    throw new UserError(`The collector lists no daemon under ${label}, so none seems to be on.`);
  if (type !== "master" && !census.isAlone(daemon)) {
    const cure = `Turn off master/${census.masterFor(type, daemon.name).name}, which stops them all.`;
    throw new UserError(`${host} runs several ${type}s, and condor_off cannot stop just one peacefully. ${cure}`);
  }
}

function warnOfUnlisted(master: Daemon, affected: readonly Daemon[]): string[] {
  return WITH_JOBS.filter((type) => master.ad.number(startTimeAttribute(type)))
    .filter((type) => !affected.some((member) => member.type === type))
    .map(
      (type) =>
        `${capitalised(master.label)} last reported a ${type} that the collector does not list. If that is still ` +
        "running, it cannot be told to wait, and its jobs will be evicted.",
    );
}

/** A master that stops all its daemons leaves the others running until its startds, `first`, have gone. */
function expectStop(access: Access, daemon: Daemon, first: readonly Daemon[]): Expectation {
  return {
    otherwise: `${daemon.label} shows no sign of stopping`,
    async check(census, signal) {
      if (census && !census.again(daemon)) {
        // It withdraws its ad a moment before it exits.
        return (await pulseOf(access, daemon, signal)).state === "up" ? undefined : changed(daemon, "is off");
      }
      for (const startd of first) {
        if (await isStopping(access, startd, signal)) return changed(daemon, "will stop after the startd");
      }
      const stopping = await isStopping(access, daemon, signal);
      return stopping ? changed(daemon, "is stopping, and waits for its jobs to end") : undefined;
    },
  };
}
