import { setTimeout as pause } from "node:timers/promises";
import { reconfigure } from "../../../tools/condor-control";
import { knobAt } from "../../../tools/condor-knob-at";
import type { Access } from "../../pool";
import type { Action } from "../action";
import type { Daemon } from "./census";
import { type DaemonChange, prepareDaemons } from "./prepare-daemons";
import { changed, type Expectation } from "./read-back-daemons";
import { isReplaced, type Pulse, pulseOf } from "./vitals";

const CONSEQUENCES = [
  "Each daemon reads its host's configuration again. Running jobs carry on, unless the new policy evicts them.",
  "A daemon that cannot use the new configuration exits, and its jobs are lost with it.",
  "Some settings, such as the layout of the slots, need a restart.",
];
const FOR_MASTERS =
  "A master passes it on to all its daemons, and starts or stops any that DAEMON_LIST has gained or lost.";

export const reconfig: Action<object> = {
  noun: "daemon",
  tools: ["condor_status", "condor_config_val", "condor_reconfig"],
  offer: {
    subject: { kind: "daemon" },
    title: "Reconfigure Daemons",
    purpose: "to reconfigure",
    button: "Reconfigure",
    summary: "have daemons read their configuration again",
  },
  verb: () => "Reconfigure",
  prepare(access, targets, _options, signal) {
    const change: DaemonChange = {
      async plan(census, type, name) {
        const daemon = census.get(type, name);
        const affected = [...new Set([daemon, ...census.membersOf(daemon)])];
        const examined = await Promise.all(
          affected.map(async (member) => ({ member, pulse: await pulseOf(access, member, signal) })),
        );
        // The ad of one that has crashed is still there. If even the master turns us away, being down means nothing.
        const reachable = examined[0]?.pulse.state === "up";
        const alive = examined.filter(({ pulse }) => !reachable || pulse.state !== "down");
        // The times are in whole seconds, so a second reconfiguration within the same one would not show.
        if (affected.some((member) => configuredAt(member) === member.ad.number("MyCurrentTime"))) await pause(1000);
        return {
          ...daemon,
          affected,
          consequences: type === "master" ? [FOR_MASTERS] : [],
          calls: [reconfigure(access.collector, daemon, type === "master" ? undefined : type)],
          expectations: alive.map(({ member, pulse }) =>
            expectReconfig(access, member, pulse, census.masterOf(member)),
          ),
        };
      },
      describe: () => CONSEQUENCES,
    };
    return prepareDaemons(access, targets, change, signal);
  },
};

function expectReconfig(access: Access, daemon: Daemon, before: Pulse, master: Daemon | undefined): Expectation {
  return {
    otherwise: `${daemon.label} has not reported a reconfiguration`,
    async check(census, signal) {
      const now = await pulseOf(access, daemon, signal);
      if ((before.state === "up" && now.state === "down") || isReplaced(before, now)) {
        if (await isDropped(access, daemon, master, signal))
          return changed(daemon, "has stopped, as DAEMON_LIST no longer has it");
        const cause = "It has probably died of its new configuration: read its log.";
        return { verdict: "unchanged", observation: `${daemon.label} no longer answers. ${cause}` };
      }
      const listed = census?.again(daemon);
      const reread = listed && configuredAt(listed) > configuredAt(daemon);
      return reread ? changed(daemon, "has read its configuration again") : undefined;
    },
  };
}

async function isDropped(
  { runner }: Access,
  { type }: Daemon,
  master: Daemon | undefined,
  signal?: AbortSignal,
): Promise<boolean> {
  if (type === "master" || master?.address === undefined) return false;
  const list = await runner.run(knobAt(master.address, "DAEMON_LIST"), signal).catch(() => "");
  return /\bMASTER\b/i.test(list) && !list.toLowerCase().includes(type);
}

/** A collector's own ad has no such time, but is made anew when it reads its configuration. */
function configuredAt({ type, ad }: Daemon): number {
  return ad.number("DaemonLastReconfigTime") ?? (type === "collector" ? ad.number("MyCurrentTime") : undefined) ?? 0;
}
