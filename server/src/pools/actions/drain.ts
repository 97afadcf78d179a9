import { UserError } from "../../text/errors";
import { startDraining } from "../../tools/condor-drain";
import type { Action } from "./action";
import { describeEvictions } from "./evictions";
import { readBackDraining } from "./read-back-draining";
import { findStartd } from "./startd";

export const drain: Action = {
  verb: "Drain",
  appliesTo: (machine) => !machine.draining,
  async prepare(access, name, signal) {
    const { startd, sighting, remarks } = await findStartd(access, name, signal);
    if (sighting.draining) throw new UserError(`${startd.name} is already draining. To start over, cancel that first.`);
    return {
      target: startd.name,
      consequences: [
        ...remarks,
        ...describeEvictions(startd.name, sighting.ads),
        `${startd.name} stays out of service until the drain is cancelled or its startd restarts.`,
      ],
      call: startDraining(access.collector, startd.slot),
      readBack: (signal) => readBackDraining(access, startd, true, signal),
    };
  },
};
