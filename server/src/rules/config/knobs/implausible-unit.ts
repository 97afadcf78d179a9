import { defaultOf } from "../../../catalog/defaults";
import type { Knob } from "../../../catalog/knobs";
import type { Release } from "../../../catalog/release";
import { asReal } from "../../../macro/numbers";
import { duration } from "../../../text/wording";
import type { ConfigRule } from "../subject";
import { aboutValue, knobValues } from "./values";

const SIZES = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
const [KIB, MIB, GIB, TIB] = [2 ** 10, 2 ** 20, 2 ** 30, 2 ** 40];

/** In bytes, and wide enough for any real machine. The first match counts. */
const PLAUSIBLE: readonly (readonly [names: RegExp, least: number, most: number])[] = [
  [/^RESERVED_MEMORY$/, 16 * MIB, 0.9 * TIB],
  [/^RESERVED_/, 0, 0.9 * TIB],
  [/^MEMORY$/, 200 * MIB, 14 * TIB],
  [/^(?:VM_MEMORY|JOB_DEFAULT_REQUESTMEMORY)$/, 17 * MIB, 0.9 * TIB],
  [/^DISK$/, 10 * MIB, 900 * TIB],
  [/^JOB_DEFAULT_REQUESTDISK$/, 0, 0.9 * TIB],
  [/^MAX_\w*(?:HISTORY|EVENT)_LOG$|^EVENT_LOG_MAX_SIZE$/, KIB, Infinity],
  [/_MB$/, 0, 90_000 * GIB],
];

export const implausibleUnit: ConfigRule = {
  code: "implausible-unit",
  severity: "warning",
  title: "A number that seems to be in another unit",
  explanation:
    "HTCondor's knobs count in bytes, KiB, MiB or seconds, and few names say which. " +
    "This number makes sense only in a unit a thousand times larger or smaller.",
  example: { wrong: "RESERVED_DISK = 5000000000\n", right: "RESERVED_DISK = 5000\n" },
  *check(subject) {
    const { surroundings, release } = subject.configuration;
    for (const each of subject.shared(knobValues)) {
      const { knob, value, definition } = each;
      const amount = knob.unit === undefined ? undefined : asReal(value.text, surroundings.host);
      if (amount === undefined || amount <= 0) continue;
      const meaning = knob.unit === "seconds" ? oddTime(amount, knob, release) : oddSize(amount, knob);
      if (meaning === undefined) continue;
      yield aboutValue(each, {
        message: `${definition.name} counts in ${knob.unit ?? ""}, so this is ${meaning}. Convert the number to that unit.`,
      });
    }
  },
};

function oddSize(amount: number, { name, unit = "" }: Knob): string | undefined {
  const [, least = 0, most = Infinity] = PLAUSIBLE.find(([names]) => names.test(name)) ?? [];
  const bytes = amount * KIB ** SIZES.indexOf(unit);
  if (!SIZES.includes(unit) || (least <= bytes && bytes <= most)) return undefined;
  const power = Math.min(Math.max(0, Math.floor(Math.log2(bytes) / 10)), SIZES.length - 1);
  return `${bytes < least ? "only " : ""}${Number((bytes / KIB ** power).toFixed(1))} ${SIZES[power] ?? ""}`;
}

/** Milliseconds come to about a thousand times the default. Whole hours and powers of ten are long on purpose. */
function oddTime(seconds: number, { name }: Knob, release: Release): string | undefined {
  const ratio = seconds / Number(defaultOf(name, release));
  const isDeliberate = seconds % 1000 !== 0 || seconds % 3600 === 0 || /^10+$/.test(String(seconds));
  return /_(?:INTERVAL|DELAY)$/.test(name) && !isDeliberate && ratio >= 200 && ratio <= 5000
    ? duration(seconds)
    : undefined;
}
