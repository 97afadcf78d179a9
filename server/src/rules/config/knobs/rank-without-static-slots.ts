import { asReal } from "../../../macro/numbers";
import { PARTITIONABLE_BY_DEFAULT } from "../layout/slot-types";
import type { ConfigRule } from "../subject";
import { aboutValue, knobValues } from "./values";

export const rankWithoutStaticSlots: ConfigRule = {
  code: "rank-without-static-slots",
  severity: "information",
  title: "A RANK written for static slots",
  explanation:
    "Since 23.0 a machine with no slot types has one partitionable slot, in place of a static slot for each core. " +
    "A `RANK` that let favoured jobs push others out no longer does so.",
  example: {
    wrong: { condor_config: 'RANK = TARGET.Owner == "ann"\n' },
    right: { condor_config: 'use FEATURE : StaticSlots\nRANK = TARGET.Owner == "ann"\n' },
  },
  *check(subject) {
    const { configuration } = subject;
    if (!configuration.complete || configuration.release < PARTITIONABLE_BY_DEFAULT) return;
    if (configuration.reading.definitions.some(({ name }) => /^(?:SLOT_TYPE_|NUM_SLOTS)/i.test(name))) return;
    for (const each of subject.shared(knobValues)) {
      if (each.knob.name !== "RANK" || each.atMost) continue;
      if (asReal(each.value.text, configuration.surroundings.host) !== undefined) continue;
      yield aboutValue(each, {
        message:
          "Since 23.0 the default slot is partitionable, and this RANK no longer displaces running jobs. " +
          "Add use FEATURE : StaticSlots if you rely on that.",
      });
    }
  },
};
