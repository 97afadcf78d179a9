import { UserError } from "../../../text/errors";
import { someOf } from "../../../text/wording";
import { cancelDraining } from "../../../tools/condor-drain";
import type { Action, Evidence } from "../action";
import { machinesIn } from "./describe-evictions";
import { type MachineChange, prepareMachines } from "./prepare-machines";
import type { Startd } from "./startd";

/** Only of the drains whose reason starts so. */
export const cancelDrainsOf = (reasonPrefix: string): Action<object> => ({
  noun: "machine",
  tools: ["condor_status", "condor_drain"],
  verb: () => "Cancel the drain of",
  prepare(access, names, _options, signal) {
    const change: MachineChange = {
      plan({ name, slot, anchor, draining }) {
        // condor_drain would report success.
        if (!draining) throw new UserError(`${name} is not draining, so there is nothing to cancel.`);
        if (!(anchor.string("DrainReason") ?? "").startsWith(reasonPrefix)) {
          throw new UserError(`${name} is draining for another reason now, so it is left alone.`);
        }
        return { calls: [cancelDraining(access.collector, slot, anchor.string("DrainingRequestId"))], judge };
      },
      describe,
    };
    return prepareMachines(access, names, change, signal);
  },
});

export const cancelDrain: Action<object> = {
  ...cancelDrainsOf(""),
  offer: {
    subject: { kind: "machine", draining: true },
    title: "Cancel Drain",
    inline: { icon: "debug-continue", place: 2 },
    purpose: "whose drain to cancel",
    // Not "Cancel Drain": the dialog's other button is "Cancel".
    button: "Stop Draining",
  },
};

function describe(startds: readonly Startd[]): string[] {
  const reasons = new Set(startds.flatMap(({ anchor }) => anchor.string("DrainReason") ?? []));
  const quoted = someOf([...reasons].map((reason) => `"${reason}"`));
  const machines = machinesIn(startds.map(({ name }) => name));
  return [
    ...(reasons.size === 1 ? [`The reason given for the drain was ${quoted}.`] : []),
    ...(reasons.size > 1 ? [`The reasons given for the drains were ${quoted}.`] : []),
    `${machines} will take new jobs again. Jobs that are still retiring there keep running.`,
  ];
}

function judge({ name, draining }: Startd): Evidence {
  return draining
    ? { verdict: "unchanged", observation: `${name} is still draining.` }
    : { verdict: "changed", observation: `${name} is no longer draining.` };
}
