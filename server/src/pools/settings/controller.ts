import * as z from "zod";

export const DEFAULT_INTERVAL_SECONDS = 30;

export const controllerSchema = z.strictObject({
  interval: z
    .number()
    .min(1, "Give 1 or more seconds")
    .max(3600, "Give at most 3600 seconds")
    .optional()
    .describe(`The seconds from one round to the next. The default is ${DEFAULT_INTERVAL_SECONDS}.`),
});
