import * as z from "zod";
import { dutyFields, positiveNumber, wholeNumber } from "../../pools/settings/fields";
import { slurmSchema } from "../../pools/settings/slurm";
import { accountOption, hostOption } from "../options";

const { shape } = slurmSchema;
const port = z.int().min(1024, "Give a port from 1024 up").max(65000, "Give a port up to 65000");
const PATH = /^\/[\w./+-]+$/;

const ADVANCED = { advanced: true };
const SHARED_ONLY = { askedIf: { form: "shared" } };

export const slurmOptions = z
  .strictObject({
    head: hostOption("slurm.example.org")
      .describe("The host that runs slurmctld, by the name that the execute nodes know it by.")
      .meta({ title: "Slurm's host", examples: ["slurm.example.org"] }),
    name: dutyFields.name
      .refine((name) => name !== "default", "Slurm keeps that word for itself. Give another")
      .default("guest")
      .describe("What this guest is called. Its nodes' names start with it."),
    form: shape.form,
    account: accountOption
      .default("pilot")
      .describe("The user who owns the pilots. In the shared form, give one that is used for nothing else."),
    folder: shape.folder.meta({ askedIf: { form: "single-user" }, needed: true, examples: ["/home/me/slurm"] }),
    cluster: z
      .enum(["new", "existing"])
      .default("new")
      .describe("new: write a whole slurm.conf. existing: write only a part, for your own slurm.conf to include.")
      .meta(SHARED_ONLY),
    partition: shape.partition
      .refine((name) => name.toUpperCase() !== "DEFAULT", "Slurm keeps that word for itself. Give another")
      .optional()
      .describe("The partition that the pilots join. The default is the name.")
      .meta(ADVANCED),
    cores: wholeNumber(1).default(32).describe("The cores of the largest machine. Slurm refuses jobs that need more."),
    memoryGiB: positiveNumber
      .default(128)
      .describe("The memory of the largest machine, in GiB.")
      .meta({ title: "Memory in GiB" }),
    gpus: wholeNumber(0).default(0).describe("The most GPUs in one machine.").meta({ title: "GPUs" }),
    pilots: wholeNumber(1).max(10_000, "Give at most 10000").default(16).describe("The most pilots at once."),
    totalCores: wholeNumber(1)
      .optional()
      .describe("The most cores of all pilots together. The default is pilots times cores.")
      .meta(ADVANCED),
    features: shape.features.meta(ADVANCED),
    jobHours: positiveNumber
      .max(720, "Give at most 720")
      .default(48)
      .describe(shape.jobHours.description ?? ""),
    acceptHours: positiveNumber
      .max(696, "Give at most 696")
      .default(24)
      .describe(shape.acceptHours.description ?? "")
      .meta(ADVANCED),
    makeRoom: z
      .boolean()
      .default(false)
      .describe("Let the controller drain machines for pilots that fit nowhere.")
      .meta(SHARED_ONLY),
    firstPort: port
      .default(17000)
      .describe("The first of the 256 ports on which an execute node's pilots listen.")
      .meta(ADVANCED),
    slurmPrefix: z
      .string()
      .regex(PATH, "Give an absolute path with no spaces")
      .default("/usr")
      .describe("The folder that holds Slurm's bin and sbin.")
      .meta(ADVANCED),
    pool: dutyFields.pool.meta(ADVANCED),
    schedd: dutyFields.schedd.meta(ADVANCED),
    ssh: shape.ssh.meta(ADVANCED),
  })
  .superRefine(({ form, folder, cluster, makeRoom }, context) => {
    const refuse = (field: string, message: string) => {
      context.addIssue({ code: "custom", path: [field], message });
    };
    if (form === "shared") {
      if (folder !== undefined) refuse("folder", "Only the single-user form has a folder. Leave it out");
      return;
    }
    if (folder === undefined) refuse("folder", "The single-user form needs a folder that every host sees. Give one");
    if (cluster === "existing") refuse("cluster", 'The single-user form runs a Slurm of its own. Give "new"');
    if (makeRoom) refuse("makeRoom", "Draining takes an administrator. Leave it off, or use the shared form");
  });

export type SlurmOptions = z.output<typeof slurmOptions>;

export const PORTS = 256;

export const partitionOf = ({ partition, name }: SlurmOptions) => partition ?? name;
