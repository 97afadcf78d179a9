import * as z from "zod";

export const linkSchema = z
  .strictObject({
    name: z
      .string()
      .regex(/^\w[\w.-]*$/, "Give letters, digits and . _ -")
      .describe("What the link is called."),
    kind: z
      .enum(["flock", "condor-c", "route", "forward"])
      .describe(
        "flock: waiting jobs overflow. condor-c: a job is sent to the other schedd. route: the job router sends it. forward: ads go to a meta collector.",
      ),
    from: z.string().describe("The pool that the jobs or ads come from, by its name in these settings."),
    to: z.string().describe("The pool that they go to."),
    schedd: z.string().optional().describe("The schedd that jobs leave. It may be left out where there is only one."),
    remoteSchedd: z.string().optional().describe("Of condor-c and route: the schedd that takes them, likewise."),
  })
  .refine(({ from, to }) => from !== to, { path: ["to"], error: "A link joins two pools. Name another" });

export type LinkSettings = z.infer<typeof linkSchema>;

/** In a job's ad: the pool that it must run in. Every route that a recipe writes takes the jobs that name its pool. */
export const WANT_POOL = "WantPool";

/** The name of a link's route in JOB_ROUTER_ROUTE_NAMES. */
export const routeName = (link: string) => link.replace(/\W/g, "_");

/** What a meta collector needs, as CONDOR_VIEW_CLASSAD_TYPES lists it. A forwarding token allows no more. */
export const FORWARDED_TYPES = "Machine, Submitter, Scheduler, DaemonMaster";
