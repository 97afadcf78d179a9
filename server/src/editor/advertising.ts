/** `STARTD_ATTRS = Rack` turns the macro `Rack` into an attribute of the machine's ad. */
import type { AdKind } from "../catalog/attributes";
import type { Configuration } from "../config/configuration";

const LIST = /(?:^|[._])(STARTD|SUBMIT|SCHEDD|MASTER|COLLECTOR|NEGOTIATOR)_(?:ATTRS|EXPRS)$/i;
const ADS: Readonly<Record<string, AdKind>> = {
  STARTD: "machine",
  SUBMIT: "job",
  SCHEDD: "scheduler",
  MASTER: "master",
  COLLECTOR: "collector",
  NEGOTIATOR: "negotiator",
};

interface Advertised {
  readonly name: string;
  readonly kind: AdKind;
}

const known = new WeakMap<Configuration, readonly Advertised[]>();

/** The ad that a knob lists macros for, if it is such a list. */
export function advertisedIn(knob: string): AdKind | undefined {
  return ADS[LIST.exec(knob)?.[1]?.toUpperCase() ?? ""];
}

/** In every branch. */
export function advertisedBy(configuration: Configuration): readonly Advertised[] {
  const advertised =
    known.get(configuration) ??
    configuration.reading.definitions.flatMap(({ name: knob, statement }) => {
      const kind = advertisedIn(knob);
      const items = kind ? statement.value.text.split(/[\s,]+/) : [];
      return kind ? items.filter((name) => /^\w+$/.test(name)).map((name) => ({ name, kind })) : [];
    });
  known.set(configuration, advertised);
  return advertised;
}

export function isAdvertised(name: string, kinds: readonly AdKind[], configuration: Configuration): boolean {
  const key = name.toLowerCase();
  return advertisedBy(configuration).some((each) => each.name.toLowerCase() === key && kinds.includes(each.kind));
}
