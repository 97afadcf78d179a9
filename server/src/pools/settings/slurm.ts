import * as z from "zod";
import { attributeName, dutyFields, expression, positiveNumber, sshTarget, wholeNumber } from "./fields";

export const slurmSchema = z.strictObject({
  ...dutyFields,
  ssh: sshTarget.optional().describe("Run Slurm's tools on this host. The default is where the pool's tools run."),
  partition: z
    .string()
    .regex(/^\w[\w.-]*$/, "Give one partition's name")
    .describe("The Slurm partition that the pilots join. Only its jobs are counted."),
  form: z
    .enum(["shared", "single-user"])
    .default("shared")
    .describe("shared: slurmd runs as root, through the helper. single-user: everything runs as the account."),
  folder: z
    .string()
    .regex(/^\/[\w./+-]+$/, "Give an absolute path with no spaces")
    .optional()
    .describe("Of the single-user form: where its files are, on the access point and every execute node."),
  caps: z
    .strictObject({
      pilots: wholeNumber(0).describe("The most pilots, queued and running together. With 0, none is launched."),
      cores: wholeNumber(0).describe("The most cores that they may ask for together."),
    })
    .describe("Hard limits, which no demand passes."),
  requirements: expression.optional().describe("A ClassAd expression that a machine must meet to run a pilot."),
  features: z
    .record(z.string().regex(/^\w[\w.-]*$/), expression)
    .default({})
    .describe(
      "The Slurm features that pilots can offer, each with the ClassAd expression of the machines that have it.",
    ),
  rackAttribute: attributeName
    .optional()
    .describe("The machine attribute that names a rack. One job's pilots share a rack where that costs nothing."),
  idleMinutes: positiveNumber.default(10).describe("How long a node may be idle before its pilot is retired."),
  waitMinutes: positiveNumber
    .default(30)
    .describe("How long a pilot may wait for a slot, or for the other pilots of its job, before it is given up."),
  acceptHours: positiveNumber.default(24).describe("For how long after its start a pilot takes new Slurm jobs."),
  jobHours: positiveNumber.default(48).describe("The longest time limit of a Slurm job that a pilot will outlast."),
  makeRoom: z
    .strictObject({
      cap: z
        .string()
        .regex(/^(\d+|(100|\d{1,2}(\.\d+)?)%)$/, 'Give a number of cores, such as "256", or a share of up to "100%"')
        .optional()
        .describe('The most cores that may be draining at once: "256", or "10%" of the pool.'),
      afterMinutes: positiveNumber.default(5).describe("How long a pilot waits before a machine is drained for it."),
      withinHours: positiveNumber.default(12).describe("No machine is drained whose jobs may take longer to leave."),
    })
    .optional()
    .describe("Allows the controller to drain machines for pilots that fit nowhere. Without it, nothing is drained."),
});

export type SlurmSettings = z.infer<typeof slurmSchema>;
