/** `SLOT_TYPE_<N>` as the startd reads it. */
import { release } from "../../../catalog/release";
import type { Configuration } from "../../../config/configuration";
import type { Definition } from "../../../config/model";
import { hasUnknown } from "../../../macro/unknown";
import type { Traced } from "../../../text/traced";
import type { Severity } from "../../rule";
import type { Subject } from "../subject";
import { definitionFor, finalDefinitions, itemsOf, knownBoolean, knownNumber, knownText } from "./settings";

export type Amount =
  | { readonly kind: "share" | "absolute"; readonly value: number }
  /** `auto`, `minimal`, or something that we cannot know. */
  | { readonly kind: "open" | "malformed" };

export interface Request {
  readonly whole: Traced;
  /** Absent for the share of every resource that is not named. */
  readonly resource: Traced | undefined;
  /** Without the constraint that may follow a colon. */
  readonly written: string;
  readonly amount: Amount;
}

export interface SlotType {
  readonly id: string;
  readonly definition: Definition;
  readonly requests: readonly Request[];
  readonly countedBy: Definition | undefined;
  readonly count: number | undefined;
}

/** The startd takes any beginning of these spellings, and tries them in this order. */
export const STANDARD_RESOURCES: ReadonlyMap<string, string> = new Map([
  ["cpus", "cpus"],
  ["ram", "memory"],
  ["memory", "memory"],
  ["swap", "swap"],
  ["virtualmemory", "swap"],
  ["disk", "disk"],
]);

const NUMBER = String.raw`\+?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const AMOUNT = new RegExp(String.raw`^(${NUMBER})\s*(?:(%)|/\s*(${NUMBER})|([kmgtp])?i?b?)$`, "i");
const MEBIBYTES: Readonly<Record<string, number>> = { g: 2 ** 10, t: 2 ** 20, p: 2 ** 30 };
const DEFAULT_MAX_TYPES = 10;
export const PARTITIONABLE_BY_DEFAULT = release(23, 0);
/** From then on, the startd by default reports slots that it cannot make, and carries on. */
const SURVIVES_SINCE = release(24, 2);

export function slotTypes({ configuration }: Subject): SlotType[] {
  return [...finalDefinitions(configuration, /^SLOT_TYPE_([1-9]\d*)$/i)].flatMap(([definition, [name, id = ""]]) => {
    if (definition.status !== "active" || definitionFor(configuration, "STARTD", name) !== definition) return [];
    const countedBy = definitionFor(configuration, "STARTD", `NUM_SLOTS_TYPE_${id}`);
    const requests = partsOf(configuration.valueOf(definition)).map(parseRequest);
    return { id, definition, requests, countedBy, count: knownNumber(configuration, countedBy) };
  });
}

/** The types of which partitionable slots are surely made. Type 0 is that of a machine that counts no others. */
export function partitionableTypes(configuration: Configuration): string[] {
  const setting = (name: string) => definitionFor(configuration, "STARTD", name);
  const counts = [...finalDefinitions(configuration, /^NUM_SLOTS_TYPE_([1-9]\d*)$/i)]
    .map(([, [name, id = ""]]) => ({ id, count: knownNumber(configuration, setting(name)) }))
    .filter(({ count }) => count !== 0);
  const made = counts.length > 0 ? counts.filter(({ count }) => count).map(({ id }) => id) : ["0"];
  return made.filter((id) => {
    const flag = setting(`SLOT_TYPE_${id}_PARTITIONABLE`);
    if (flag) return knownBoolean(configuration, flag);
    return id === "0" && configuration.complete && configuration.release >= PARTITIONABLE_BY_DEFAULT;
  });
}

/** The highest type that the startd looks at. */
export function lastType(configuration: Configuration): number {
  const limit = definitionFor(configuration, "STARTD", "MAX_SLOT_TYPES");
  return limit ? (knownNumber(configuration, limit) ?? Infinity) : DEFAULT_MAX_TYPES;
}

/** The site's own resources, by their names in lower case. */
export function customResources({ configuration }: Subject): Map<string, string> {
  const names = configuration.reading.definitions.flatMap(
    ({ name }) => /(?:^|\.)MACHINE_RESOURCE_(?!NAMES$)(?:INVENTORY_)?(\w+)$/i.exec(name)?.[1] ?? [],
  );
  return new Map(["GPUs", ...names].map((name) => [name.toLowerCase(), name]));
}

/** In lower case and in full, if the startd knows it. */
export function resourceNamed(written: string, custom: ReadonlyMap<string, string>): string | undefined {
  const key = written.toLowerCase();
  return custom.has(key) ? key : [...STANDARD_RESOURCES].find(([spelling]) => spelling.startsWith(key))?.[1];
}

/** What the startd does about slots of this type that it cannot make. */
export function onFailure(configuration: Configuration, { count }: SlotType): { outcome: string; atMost?: Severity } {
  const setting = (name: string) => definitionFor(configuration, "STARTD", name);
  const mode = knownText(configuration, setting("SLOT_CONFIG_FAILURE_MODE"))?.toUpperCase();
  const aborts = mode ? mode === "ABORT" : knownBoolean(configuration, setting("ENABLE_STARTD_DAEMON_AD")) === false;
  if (!aborts && configuration.release >= SURVIVES_SINCE)
    return { outcome: "The startd leaves such slots out, or marks them broken.", atMost: "warning" };
  return { outcome: "The startd exits on making such a slot.", atMost: count ? undefined : "warning" };
}

/** Lines part the requests if there are several, or else commas, or else spaces. */
function partsOf(value: Traced): Traced[] {
  if (value.text.includes("\n")) return itemsOf(value, /\S(?:[^\n]*\S)?/g);
  return value.text.includes(",") ? itemsOf(value, /[^\s,](?:[^,]*[^\s,])?/g) : itemsOf(value);
}

function parseRequest(whole: Traced): Request {
  const equals = whole.text.indexOf("=");
  const resource = equals < 0 ? undefined : whole.slice(0, whole.text.slice(0, equals).trimEnd().length);
  const [amount = ""] = whole.text.slice(equals + 1).split(":", 1);
  // In a block, a comma at the end of a line is passed over like any text after a number.
  const written = amount.trim().replace(/(?<=[\d%]),$/, "");
  return { whole, resource, written, amount: parseAmount(written) };
}

function parseAmount(text: string): Amount {
  if (hasUnknown(text) || /^(?:auto|automatic|min|minimal)$/i.test(text)) return { kind: "open" };
  const [, digits, percent, denominator, unit = ""] = AMOUNT.exec(text) ?? [];
  if (digits === undefined || Number(denominator) === 0) return { kind: "malformed" };
  if (percent ?? denominator) return { kind: "share", value: Number(digits) / Number(denominator ?? 100) };
  return { kind: "absolute", value: Number(digits) * (MEBIBYTES[unit.toLowerCase()] ?? 1) };
}
