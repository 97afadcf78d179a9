/** Options that `connect` and `routes` both have. */
import * as z from "zod";
import { wholeNumber } from "../../pools/settings/fields";
import { hostOption } from "../options";

export const nameOption = z
  .string()
  // It goes into the names of files, knobs and identities.
  .regex(/^[a-z][a-z0-9-]{0,31}$/, "Give up to 32 lower-case letters, digits and -, starting with a letter");

export const managerOption = (example: string) =>
  hostOption(example)
    .describe("The host of its collector. On any of its machines, condor_config_val CONDOR_HOST prints it.")
    .meta({ title: "Central manager", examples: [example] });

export const limitFields = {
  maxJobs: wholeNumber(1).default(100).describe("The most jobs that a route has at the other pool at once."),
  maxIdleJobs: wholeNumber(1).default(10).describe("A route sends no more while this many of its jobs wait there."),
};
