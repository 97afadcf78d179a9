/** The macros that lists such as `STARTD_ATTRS` put into ads. */
import type { Scope } from "../../../catalog/knob";
import { withoutPrefix } from "../../../catalog/knobs";
import type { Subject } from "../subject";
import { wholeValues, type Written } from "./written";

/** Also `STARTD_JOB_ATTRS` and the like, which copy attributes from one ad to another. */
const ANY_LIST = /_(?:ATTRS|EXPRS)$/i;
const MACRO_LIST = /(?:^|_)(STARTD|SCHEDD|SUBMIT|MASTER|COLLECTOR|NEGOTIATOR)_(?:ATTRS|EXPRS)$/i;
const SLOT_PREFIX = /^SLOT(?:_TYPE_)?\d+_/i;
const SCOPES: Readonly<Record<string, Scope>> = {
  STARTD: { my: "machine", target: "job" },
  SUBMIT: { my: "job", target: "machine" },
  SCHEDD: { my: "scheduler" },
};

/** Each name in each list of attributes. `owner` is whose ad gets the macro of that name. */
export function listedAttributes(subject: Subject): { name: string; owner: string | undefined }[] {
  return subject.shared(wholeValues).flatMap(({ definition }) => {
    if (!ANY_LIST.test(definition.name)) return [];
    const owner = MACRO_LIST.exec(withoutPrefix(definition.name))?.[1]?.toUpperCase();
    const names = subject.configuration.valueOf(definition).text.match(/[^\s,+]+/g) ?? [];
    return names.map((name) => ({ name, owner }));
  });
}

export function advertisedValues(subject: Subject): Written[] {
  const owners = new Map<string, string>();
  for (const { name, owner } of subject.shared(listedAttributes)) if (owner) owners.set(name.toLowerCase(), owner);
  return subject.shared(wholeValues).flatMap(({ definition, knob, atMost }) => {
    const owner = owners.get(withoutPrefix(definition.name).replace(SLOT_PREFIX, "").toLowerCase());
    // The list that names it may be in another branch than a skipped value.
    if (owner === undefined || knob?.type === "expression" || definition.status === "skipped") return [];
    const text = subject.configuration.valueOf(definition);
    return { role: "advertised", definition, text, scope: SCOPES[owner], atMost };
  });
}
