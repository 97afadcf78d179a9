/** C's `strftime` in the C locale, with the GNU flags. The date is a wall clock that knows no zone. */
import { dayOfYear } from "./time";

const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");

const COMPOSITES: Readonly<Partial<Record<string, string>>> = {
  c: "%a %b %e %H:%M:%S %Y",
  D: "%m/%d/%y",
  x: "%m/%d/%y",
  F: "%Y-%m-%d",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  T: "%H:%M:%S",
  X: "%H:%M:%S",
};

type Field = string | readonly [value: number, width: number, padding?: string];

export function strftime(format: string, date: Date, utcOffset: number): string {
  return format.replace(/%([-_0^#]*)(\d{0,3})[EO]?(.)/gs, (whole, flags: string, width: string, code: string) => {
    const composite = COMPOSITES[code];
    const field = composite ? strftime(composite, date, utcOffset) : fieldOf(code, date, utcOffset);
    if (field === undefined) return whole;
    const [value, usualWidth, usualPadding] = typeof field === "string" ? [field, 0, " "] : field;
    const padding = flags.includes("0") ? "0" : /[-_]/.test(flags) ? " " : (usualPadding ?? "0");
    const text = String(value).padStart(Math.max(Number(width), flags.includes("-") ? 0 : usualWidth), padding);
    // `#` swaps the case of names.
    if (flags.includes("#") && /[pZ]/.test(code)) return text.toLowerCase();
    const isUpper = flags.includes("^") ? code !== "P" : flags.includes("#") && /[aAbBh]/.test(code);
    return isUpper ? text.toUpperCase() : text;
  });
}

function fieldOf(code: string, date: Date, utcOffset: number): Field | undefined {
  const [year, month, weekday, hour] = [
    date.getUTCFullYear(),
    date.getUTCMonth(),
    date.getUTCDay(),
    date.getUTCHours(),
  ];
  const sinceMonday = (weekday + 6) % 7;
  // An ISO week belongs to the year that has its Thursday.
  const thursday = new Date(date);
  thursday.setUTCDate(date.getUTCDate() + 3 - sinceMonday);
  const fields: Partial<Record<string, Field>> = {
    a: DAYS[weekday]?.slice(0, 3),
    A: DAYS[weekday],
    b: MONTHS[month]?.slice(0, 3),
    h: MONTHS[month]?.slice(0, 3),
    B: MONTHS[month],
    C: [Math.floor(year / 100), 2],
    d: [date.getUTCDate(), 2],
    e: [date.getUTCDate(), 2, " "],
    g: [thursday.getUTCFullYear() % 100, 2],
    G: [thursday.getUTCFullYear(), 1],
    H: [hour, 2],
    k: [hour, 2, " "],
    I: [hour % 12 || 12, 2],
    l: [hour % 12 || 12, 2, " "],
    j: [dayOfYear(date) + 1, 3],
    m: [month + 1, 2],
    M: [date.getUTCMinutes(), 2],
    p: hour < 12 ? "AM" : "PM",
    P: hour < 12 ? "am" : "pm",
    s: [date.getTime() / 1000 - utcOffset, 1, " "],
    S: [date.getUTCSeconds(), 2],
    u: [sinceMonday + 1, 1],
    w: [weekday, 1],
    U: [Math.floor((dayOfYear(date) + 7 - weekday) / 7), 2],
    W: [Math.floor((dayOfYear(date) + 7 - sinceMonday) / 7), 2],
    V: [Math.floor(dayOfYear(thursday) / 7) + 1, 2],
    y: [year % 100, 2],
    Y: [year, 1],
    z: "+0000",
    Z: utcOffset === 0 ? "UTC" : "",
    n: "\n",
    t: "\t",
    "%": "%",
  };
  return fields[code];
}
