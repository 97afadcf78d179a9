import { UserError } from "../../../text/errors";
import { cancelDraining } from "../../../tools/condor-drain";
import { type Action, prepareEach } from "../action";
import { readBackDraining } from "./read-back-draining";
import { findStartd } from "./startd";

export const cancelDrain: Action<object> = {
  noun: "machine",
  tools: ["condor_drain"],
  verb: () => "Cancel the drain of",
  prepare: (access, names, _options, signal) =>
    prepareEach(names, async (name) => {
      const { startd, sighting, remarks } = await findStartd(access, name, signal);
      // condor_drain would report success.
      if (!sighting.draining) throw new UserError(`${startd.name} is not draining, so there is nothing to cancel.`);
      const [reason] = sighting.ads.flatMap((ad) => ad.string("DrainReason") ?? []);
      const [requestId] = sighting.ads.flatMap((ad) => ad.string("DrainingRequestId") ?? []);
      return {
        targets: [startd.name],
        consequences: [
          ...remarks,
          ...(reason ? [`The reason given for the drain was "${reason}".`] : []),
          `${startd.name} takes new jobs again. Jobs that are still retiring there keep running.`,
        ],
        calls: [cancelDraining(access.collector, startd.slot, requestId)],
        readBack: async (_targets, signal) =>
          new Map([[startd.name, await readBackDraining(access, startd, false, signal)]]),
      };
    }),
};
