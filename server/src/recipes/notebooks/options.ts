import * as z from "zod";
import { attributeName, dutyFields, wholeNumber } from "../../pools/settings/fields";
import { placeholderCount, stockSchema } from "../../pools/settings/interactive";
import { accountOption, expressionOption } from "../options";

const ADVANCED = { advanced: true };
const PART_OF_A_MACHINE = { askedIf: { reserve: ["same-startd", "second-startd"] } };

const size = stockSchema.shape.sizes.element.shape;

const placeholders = z.strictObject({
  count: placeholderCount(1).default(2).describe("How many to keep running, for each owner."),
  cores: size.cores,
  memoryMiB: size.memoryMiB.meta({ title: "Memory in MiB" }),
  account: accountOption.default("pilot").describe("The user who runs the controller, and owns shared placeholders."),
  users: z
    .array(accountOption)
    .refine((users) => new Set(users).size === users.length, "A user is listed twice. Remove one")
    .default([])
    .describe("Each of these users owns a set of their own. With none there is one set, for all."),
  name: dutyFields.name.default("notebooks").meta(ADVANCED),
  pool: dutyFields.pool.meta(ADVANCED),
  schedd: dutyFields.schedd.meta(ADVANCED),
});

export const notebookOptions = z
  .strictObject({
    attribute: attributeName
      .refine((name) => !/^(true|false|undefined|error|is|isnt|parent)$/i.test(name), "ClassAds reserve that word")
      .default("IsNotebook")
      .describe("The job attribute that is true in a notebook."),
    reserve: z
      .enum(["same-startd", "second-startd", "whole-machines"])
      .default("same-startd")
      .describe(
        "same-startd: split a machine's one partitionable slot, with a restart. " +
          "second-startd: add a startd beside any layout. whole-machines: every slot that a machine has.",
      ),
    cores: wholeNumber(1)
      .max(4096, "Give at most 4096")
      .default(4)
      .describe("To reserve on each machine.")
      .meta(PART_OF_A_MACHINE),
    memoryMiB: wholeNumber(128)
      .default(8192)
      .describe("To reserve on each machine.")
      .meta({ title: "Memory in MiB", ...PART_OF_A_MACHINE }),
    diskPercent: wholeNumber(1)
      .max(99, "Give at most 99")
      .default(10)
      .describe("The reserved share of the disk for jobs.")
      .meta({ ...PART_OF_A_MACHINE, ...ADVANCED }),
    shrink: z
      .boolean()
      .default(false)
      .describe("Take those cores and that memory from the first startd, with a restart. Otherwise both offer them.")
      .meta({ askedIf: { reserve: "second-startd" } }),
    lend: z
      .boolean()
      .default(false)
      .describe("Lend what no notebook uses to batch jobs, which are killed when a notebook needs the room.")
      .meta(PART_OF_A_MACHINE),
    slotCores: wholeNumber(1)
      .default(1)
      .describe("Lent room is cut into equal slots of so many cores. No notebook can be larger than one of them.")
      .meta({ askedIf: { lend: true } }),
    lendTo: expressionOption
      .optional()
      .describe("A ClassAd expression that a batch job must meet to borrow. The default is any job.")
      .meta({ askedIf: { lend: true }, examples: ["TARGET.IsRestartable =?= true"] }),
    slotType: wholeNumber(2)
      .max(10, "Give at most 10")
      .default(9)
      .describe("The number of a slot type that the machines do not use.")
      .meta({ ...PART_OF_A_MACHINE, ...ADVANCED }),
    negotiator: z
      .enum(["tuned", "dedicated", "unchanged"])
      .default("tuned")
      .describe("tuned: the pool's own hardly pauses. dedicated: a second serves the reserved slots, for long cycles."),
    schedds: z
      .array(z.string().regex(/^[\w.@-]+$/, "Give a schedd's name, as condor_status -schedd shows it"))
      .default([])
      .describe("The schedds that notebooks come from, so that the negotiator asks no others. With none it asks all.")
      .meta({ askedIf: { negotiator: "dedicated" } }),
    placeholders: placeholders.optional().describe("Also keep sleeping jobs, whose slots `poolkeeper now` gives away."),
  })
  .refine(({ lend, cores, slotCores }) => !lend || cores % slotCores === 0, {
    path: ["slotCores"],
    error: "Give a number that divides the reserved cores",
  });

export type NotebookOptions = z.output<typeof notebookOptions>;
