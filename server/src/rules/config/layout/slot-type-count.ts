import type { ConfigRule } from "../subject";
import { atName, finalDefinitions, hasValue, knownNumber, seeAlso } from "./settings";
import { lastType, slotTypes } from "./slot-types";

export const slotTypeCount: ConfigRule = {
  code: "slot-type-count",
  severity: "warning",
  title: "A slot type without a number of slots, or the reverse",
  explanation:
    "The startd makes slots of a type only if `NUM_SLOTS_TYPE_<N>` says how many, and only for types up to " +
    "`MAX_SLOT_TYPES`. Set the number to 0 for a type that is kept in reserve. A number without a type is " +
    "allowed: those slots divide what the others leave.",
  example: {
    wrong: "SLOT_TYPE_2 = cpus=50%\nNUM_SLOTS_TYPE_1 = 2\n",
    right: "SLOT_TYPE_2 = cpus=50%\nNUM_SLOTS_TYPE_2 = 2\n",
  },
  *check(subject) {
    const { configuration } = subject;
    const { complete, reading } = configuration;
    const described = new Set(reading.definitions.map(({ name }) => /(?:^|\.)SLOT_TYPE_(\d+)/i.exec(name)?.[1]));
    const counts = [...finalDefinitions(configuration, /^NUM_SLOTS_TYPE_(\d+)$/i)]
      .filter(([definition]) => knownNumber(configuration, definition))
      .map(([definition, [, id = ""]]) => ({ definition, id }));
    const countingFiles = new Set(counts.map(({ definition }) => definition.place.source));
    const strays = counts.filter(({ id }) => !described.has(id));

    for (const { id, definition, countedBy, requests } of subject.shared(slotTypes)) {
      if (requests.length === 0 || definition.use || hasValue(configuration, countedBy)) continue;
      // Another file may give the number, unless this one shows that it gives them itself.
      if (!complete && !countingFiles.has(definition.place.source)) continue;
      yield atName(definition, {
        message: `No slot of type ${id} is made. Say how many in NUM_SLOTS_TYPE_${id}.`,
        related: strays.slice(0, 1).map((stray) => seeAlso(stray.definition, "This counts a type that is not defined")),
      });
    }
    if (!complete) return;

    const most = lastType(configuration);
    for (const { definition, id } of counts) {
      if (Number(id) > most) {
        yield atName(definition, { message: `The startd looks at types up to ${most} only. Raise MAX_SLOT_TYPES.` });
      } else if (!described.has(id)) {
        const message = `SLOT_TYPE_${id} is not set, so these slots divide whatever the others leave.`;
        yield atName(definition, { message, atMost: "information" });
      }
    }
  },
};
