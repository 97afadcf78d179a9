import { padded } from "../../text/printf";
import { ClassAd } from "../ad";
import { literal } from "../ast";
import { toInt32, toInteger } from "../convert";
import { ABANDONED, type Host, type Run } from "../run";
import { strftime } from "../strftime";
import {
  DAY,
  dayOfYear,
  durationParts,
  NEW_TIME_LITERALS,
  parseAbsoluteTime,
  parseRelativeTime,
  wallClock,
} from "../time";
import { AbsoluteTime, ERROR, RelativeTime, type Scalar, Scope, UNDEFINED, type Value } from "../value";
import { type Builtin, type Builtins, eager, unary } from "./builtin";

const local = (seconds: number, host: Host) => new AbsoluteTime(seconds, host.utcOffset(seconds));

export const TIMES: Builtins = {
  time: eager((_, { host }) => BigInt(host.now())),
  currentTime: eager((_, { host }) => local(host.now(), host)),
  timeZoneOffset: eager((_, { host }) => new RelativeTime(host.utcOffset(host.now()))),
  dayTime: eager((_, { host }) => new RelativeTime((host.now() + host.utcOffset(host.now())) % DAY)),

  absTime: readingLiteral((text, host) => parseAbsoluteTime(text, (at) => host.utcOffset(at)) ?? ERROR, eager(absTime)),
  relTime: readingLiteral((text, host) => {
    const seconds = parseRelativeTime(text);
    if (seconds === undefined) return ERROR;
    return host.release < NEW_TIME_LITERALS ? new RelativeTime(seconds) : seconds;
  }, unary(relTime)),

  getYear: field((date) => date.getUTCFullYear()),
  getMonth: field((date) => date.getUTCMonth() + 1),
  getDayOfYear: field(dayOfYear),
  getDayOfMonth: field((date) => date.getUTCDate()),
  getDayOfWeek: field((date) => date.getUTCDay()),
  getDays: field(undefined, "days"),
  getHours: field((date) => date.getUTCHours(), "hours"),
  getMinutes: field((date) => date.getUTCMinutes(), "minutes"),
  getSeconds: field((date) => date.getUTCSeconds(), "seconds"),

  splitTime: unary((value, { host }) => {
    const parts = value instanceof RelativeTime ? splitDuration(value) : splitMoment(momentOf(value, host));
    if (!parts) return value === UNDEFINED ? UNDEFINED : ERROR;
    return new Scope(ClassAd.from(Object.entries(parts).map(([name, part]) => [name, literal(part)])));
  }),

  formatTime: eager(([time, format = "%c"], run) => {
    const { host } = run;
    const moment = time instanceof Scope ? fromParts(time, run) : momentOf(time ?? BigInt(host.now()), host);
    if (!moment || typeof format !== "string") return ERROR;
    run.spend(format.length * 50);
    return strftime(format, wallClock(moment.seconds, moment.offset), host.utcOffset(moment.seconds));
  }),

  interval: unary((value) => {
    const integer = toInteger(value);
    if (typeof integer === "symbol") return ERROR;
    const length = toInt32(integer);
    const { days, hours, minutes, seconds } = durationParts(length);
    const clock = [hours, minutes, seconds].map((part) => padded(part)).join(":");
    return (length < 0 ? "-" : "") + (days ? `${days}+${clock}` : clock.replace(/^[0:]*(?=\d)/, ""));
  }),
};

/** Only a string literal is read as a time. HTCondor never reads one that is computed. */
function readingLiteral(read: (text: string, host: Host) => Value, otherwise: Builtin): Builtin {
  return (call, compile) => {
    const [only] = call.args;
    const text = call.args.length === 1 && only?.kind === "literal" ? only.value : undefined;
    return typeof text === "string" ? (_, run) => read(text, run.host) : otherwise(call, compile);
  };
}

function absTime([time, zone]: readonly Value[], { host }: Run): Value {
  if (time === undefined) return local(host.now(), host);
  const offset = zone === undefined ? undefined : wholeSeconds(zone);
  if (zone !== undefined && offset === undefined) return ERROR;
  if (time === UNDEFINED || typeof time === "string" || time instanceof AbsoluteTime) return time;
  const seconds = wholeSeconds(time);
  if (seconds === undefined) return ERROR;
  // To HTCondor, this offset means that the zone could not be found.
  if (offset === -1 && typeof time === "bigint") throw ABANDONED;
  return new AbsoluteTime(seconds, offset ?? host.utcOffset(seconds));
}

function relTime(time: Value): Value {
  if (time === UNDEFINED || time instanceof RelativeTime) return time;
  if (time instanceof AbsoluteTime) return new RelativeTime(time.seconds);
  if (typeof time === "bigint") return new RelativeTime(toInt32(time));
  if (typeof time === "number") return new RelativeTime(time);
  return typeof time === "string" ? new RelativeTime(0) : ERROR;
}

function wholeSeconds(value: Value): number | undefined {
  if (value instanceof RelativeTime) return Math.trunc(value.seconds);
  return typeof value === "bigint" || typeof value === "number" ? toInt32(value) : undefined;
}

/** The fields of an absolute time are those of the local clock, whatever zone it was written in. */
function field(ofDate?: (date: Date) => number, ofDuration?: keyof ReturnType<typeof durationParts>): Builtin {
  return unary((value, { host }) => {
    if (value instanceof AbsoluteTime && ofDate) {
      const part = ofDate(wallClock(value.seconds, host.utcOffset(value.seconds)));
      return Number.isNaN(part) ? ERROR : BigInt(part);
    }
    if (!(value instanceof RelativeTime) || !ofDuration || !Number.isFinite(value.seconds)) return ERROR;
    return BigInt(Math.trunc(Math.sign(value.seconds) * durationParts(value.seconds)[ofDuration]));
  });
}

function momentOf(value: Value, host: Host): AbsoluteTime | undefined {
  if (typeof value === "number") return local(toInt32(value), host);
  const moment = typeof value === "bigint" ? local(Number(value), host) : value;
  const isDate = moment instanceof AbsoluteTime && !Number.isNaN(wallClock(moment.seconds, moment.offset).getTime());
  return isDate ? moment : undefined;
}

function splitMoment(moment: AbsoluteTime | undefined): Record<string, Scalar> | undefined {
  if (!moment) return undefined;
  const date = wallClock(moment.seconds, moment.offset);
  return {
    Type: "AbsoluteTime",
    Year: BigInt(date.getUTCFullYear()),
    Month: BigInt(date.getUTCMonth() + 1),
    Day: BigInt(date.getUTCDate()),
    Hours: BigInt(date.getUTCHours()),
    Minutes: BigInt(date.getUTCMinutes()),
    Seconds: BigInt(date.getUTCSeconds()),
    Offset: BigInt(moment.offset),
  };
}

/** The sign goes to the first part that is not zero. */
function splitDuration({ seconds: length }: RelativeTime): Record<string, Scalar> | undefined {
  if (!Number.isFinite(length)) return undefined;
  const { days, hours, minutes, seconds } = durationParts(length);
  const signed = (part: number, larger: number) => (length < 0 && larger === 0 ? -part : part);
  return {
    Type: "RelativeTime",
    Days: BigInt(signed(days, 0)),
    Hours: BigInt(signed(hours, days)),
    Minutes: BigInt(signed(minutes, days + hours)),
    Seconds: signed(seconds, days + hours + minutes),
  };
}

function fromParts(parts: Scope, run: Run): AbsoluteTime | undefined {
  function part(name: string, otherwise = 0): number {
    const expr = parts.ad.lookup(name);
    const value = expr && run.attempt(expr, parts);
    return typeof value === "bigint" ? toInt32(value) : otherwise;
  }
  const day = Date.UTC(part("Year", 1900), part("Month", 1) - 1, part("Day")) / 1000;
  return momentOf(new AbsoluteTime(day + part("Hours") * 3600 + part("Minutes") * 60 + part("Seconds"), 0), run.host);
}
