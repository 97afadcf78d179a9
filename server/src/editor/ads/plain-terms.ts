import type { Attribute } from "../../catalog/attributes";
import type { Host } from "../../classad/run";
import { wallClock } from "../../classad/time";
import type { Value } from "../../classad/value";
import { duration } from "../../text/wording";

const SIZE_UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
/** The year 10000. A larger number is no date, whatever the attribute. */
const LAST_TIMESTAMP = 253_402_300_800;

/** What a value means for that attribute, where the value alone does not say. */
export function inPlainTerms(value: Value, attribute: Attribute | undefined, host: Host): string | undefined {
  const { values = attribute?.knownValues, unit } = attribute ?? {};
  if (typeof value === "string") {
    return values?.find((each) => String(each.value).toLowerCase() === value.toLowerCase())?.meaning;
  }
  if (typeof value !== "bigint" && typeof value !== "number") return undefined;
  const amount = Number(value);
  const meaning = values?.find((each) => each.value === amount)?.meaning;
  // HTCondor writes -1 for "not known".
  return meaning ?? (unit && amount >= 0 && Number.isFinite(amount) ? withUnit(amount, unit, host) : undefined);
}

function withUnit(amount: number, unit: string, host: Host): string | undefined {
  if (SIZE_UNITS.includes(unit)) return size(amount, unit);
  switch (unit) {
    case "timestamp":
      return amount === 0 ? "Not set" : amount < LAST_TIMESTAMP ? date(amount, host) : undefined;
    case "seconds":
      return duration(amount);
    case "minutes":
      return duration(amount * 60);
    case "bytes/s":
      return `${size(amount, "bytes")}/s`;
    default:
      return `${amount} ${unit}`;
  }
}

function size(amount: number, unit: string): string {
  const larger = SIZE_UNITS[SIZE_UNITS.indexOf(unit) + 1];
  return amount >= 1024 && larger ? size(amount / 1024, larger) : `${Number(amount.toFixed(1))} ${unit}`;
}

function date(seconds: number, host: Host): string {
  const offset = host.utcOffset(seconds);
  const local = wallClock(Math.floor(seconds), offset).toISOString().slice(0, 19).replace("T", " ");
  const hoursAndMinutes = wallClock(Math.abs(offset), 0).toISOString().slice(11, 16);
  const zone = offset === 0 ? "UTC" : `UTC${offset > 0 ? "+" : "-"}${hoursAndMinutes}`;
  const age = host.now() - seconds;
  return `${local} ${zone}, ${age >= 0 ? `${duration(age)} ago` : `in ${duration(-age)}`}`;
}
