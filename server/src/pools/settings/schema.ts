import * as z from "zod";
import { SEVERITIES } from "../../rules/rule";
import { DEFAULT_DEADLINE_SECONDS } from "../../tools/deadline";
import { controllerSchema } from "./controller";
import { collectorAddress, namedList, sshTarget } from "./fields";
import { stockSchema } from "./interactive";
import { linkSchema } from "./links";
import { slurmSchema } from "./slurm";
import { fleetSchema } from "./vm";

export const SETTINGS_VERSION = 1;

const DEADLINE_RANGE = "Give a number of seconds from 1 to 3600";

// Strict, because a misspelt "readOnly" must not leave a pool open to changes.
export const poolSchema = z
  .strictObject({
    name: z
      .string()
      .regex(/\S/, "Give the pool a name")
      .describe("What the pool is called in the sidebar and after --pool."),
    collector: collectorAddress
      .optional()
      .describe("The central manager, as host or host:port. Leave it out for this machine's own pool."),
    ssh: sshTarget
      .optional()
      .describe(
        "Run HTCondor's tools on this host: host, user@host, ssh://user@host:port, or a Host of your ssh config.",
      ),
    snapshot: z
      .string()
      .min(1)
      .optional()
      .describe("A snapshot's folder, or a file of condor_status -long output, relative to this file."),
    meta: z.boolean().optional().describe("This collector holds the ads that other pools forward to it."),
    via: z
      .string()
      .optional()
      .describe("Read this pool's ads from that meta collector, by its name in these settings."),
    readOnly: z.boolean().optional().describe("Refuse every change to this pool."),
    deadline: z
      .number()
      .min(1, DEADLINE_RANGE)
      .max(3600, DEADLINE_RANGE)
      .optional()
      .describe(`The seconds that a tool may take before it is ended. The default is ${DEFAULT_DEADLINE_SECONDS}.`),
  })
  .refine((pool) => pool.ssh === undefined || pool.snapshot === undefined, {
    path: ["snapshot"],
    error: 'A snapshot is read on this machine, so it takes no "ssh". Remove one',
  })
  .refine((pool) => pool.collector === undefined || pool.snapshot === undefined, {
    path: ["snapshot"],
    error: 'A pool has a "collector" or a "snapshot", not both. Remove one',
  })
  .refine(({ via, collector }) => via === undefined || collector !== undefined, {
    path: ["via"],
    error: 'Add the pool\'s own "collector", by which its ads are told from the others',
  })
  .refine(({ meta, via, snapshot }) => !meta || (via ?? snapshot) === undefined, {
    path: ["meta"],
    error: 'A meta collector is asked directly, so it takes no "via" or "snapshot". Remove one',
  });

const summary = z.string().optional().describe("What hover and completion say of it.");

const siteSchema = z.strictObject({
  knobs: z
    .record(
      z.string(),
      z.strictObject({
        summary,
        type: z.enum(["string", "path", "boolean", "integer", "real", "list", "expression"]).optional(),
        choices: z.array(z.string()).optional().describe("The only values that it may have."),
      }),
    )
    .optional()
    .describe("By name."),
  attributes: z
    .partialRecord(
      z.enum(["machine", "job", "scheduler"]),
      z.record(
        z.string(),
        z.strictObject({ summary, type: z.enum(["boolean", "integer", "real", "string", "list"]).optional() }),
      ),
    )
    .optional()
    .describe("By kind of ad, then by name."),
});

export const settingsSchema = z
  .strictObject({
    $schema: z.string().optional().describe("Where an editor finds the schema of this file."),
    version: z.literal(SETTINGS_VERSION, `Write "version": ${SETTINGS_VERSION}`).describe("The format of this file."),
    condorVersion: z
      .string()
      .regex(/^\d{1,3}\.\d{1,3}(\.\d{1,3})?$/, 'Give a version such as "24.0.3"')
      .optional()
      .describe("The HTCondor release that files and expressions are judged by. The default is the newest known."),
    rules: z
      .record(z.string(), z.enum([...SEVERITIES, "off"]))
      .optional()
      .describe("The level of each rule that should differ from its own, by the rule's code."),
    site: siteSchema.optional().describe("The knobs and ClassAd attributes that your site has of its own."),
    machine: z
      .record(z.string(), z.string())
      .optional()
      .describe('An example machine\'s detected values, such as "DETECTED_MEMORY": "65536". The rest are unknown.'),
    pools: namedList(poolSchema, "pools")
      .optional()
      .describe('The pools to show. With none, this machine\'s own pool is shown as "local".'),
    links: namedList(linkSchema, "links").optional().describe("How jobs and ads are meant to pass between the pools."),
    controller: controllerSchema.optional().describe("How poolkeeper run works."),
    slurm: namedList(slurmSchema, "Slurm clusters")
      .optional()
      .describe("The Slurm clusters that get their nodes from a pool, as pilots."),
    vms: namedList(fleetSchema, "fleets")
      .optional()
      .describe("The fleets of Linux guests that run as jobs of a pool, and join a VM pool."),
    interactive: namedList(stockSchema, "sets of placeholders")
      .optional()
      .describe("The sleeping jobs that hold slots, so that poolkeeper now can start a job at once."),
  })
  .superRefine(({ pools = [] }, context) => {
    for (const [index, { via }] of pools.entries()) {
      if (via === undefined || pools.some(({ name, meta }) => meta && name === via)) continue;
      context.addIssue({ code: "custom", path: ["pools", index, "via"], message: 'Name a pool that has "meta": true' });
    }
  })
  .meta({ title: "Poolkeeper settings", allowComments: true, allowTrailingCommas: true });

export type PoolSettings = z.infer<typeof poolSchema>;
export type Settings = z.infer<typeof settingsSchema>;
