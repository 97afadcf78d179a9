import * as z from "zod";
import { wholeNumber } from "../../pools/settings/fields";
import { accountOption, hostOption } from "../options";
import { accessPointOption, homeFields, limitFields, managerOption, nameOption } from "../routes/fields";

const ADVANCED = { advanced: true };

export const META = "meta";

const nat = z
  .enum(["no", "nodes", "all"])
  .default("no")
  .describe(
    "no: other pools can reach every machine. nodes: only the execute nodes are hidden. all: so are the manager and the access point.",
  );

const home = z.strictObject({ ...homeFields, nat: nat.meta({ title: "Behind NAT" }) });

const pool = z.strictObject({
  name: nameOption.describe("What to call it.").meta({ examples: ["cluster"] }),
  yours: z
    .boolean()
    .default(true)
    .describe("yes: you are root on its machines. no: someone else runs it, and nothing is installed there.")
    .meta({ title: "You run it" }),
  nat: nat.meta({ title: "Behind NAT", askedIf: { yours: true } }),
  manager: managerOption("head.example.org"),
  forwardedFrom: hostOption("gateway.example.org")
    .optional()
    .describe("The NAT router's public name. You must forward its port 9618 to the manager.")
    .meta({
      title: "Public address",
      askedIf: { yours: true, nat: "all" },
      needed: true,
      examples: ["gw.example.org"],
    }),
  hasQueue: z
    .boolean()
    .default(true)
    .describe("yes: jobs can be submitted there too. no: it has no access point, and only lends its nodes.")
    .meta({ title: "Has a queue", askedIf: { yours: true } }),
  accessPoint: accessPointOption("login.example.org"),
  account: accountOption
    .optional()
    .describe("The account there that your jobs run as. Leave it empty if each user has one under their own name.")
    .meta({ askedIf: { yours: false } }),
});

export const connectOptions = z
  .strictObject({
    home: home.describe("The pool where you submit jobs. You must run it.").meta({ title: "Your pool" }),
    pools: z
      .array(pool)
      .min(1)
      .describe("A pool that should run your jobs too.")
      .meta({
        title: "Other pool",
        examples: [
          [
            { name: "cluster", nat: "nodes", manager: "head.example.org" },
            { name: "partner", yours: false, manager: "cm.partner.example" },
          ],
        ],
      }),
    form: z
      .enum(["mixed", "uniform"])
      .default("mixed")
      .describe("mixed: flocking to your pools, Condor-C to the rest. uniform: Condor-C to all, alike but slower.")
      .meta({ title: "Kind of set-up" }),
    meta: hostOption("meta.example.org")
      .optional()
      .describe(
        "A spare host, in no pool, to list all your pools in one place. Without one, Poolkeeper asks each pool.",
      )
      .meta({ title: "Meta collector" }),
    admin: accountOption
      .describe("Your own account, not root. It may hold and remove anyone's jobs in the pools that you run.")
      .meta({ title: "Your account", examples: ["admin"] }),
    users: z
      .array(accountOption)
      .default([])
      .describe("Another account that may see the other pools, and send jobs by Condor-C. Flocking is for everyone.")
      .meta({ title: "User", examples: [["alice"]] }),
    tokenDays: wholeNumber(1)
      .optional()
      .describe("How long the tokens last. Without it, they last until they are revoked.")
      .meta(ADVANCED),
    maxJobs: limitFields.maxJobs.meta(ADVANCED),
    maxIdleJobs: limitFields.maxIdleJobs.meta(ADVANCED),
  })
  .superRefine((options, context) => {
    for (const [path, message] of conflicts(options)) context.addIssue({ code: "custom", path, message });
  });

export type ConnectOptions = z.output<typeof connectOptions>;

type Conflict = [path: (string | number)[], message: string];

interface Answered {
  readonly home: z.output<typeof home>;
  readonly pools: readonly z.output<typeof pool>[];
  readonly form: string;
  readonly meta?: string;
}

function* conflicts({ home, pools, form, meta }: Answered): Generator<Conflict> {
  const names = new Set(meta === undefined ? [] : [META]);
  const owners = new Map<string, string>();
  const all: Partial<Answered["pools"][number]>[] = [home, ...pools];
  for (const [index, { name = "", ...each }] of all.entries()) {
    const at = index === 0 ? ["home"] : ["pools", index - 1];
    if (names.has(name)) yield [[...at, "name"], `"${name}" is taken. Give another name`];
    names.add(name);
    for (const key of ["manager", "accessPoint", "forwardedFrom"] as const) {
      const host = each[key]?.toLowerCase();
      if (host === undefined) continue;
      const owner = owners.get(host) ?? name;
      if (owner !== name) yield [[...at, key], `That host is in the pool ${owner}. Give one of this pool's`];
      owners.set(host, owner);
    }
  }
  const owner = owners.get(meta?.toLowerCase() ?? "");
  if (owner) yield [["meta"], `That host is in the pool ${owner}. Give one that is in no pool, or none`];
  for (const [index, { hasQueue, nat, manager, accessPoint = manager }] of pools.entries()) {
    const at = (key: string) => ["pools", index, key];
    if (!hasQueue && accessPoint !== manager) yield [at("accessPoint"), "It has no queue, so leave this empty"];
    if (!hasQueue && (form === "uniform" || home.nat === "all")) {
      yield [at("hasQueue"), "Jobs must go there by Condor-C, which needs a queue. Run a schedd there, and answer yes"];
    }
    if (nat === "all" && home.nat === "all" && accessPoint !== manager) {
      yield [at("accessPoint"), "Two access points behind NAT cannot call each other. Run this one on its manager"];
    }
  }
}
