/** How many placeholders are wanted when. Hours are read off a wall clock, so they follow daylight saving. */
import { createHash } from "node:crypto";
import { DAY_MINUTES, minutesOf } from "../../pools/settings/hours";
import type { SizeSettings, StockSettings } from "../../pools/settings/interactive";
import { partition } from "../../pools/model/group";
import type { Size } from "./placeholder";

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
export const WORKING_DAYS = 5;

/** The sizes of the settings that make the same job. Their counts add up. */
interface Shape {
  /** It changes with anything that goes into the job, so that older placeholders are replaced. */
  readonly key: string;
  readonly size: Size;
  readonly entries: readonly SizeSettings[];
}

/** What is wanted now, and for how long. */
export interface Demand extends Shape {
  /** One for each placeholder of an owner's: when it should end. The latest comes first. */
  readonly ends: readonly number[];
}

export const ownersOf = ({ users, account }: StockSettings): readonly string[] => users ?? [account];

function shapesOf({ sizes, requirements, attributes = {} }: StockSettings): Shape[] {
  const sizeOf = ({ cores, memoryMiB, diskMiB, gpus }: SizeSettings): Size => ({ cores, memoryMiB, diskMiB, gpus });
  const keyOf = (entry: SizeSettings) => {
    const job = [sizeOf(entry), requirements, Object.entries(attributes).sort()];
    return createHash("sha256").update(JSON.stringify(job)).digest("hex").slice(0, 12);
  };
  return [...partition(sizes, keyOf)].map(([key, entries]) => ({ key, size: sizeOf(entries[0]), entries }));
}

/** Each placeholder ends when the hours first want one fewer, and at the latest after `lifeSeconds`. */
export function demandAt(settings: StockSettings, now: number, lifeSeconds: number): Demand[] {
  const clock = clockIn(settings.timeZone ?? "UTC");
  const horizon = now + lifeSeconds;
  return shapesOf(settings).map((shape) => {
    const wantedAt = (time: number) =>
      shape.entries.reduce((sum, entry) => sum + (isWithin(entry, () => clock(time)) ? entry.count : 0), 0);
    const ends = Array.from({ length: wantedAt(now) }, () => horizon);
    let left = ends.length;
    for (let time = now - (now % 60) + 60; time < horizon && left > 0; time += 60) {
      const staying = Math.min(left, wantedAt(time));
      ends.fill(time, staying, left);
      left = staying;
    }
    return { ...shape, ends };
  });
}

/** Of a day on which the clocks do not change. */
export function minutesADay({ hours }: SizeSettings): number {
  if (hours === undefined) return DAY_MINUTES;
  const [from = 0, until = 0] = minutesOf(hours);
  return (until - from + DAY_MINUTES) % DAY_MINUTES;
}

interface WallTime {
  /** 0 is Monday. */
  readonly day: number;
  readonly minute: number;
}

/** Hours that cross midnight belong to the day on which they begin. */
function isWithin(entry: SizeSettings, readClock: () => WallTime): boolean {
  if (entry.hours === undefined && entry.weekends) return true;
  const { day, minute } = readClock();
  const [from = 0] = entry.hours === undefined ? [] : minutesOf(entry.hours);
  const beganOn = minute >= from ? day : (day + DAYS.length - 1) % DAYS.length;
  return (minute - from + DAY_MINUTES) % DAY_MINUTES < minutesADay(entry) && (entry.weekends || beganOn < WORKING_DAYS);
}

/** Making one costs as much as a hundred readings. */
const formats = new Map<string, Intl.DateTimeFormat>();

function clockIn(timeZone: string): (time: number) => WallTime {
  const fields = { weekday: "short", hour: "numeric", minute: "numeric", hourCycle: "h23" } as const;
  return (time) => {
    const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone, ...fields });
    formats.set(timeZone, format);
    const parts = new Map(format.formatToParts(time * 1000).map(({ type, value }) => [type, value]));
    const minute = Number(parts.get("hour")) * 60 + Number(parts.get("minute"));
    return { day: DAYS.indexOf(parts.get("weekday") ?? ""), minute };
  };
}
