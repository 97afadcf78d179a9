import { withoutPrefix } from "../../../catalog/knobs";
import type { ConfigRule } from "../subject";
import { entriesOf } from "./name-lists";
import { atText } from "./settings";
import { slipFinder } from "./slips";

const ADVERTISED = /^(?:MASTER|COLLECTOR|NEGOTIATOR|SCHEDD|SUBMIT|STARTER|(?:SLOT(?:_TYPE_)?\d+_)?STARTD)_ATTRS$/i;
/** A value may be given for some slots only. */
const SLOT_PREFIX = /^(?:SLOT(?:_TYPE_)?\d+(?:_\d+)?|STARTD)_/i;

export const undefinedAttributeEntry: ConfigRule = {
  code: "undefined-attribute-entry",
  severity: "warning",
  title: "An attribute to advertise that has no value",
  explanation:
    "`STARTD_ATTRS`, `SUBMIT_ATTRS` and their like name macros whose values go into an ad. A name that nothing " +
    "sets is left out, so every expression that uses the attribute sees `undefined`. That may be meant, for a " +
    "value that only some machines have, so it is a warning only where a macro is spelt almost alike.",
  example: {
    wrong: "HasScratch = true\nSTARTD_ATTRS = $(STARTD_ATTRS) HasScrach\n",
    right: "HasScratch = true\nSTARTD_ATTRS = $(STARTD_ATTRS) HasScratch\n",
  },
  *check({ configuration, assignments }) {
    const entries = entriesOf(configuration, ADVERTISED);
    if (entries.length === 0) return;
    const listed = new Set(entries.map(({ text }) => text.toLowerCase()));
    const defined = new Set(
      configuration.reading.definitions
        .map(({ name }) => withoutPrefix(name).toLowerCase())
        .flatMap((name) => [name, name.replace(SLOT_PREFIX, "")]),
    );
    const ownMacros = assignments.filter(({ knob }) => !knob || knob.loose).map(({ definition }) => definition.name);
    const slipFor = slipFinder(ownMacros.filter((name) => !listed.has(name.toLowerCase())));

    for (const entry of entries) {
      if (defined.has(withoutPrefix(entry.text).toLowerCase()) || configuration.isSet(entry.text)) continue;
      const meant = slipFor(entry.text);
      const cause = `Nothing sets ${entry.text}, so it is left out of the ad.`;
      // No fix: jobs already ask for one of the two spellings, and we cannot tell which.
      if (meant !== undefined) yield atText(entry, { message: `${cause} Did you mean ${meant}?` });
      else if (configuration.complete)
        yield atText(entry, { message: `${cause} Give it a value, or take it off the list.`, atMost: "information" });
    }
  },
};
