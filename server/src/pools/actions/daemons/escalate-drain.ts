import { UserError } from "../../../text/errors";
import type { ToolCall } from "../../../tools/call";
import { classify } from "../../../tools/classify";
import { cancelDraining, startDraining } from "../../../tools/condor-drain";
import { ToolError } from "../../../tools/tool-error";
import type { Action, Evidence } from "../action";
import { SPEEDS } from "../inputs";
import { describeEvictions } from "./describe-evictions";
import { flawIn } from "./drain-reason";
import { type MachineChange, prepareMachines } from "./prepare-machines";
import type { Startd } from "./startd";

const CAVEATS = [
  "HTCondor cannot speed up a drain, so it is cancelled and started again with the same reason. In the moment " +
    "between the two, a new job could start, and would be evicted too.",
  "The machine then stays out of service, even if the first drain was to resume, restart or exit on completion.",
];

export const escalateDrain: Action<{ readonly speed: "quick" | "fast" }> = {
  noun: "machine",
  tools: ["condor_status", "condor_drain"],
  offer: {
    subject: { kind: "machine", draining: true },
    title: "Escalate Drain",
    purpose: "whose drain to speed up",
    button: "Escalate",
    inputs: {
      speed: {
        prompt: "How fast?",
        choices: [
          { ...SPEEDS.quick, value: "quick" },
          { ...SPEEDS.fast, value: "fast" },
        ],
      },
    },
  },
  verb: ({ speed }) => `Escalate to a ${speed} drain on`,
  prepare(access, names, { speed }, signal) {
    const change: MachineChange = {
      plan({ name, slot, anchor, draining }) {
        if (!draining) throw new UserError(`${name} is not draining, so there is nothing to escalate. Drain it.`);
        const [reason, requestId] = [anchor.string("DrainReason"), anchor.string("DrainingRequestId")];
        const flaw = flawIn(reason ?? "");
        if (flaw) {
          const cure = "Cancel the drain, and drain again with a new reason.";
          throw new UserError(`The reason for the drain of ${name} ${flaw}, so it cannot be kept. ${cure}`);
        }
        const drainAgain = startDraining(access.collector, slot, { speed, reason });
        return {
          calls: [cancelDraining(access.collector, slot, requestId), warnOnFailure(drainAgain, name)],
          judge: (seen) => judge(seen, requestId, speed),
        };
      },
      describe: (startds) => [...describeEvictions(startds, speed), ...CAVEATS],
    };
    return prepareMachines(access, names, change, signal);
  },
};

function warnOnFailure(call: ToolCall<void>, machine: string): ToolCall<void> {
  return {
    ...call,
    parseFailure(exit) {
      const error = classify(call, exit);
      // In the one case reading back will tell. In the other, someone else's drain has come between.
      if (error.interrupted || exit.stderr.includes("already in progress")) throw error;
      throw new ToolError(error.kind, `${backInService(machine)} ${error.message}`);
    },
  };
}

function judge({ name, draining, anchor }: Startd, firstId: string | undefined, speed: string): Evidence {
  if (!draining) return { verdict: "unchanged", observation: backInService(name) };
  return anchor.string("DrainingRequestId") === firstId
    ? { verdict: "unchanged", observation: `${name} is still in its first drain.` }
    : { verdict: "changed", observation: `${name} is now in a ${speed} drain.` };
}

function backInService(machine: string): string {
  return `${machine} is back in service: its drain was cancelled, and no new one has started. Drain it again.`;
}
