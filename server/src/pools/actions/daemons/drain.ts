import { UserError } from "../../../text/errors";
import { startDraining } from "../../../tools/condor-drain";
import { type Action, prepareEach } from "../action";
import { describeEvictions } from "./evictions";
import { readBackDraining } from "./read-back-draining";
import { findStartd } from "./startd";

export const drain: Action<object> = {
  noun: "machine",
  tools: ["condor_drain"],
  verb: () => "Drain",
  prepare: (access, names, _options, signal) =>
    prepareEach(names, async (name) => {
      const { startd, sighting, remarks } = await findStartd(access, name, signal);
      if (sighting.draining)
        throw new UserError(`${startd.name} is already draining. To start over, cancel that first.`);
      return {
        targets: [startd.name],
        consequences: [
          ...remarks,
          ...describeEvictions(startd.name, sighting.ads),
          `${startd.name} stays out of service until the drain is cancelled or its startd restarts.`,
        ],
        calls: [startDraining(access.collector, startd.slot)],
        readBack: async (_targets, signal) =>
          new Map([[startd.name, await readBackDraining(access, startd, true, signal)]]),
      };
    }),
};
