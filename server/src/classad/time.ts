/** Times as text, in both directions. */
import { release } from "../catalog/release";
import { general, padded } from "../text/printf";
import { AbsoluteTime } from "./value";

export const DAY = 86_400;

/**
 * From here on `relTime("1:30")` is the real 90.0, though `relTime(90)` is still a time, and a literal time that
 * cannot be read is a syntax error instead of the value `error`.
 */
export const NEW_TIME_LITERALS = release(23, 7);

const ZONE = /(?:z\s*|([+-])(\d\d):?(\d\d))$/i;
/** A year, and as many two-digit fields as there are, with anything between them. */
const DATE = /^\D*(\d...)(?:\D*(\d.))?(?:\D*(\d.))?(?:\D*(\d.))?(?:\D*(\d.))?(?:\D*(\d.))?\D*$/s;
const DURATION = /^(-)?(?:(\d*)[d+])?(?:(\d*)h|(\d*):(?=\d*[m:]))?(?:(\d*)[m:])?(?:(\d*(?:\.\d*)?)s|(\d*\.\d+|\d+))?$/i;

export function parseAbsoluteTime(text: string, utcOffset: (seconds: number) => number): AbsoluteTime | undefined {
  const zone = ZONE.exec(text);
  const fields = DATE.exec(text.slice(0, zone?.index))?.slice(1);
  if (!fields) return undefined;
  const [year = 0, month = 1, day = 0, hour = 0, minute = 0, second = 0] = fields
    .filter(Boolean)
    .map((field) => parseInt(field, 10));
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  const clock = date.getTime() / 1000 + hour * 3600 + minute * 60 + second;
  const [, sign, hours = 0, minutes = 0] = zone ?? [];
  const offset = zone
    ? (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes))
    : utcOffset(clock - utcOffset(clock));
  return new AbsoluteTime(clock - offset, offset);
}

/** Reads `-1+02:03:04.5` or `1d 2h 3m 4s`, or the end of either. */
export function parseRelativeTime(text: string): number | undefined {
  const match = /\d\s+\d/.test(text) ? undefined : DURATION.exec(text.replace(/\s/g, ""));
  if (!match) return undefined;
  const [days = 0, h = 0, colonHours = 0, minutes = 0, s = 0, bareSeconds = 0] = match
    .slice(2)
    .map((field) => Number(field) || 0);
  return (match[1] ? -1 : 1) * (days * DAY + (h + colonHours) * 3600 + minutes * 60 + s + bareSeconds);
}

/** The wall clock, to be read with the `getUTC` methods. */
export function wallClock(seconds: number, offset: number): Date {
  return new Date((seconds + offset) * 1000);
}

export function dayOfYear(date: Date): number {
  const newYear = new Date(date);
  newYear.setUTCMonth(0, 1);
  return Math.round((date.getTime() - newYear.getTime()) / 1000 / DAY);
}

export function absoluteTimeToText({ seconds, offset }: AbsoluteTime): string {
  const date = wallClock(seconds, offset);
  const day = [date.getUTCMonth() + 1, date.getUTCDate()].map((field) => padded(field)).join("-");
  const time = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds()].map((field) => padded(field)).join(":");
  const { days, hours, minutes } = durationParts(offset);
  return `${date.getUTCFullYear()}-${day}T${time}${offset > 0 ? "+" : "-"}${padded(days * 24 + hours)}:${padded(minutes)}`;
}

export function relativeTimeToText(length: number): string {
  const { days, hours, minutes, seconds } = durationParts(length);
  const fields = [padded(hours), padded(minutes), general(seconds, 6).padStart(2, "0")];
  const shown = days ? `${days}+${fields.join(":")}` : fields.slice(hours ? 0 : minutes ? 1 : 2).join(":");
  return length < 0 ? `-${shown}` : shown;
}

/** Without the sign. */
export function durationParts(length: number): Record<"days" | "hours" | "minutes" | "seconds", number> {
  const size = Math.abs(length);
  const whole = (unit: number) => Math.floor(size / unit);
  return { days: whole(DAY), hours: whole(3600) % 24, minutes: whole(60) % 60, seconds: size % 60 };
}
