/** The knobs that list names, each of which other knobs define. */
import { withoutPrefix } from "../../../catalog/knobs";
import type { Configuration } from "../../../config/configuration";
import type { Definition } from "../../../config/model";
import { hasUnknown, unknown } from "../../../macro/unknown";
import type { Traced } from "../../../text/traced";
import type { Subject } from "../subject";
import { finalDefinitions, itemsOf } from "./settings";

export interface Family {
  readonly noun: string;
  /** What the list is called in messages, and its only name unless there is a pattern in `lists`. */
  readonly list: string;
  readonly lists?: RegExp;
  /** The knob that defines a name, which stands in for the `*`. */
  readonly knob: string;
  /** Captures the name, from every knob that defines one. */
  readonly defines: RegExp;
  /** Whether a listed name needs no definition. */
  readonly optional?: boolean;
}

export interface Member {
  readonly name: string;
  readonly definition: Definition;
}

export interface NameList {
  readonly family: Family;
  /** The lines that set the list, in every branch. */
  readonly lines: readonly Definition[];
  /** In any branch, in lower case. */
  readonly listed: ReadonlySet<string>;
  /** Whether something unknown, other than its own earlier value, goes into the list. */
  readonly computed: boolean;
  /** The names that are surely listed. */
  readonly entries: readonly Traced[];
  /** In every branch. */
  readonly members: readonly Member[];
}

/** The usual form: `STEM_NAMES` lists what `STEM_<name>` defines. `extras` end the knobs that only add details. */
function named(noun: string, stem: string, extras = "NAMES"): Family {
  const defines = new RegExp(`^${stem}_(?!NAMES$|(?:\\w+_)?(?:${extras})$)(\\w+)$`, "i");
  return { noun, list: `${stem}_NAMES`, knob: `${stem}_*`, defines };
}

function cron(stem: string): Family {
  const defines = new RegExp(`^${stem}_(\\w+)_EXECUTABLE$`, "i");
  return { noun: "job", list: `${stem}_JOBLIST`, knob: `${stem}_*_EXECUTABLE`, defines };
}

export const GROUPS: Family = {
  noun: "group",
  list: "GROUP_NAMES",
  knob: "GROUP_QUOTA_*",
  defines:
    /^GROUP_(?!QUOTA_(?:MAX_ALLOCATION_ROUNDS|ROUND_ROBIN_RATE)$)(?:QUOTA_DYNAMIC|QUOTA|PRIO_FACTOR|AUTOREGROUP|ACCEPT_SURPLUS)_(.+)$/i,
  optional: true,
};

const FAMILIES: readonly Family[] = [
  GROUPS,
  named("transform", "JOB_TRANSFORM"),
  named("route", "JOB_ROUTER_ROUTE"),
  named("template", "SUBMIT_TEMPLATE"),
  named("requirement", "SUBMIT_REQUIREMENT", "REASON|IS_WARNING"),
  ...["HOLD", "RELEASE", "REMOVE", "VACATE"].map((act) => named("policy", `SYSTEM_PERIODIC_${act}`, "REASON|SUBCODE")),
  ...["STARTD_CRON", "SCHEDD_CRON", "BENCHMARKS"].map(cron),
  {
    ...named("transform", "JOB_ROUTER_TRANSFORM"),
    list: "JOB_ROUTER_PRE_ROUTE_TRANSFORM_NAMES or its POST twin",
    lists: /^JOB_ROUTER_(?:PRE|POST)_ROUTE_TRANSFORM_NAMES$/i,
  },
  {
    noun: "map",
    list: "<SUBSYS>_CLASSAD_USER_MAP_NAMES",
    lists: /CLASSAD_USER_MAP_NAMES$/i,
    knob: "CLASSAD_USER_MAPFILE_*",
    defines: /^CLASSAD_USER_MAP(?:FILE|DATA)_(\w+)$/i,
  },
  {
    noun: "volume",
    list: "DOCKER_VOLUMES",
    knob: "DOCKER_VOLUME_DIR_*",
    defines: /^DOCKER_VOLUME_DIR_(?!\w+_MOUNT_IF$)(\w+)$/i,
  },
];

export function nameLists({ configuration }: Subject): NameList[] {
  const knobs = configuration.reading.definitions.map((definition) => ({
    definition,
    knob: withoutPrefix(definition.name),
  }));
  return FAMILIES.map((family) => {
    const pattern = family.lists ?? new RegExp(`^${family.list}$`, "i");
    const lines = knobs.filter(({ knob }) => pattern.test(knob)).map(({ definition }) => definition);
    const members = knobs.flatMap(({ definition, knob }) => {
      const name = family.defines.exec(knob)?.[1];
      return name === undefined ? [] : { name, definition };
    });
    const finals = lines.filter((line) => configuration.latest(line.name) === line);
    const values = finals.map((line) => ({ line, text: configuration.valueOf(line).text.toLowerCase() }));
    const texts = [
      configuration.value(family.list)?.text ?? "",
      ...values.map(({ text }) => text),
      ...lines.map(({ statement }) => statement.value.text),
    ];
    return {
      family,
      lines,
      members,
      listed: new Set(texts.flatMap((text) => text.toLowerCase().split(/[\s,]+/))),
      computed: values.some(({ line, text }) => hasUnknown(text.replaceAll(unknown(line.name).text.toLowerCase(), ""))),
      entries: lines.length === 0 ? [] : entriesOf(configuration, pattern),
    };
  });
}

/** The names that the lists with such names surely hold in the end. */
export function entriesOf(configuration: Configuration, lists: RegExp): Traced[] {
  return [...finalDefinitions(configuration, lists)]
    .flatMap(([definition]) => (definition.status === "active" ? itemsOf(configuration.valueOf(definition)) : []))
    .filter(({ text }) => /^[\w.]+$/.test(text) && !hasUnknown(text));
}

/** The definitions that count, and whose names are in no list. */
export function unlistedMembers(configuration: Configuration, { members, listed }: NameList): Member[] {
  return members.filter(
    ({ name, definition }) => !listed.has(name.toLowerCase()) && configuration.latest(definition.name) === definition,
  );
}
