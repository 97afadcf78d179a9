/** Options that `connect` and `routes` both have. */
import * as z from "zod";
import { sshTarget, wholeNumber } from "../../pools/settings/fields";
import { hostOption } from "../options";

export const nameOption = z
  .string()
  // It goes into the names of files, knobs and identities.
  .regex(/^[a-z][a-z0-9-]{0,31}$/, "Give up to 32 lower-case letters, digits and -, starting with a letter");

export const managerOption = (example: string) =>
  hostOption(example)
    .describe("The full name of the host that runs its collector: condor_config_val CONDOR_HOST prints it.")
    .meta({ title: "Central manager", examples: [example] });

export const accessPointOption = (example: string) =>
  hostOption(example)
    .optional()
    .describe("The full name of the host that has its queue, where condor_submit is run, if that is not the manager.")
    .meta({ examples: [example] });

export const homeFields = {
  name: nameOption.default("home").describe("What to call the pool where you submit jobs."),
  manager: managerOption("cm.example.org"),
  accessPoint: accessPointOption("ap.example.org"),
  ssh: sshTarget
    .optional()
    .describe("How Poolkeeper logs in to the access point, if it runs on another machine.")
    .meta({ title: "ssh", advanced: true }),
};

export const limitFields = {
  maxJobs: wholeNumber(1)
    .default(100)
    .describe("The most jobs that a route has at the other pool at once.")
    .meta({ title: "Most jobs" }),
  maxIdleJobs: wholeNumber(1)
    .default(10)
    .describe("A route sends no more while this many of its jobs wait there.")
    .meta({ title: "Most waiting jobs" }),
};
