import * as z from "zod";
import { attributeName, dutyFields, expression, wholeNumber } from "./fields";
import { hoursOfDay } from "./hours";

/** The schedd or the controller sets these, and a placeholder with other values would not be found again. */
const RESERVED = /^(Poolkeeper.*|Owner|User|JobStatus|PeriodicRemove|Requirements|Request(Cpus|Memory|Disk|Gpus))$/i;

function isTimeZone(timeZone: string): boolean {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone !== "";
  } catch {
    return false;
  }
}

/** Against a slip of the finger: each one takes a slot from the pool's work. */
export const placeholderCount = (least: number) => wholeNumber(least).max(1000, "Give at most 1000");

const sizeSchema = z.strictObject({
  count: placeholderCount(0).describe("How many to keep running, for each owner. With 0, none is submitted."),
  cores: wholeNumber(1).default(1).describe("Of each placeholder."),
  memoryMiB: wholeNumber(1).default(2048).describe("Of each placeholder."),
  diskMiB: wholeNumber(1).default(1024).describe("Of each placeholder."),
  gpus: wholeNumber(0).default(0).describe("Of each placeholder."),
  hours: hoursOfDay
    .optional()
    .describe("Keep them only within these hours, such as 08:00-18:00. The default is all day."),
  weekends: z.boolean().default(true).describe("Keep them on Saturday and Sunday too."),
});

export const stockSchema = z
  .strictObject({
    ...dutyFields,
    users: z
      .array(dutyFields.account)
      .refine((users) => new Set(users).size === users.length, "A user is listed twice. Remove one")
      .optional()
      .describe("Each of these users owns a set of their own. Without it there is one set, the account's, for all."),
    sizes: z.array(sizeSchema).describe("The placeholders of one set."),
    timeZone: z
      .string()
      .refine(isTimeZone, "Give a time zone's name, such as Europe/Berlin or UTC")
      .optional()
      .describe("Whose clock the hours and weekends are on, such as Europe/Berlin. It is needed if a size has either."),
    requirements: expression
      .optional()
      .describe("A ClassAd expression that a machine must meet to hold a placeholder."),
    attributes: z
      .record(attributeName, expression)
      .superRefine((attributes, context) => {
        for (const name of Object.keys(attributes).filter((each) => RESERVED.test(each)))
          context.addIssue({ code: "custom", path: [name], message: `Poolkeeper sets ${name} itself. Remove it` });
      })
      .optional()
      .describe('ClassAd expressions for each placeholder\'s ad, such as "IsNotebook": "true" for reserved slots.'),
    lifeMinutes: z
      .number()
      // A renewal can take 30 s to reach the job's shadow.
      .min(2, "Give 2 minutes or more")
      .max(1440, "Give at most 1440 minutes")
      .default(60)
      .describe("A placeholder ends by itself at most so long after the controller has stopped."),
  })
  .superRefine(({ sizes, timeZone }, context) => {
    // The controller, the command and the editor may each be on another host, and must agree on the hour.
    if (timeZone !== undefined || sizes.every(({ hours, weekends }) => hours === undefined && weekends)) return;
    const message = 'Say whose clock the hours and weekends are on: add a "timeZone", such as Europe/Berlin';
    context.addIssue({ code: "custom", path: ["sizes"], message });
  });

export type SizeSettings = z.infer<typeof sizeSchema>;
export type StockSettings = z.infer<typeof stockSchema>;
