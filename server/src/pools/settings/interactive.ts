import * as z from "zod";
import { dutyFields, expression, wholeNumber } from "./fields";
import { hoursOfDay } from "./hours";

const sizeSchema = z.strictObject({
  count: wholeNumber(0).describe("How many to keep running, for each owner. With 0, none is submitted."),
  cores: wholeNumber(1).default(1).describe("Of each placeholder."),
  memoryMiB: wholeNumber(1).default(2048).describe("Of each placeholder."),
  diskMiB: wholeNumber(1).default(1024).describe("Of each placeholder."),
  gpus: wholeNumber(0).default(0).describe("Of each placeholder."),
  hours: hoursOfDay
    .optional()
    .describe("Keep them only within these hours, such as 08:00-18:00. The default is all day."),
  weekends: z.boolean().default(true).describe("Keep them on Saturday and Sunday too."),
});

export const stockSchema = z.strictObject({
  ...dutyFields,
  users: z
    .array(dutyFields.account)
    .optional()
    .describe("Each of these users owns a set of their own. Without it there is one set, the account's, for all."),
  sizes: z.array(sizeSchema).describe("The placeholders of one set."),
  requirements: expression.optional().describe("A ClassAd expression that a machine must meet to hold a placeholder."),
});

export type SizeSettings = z.infer<typeof sizeSchema>;
export type StockSettings = z.infer<typeof stockSchema>;
