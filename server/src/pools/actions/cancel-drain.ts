import { UserError } from "../../text/errors";
import { cancelDraining } from "../../tools/condor-drain";
import type { Action } from "./action";
import { readBackDraining } from "./read-back-draining";
import { findStartd } from "./startd";

export const cancelDrain: Action = {
  verb: "Cancel the drain of",
  appliesTo: (machine) => machine.draining,
  async prepare(access, name, signal) {
    const { startd, sighting, remarks } = await findStartd(access, name, signal);
    // condor_drain would report success.
    if (!sighting.draining) throw new UserError(`${startd.name} is not draining, so there is nothing to cancel.`);
    const [reason] = sighting.ads.flatMap((ad) => ad.string("DrainReason") ?? []);
    const [requestId] = sighting.ads.flatMap((ad) => ad.string("DrainingRequestId") ?? []);
    return {
      target: startd.name,
      consequences: [
        ...remarks,
        ...(reason ? [`The reason given for the drain was "${reason}".`] : []),
        `${startd.name} takes new jobs again. Jobs that are still retiring there keep running.`,
      ],
      call: cancelDraining(access.collector, startd.slot, requestId),
      readBack: (signal) => readBackDraining(access, startd, false, signal),
    };
  },
};
