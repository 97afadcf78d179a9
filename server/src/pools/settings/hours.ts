/** A stretch of each day, such as 18:00-08:00. */
import * as z from "zod";

const TIME = String.raw`([01]?\d|2[0-3]):[0-5]\d`;
export const DAY_MINUTES = 24 * 60;

export const hoursOfDay = z
  .string()
  .regex(new RegExp(`^${TIME}-(${TIME}|24:00)$`), "Give two times of day, such as 18:00-08:00")
  .refine((hours) => new Set(minutesOf(hours)).size > 1, "These times are the same. For all day, leave it empty");

/** When the hours begin and end, in minutes after midnight. */
export function minutesOf(hours: string): number[] {
  return hours.split("-").map((time) => {
    const [hour = 0, minute = 0] = time.split(":").map(Number);
    return (hour * 60 + minute) % DAY_MINUTES;
  });
}
