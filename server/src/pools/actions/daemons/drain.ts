import { UserError } from "../../../text/errors";
import { type DrainOptions, startDraining } from "../../../tools/condor-drain";
import type { Action, Evidence } from "../action";
import { REASON, SPEEDS } from "../inputs";
import { describeEvictions } from "./describe-evictions";
import { flawIn } from "./drain-reason";
import { type MachineChange, prepareMachines } from "./prepare-machines";
import type { Startd } from "./startd";

const VERBS = { graceful: "Drain", quick: "Quickly drain", fast: "Kill the jobs on, and drain," };

export const drain: Action<DrainOptions> = {
  noun: "machine",
  tools: ["condor_status", "condor_drain"],
  offer: {
    subject: { kind: "machine", draining: false },
    title: "Drain Machine",
    inline: { icon: "debug-step-into", place: 2 },
    purpose: "to drain",
    button: "Drain",
    inputs: {
      speed: {
        prompt: "How fast?",
        choices: [
          { ...SPEEDS.graceful, value: "graceful" },
          { ...SPEEDS.quick, value: "quick" },
          { ...SPEEDS.fast, value: "fast" },
        ],
      },
      resume: {
        prompt: "And once it is empty?",
        choices: [
          { value: false, label: "Stay out of service", description: "Until the drain is cancelled" },
          { value: true, label: "Resume", description: "Take new jobs as soon as the machine is empty" },
        ],
      },
      reason: REASON,
    },
  },
  verb: ({ speed = "graceful" }) => VERBS[speed],
  async prepare(access, names, options, signal) {
    const { speed = "graceful", reason = "", resume = false } = options;
    const flaw = flawIn(reason);
    if (flaw) throw new UserError(`The reason ${flaw}, so HTCondor would not show it as typed. Reword it.`);
    const change: MachineChange = {
      plan(startd) {
        if (startd.draining) {
          throw new UserError(`${startd.name} is already draining. Escalate that drain, or cancel it first.`);
        }
        return {
          calls: [startDraining(access.collector, startd.slot, options)],
          judge: (seen) => judge(startd, seen, resume),
        };
      },
      describe: (startds) => [
        ...describeEvictions(startds, speed),
        resume
          ? "A machine takes jobs again as soon as its last one has gone."
          : "A drained machine stays out of service until the drain is cancelled or its startd restarts.",
      ],
    };
    return prepareMachines(access, names, change, signal);
  },
};

function judge(before: Startd, { name, draining, anchor }: Startd, resume: boolean): Evidence {
  if (draining) return { verdict: "changed", observation: `${name} is draining.` };
  // An empty machine can be through with it before anyone looks.
  const hasDrained = anchor.number("LastDrainStartTime") !== before.anchor.number("LastDrainStartTime");
  if (resume && hasDrained) return { verdict: "changed", observation: `${name} has drained, and takes jobs again.` };
  return { verdict: "unchanged", observation: `${name} is not draining.` };
}
