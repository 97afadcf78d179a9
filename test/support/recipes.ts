import * as z from "zod";
import { judgeBy } from "../../server/src/recipes/judge";
import { expressionOption } from "../../server/src/recipes/options";
import { configString } from "../../server/src/recipes/quote";

export const JUDGE = judgeBy(undefined);

const host = z.string().regex(/^[a-z][\w.-]*$/, "Give a host's name");

/** Has every kind of option. */
export const sampleRecipe = {
  name: "sample",
  title: "A sample",
  summary: "Sets up nothing much.",
  options: z.strictObject({
    name: host.describe("Its name.").meta({ examples: ["campus"] }),
    form: z.enum(["shared", "single"]).default("shared").describe("Its form."),
    folder: z
      .string()
      .optional()
      .describe("Its folder.")
      .meta({ askedIf: { form: "single" }, needed: true, examples: ["/opt"] }),
    idleMinutes: z.int().min(1, "Give 1 or more").default(10).describe("How long."),
    verbose: z.boolean().default(true).describe("Whether."),
    motto: z.string().default("none").describe("Any text.").meta({ advanced: true }),
    start: expressionOption.default("true").describe("When.").meta({ advanced: true }),
    hosts: z.array(host).default([]).describe("Where."),
    features: z.record(z.string().regex(/^\w+$/, "Give one word"), z.string()).default({}).describe("What."),
    room: z
      .strictObject({ cap: z.number().default(4).describe("How much.") })
      .optional()
      .describe("Make room."),
    sites: z
      .array(
        z.strictObject({
          name: host.describe("The site's name."),
          nat: z.boolean().default(false).describe("Behind NAT."),
          broker: host
            .optional()
            .describe("Its broker.")
            .meta({ askedIf: { nat: true, form: "shared" }, needed: true }),
        }),
      )
      .default([])
      .describe("The sites."),
  }),
  make: ({ name, folder = "/etc/condor", motto, start, idleMinutes }) => ({
    files: [
      {
        machine: "workers",
        path: `${folder}/50-sample.conf`,
        language: "config",
        purpose: "The policy.",
        text: `Motto = ${configString(motto)}\nSTARTD_ATTRS = $(STARTD_ATTRS) Motto\nSTART = ${start}\n`,
      },
      { machine: "head", path: "/usr/bin/sample", mode: 0o755, purpose: "A script.", text: `sleep ${idleMinutes}\n` },
    ],
    instructions: [{ machine: "workers", purpose: "Read it.", commands: ["condor_reconfig"] }],
    notes: ["A note."],
    settings: {
      list: "slurm",
      entry: { name, account: "pilot", partition: "p", caps: { pilots: 1, cores: 1 }, idleMinutes },
    },
  }),
};
