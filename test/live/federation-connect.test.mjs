import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { routesRecipe } from "../../server/src/recipes/routes";
import { startFederationLab } from "../lab/federation.mjs";
import { installFiles } from "../lab/product.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

vi.setConfig({ maxConcurrency: 12 });

const SLOW = { timeoutMs: 150_000, intervalMs: 1000 };
const LEVELS = ["READ", "WRITE", "ADMINISTRATOR", "DAEMON", "NEGOTIATOR", "ADVERTISE_STARTD", "ADVERTISE_SCHEDD"];
/** Other labs make admin a super user. Here only the recipe may. */
const NO_SUPER_USER = "QUEUE_SUPER_USERS = condor";

function sharedLab(options) {
  let starting;
  afterAll(async () => (await starting?.catch(() => undefined))?.stop());
  return (context) => orSkip(context, (starting ??= startFederationLab(options)));
}

async function submit(lab, lines, user = "alice") {
  const input = [...lines, "should_transfer_files = yes", "queue", ""].join("\n");
  return (await lab.output("condor_submit", ["-terse", "-"], { user, input })).split(" ")[0];
}

async function returned(lab, name) {
  try {
    return await waitFor(`${name} to return`, () => readFile(join(lab.shared, name), "utf8").catch(() => ""), SLOW);
  } catch (cause) {
    const shown = ["Cmd", "JobStatus", "GridJobStatus", "GridResourceUnavailableTime", "HoldReason"];
    const queue = await lab.output("condor_q", ["-allusers", "-af:jh", ...shown]);
    throw new Error(`${cause.message}\n${queue}`, { cause });
  }
}

/** Where a job ran that took a file along and wrote another. */
async function hostOf(lab, name, ...lines) {
  await writeFile(join(lab.shared, `${name}.sh`), `#!/bin/sh\nhostname >${name}.result\n`, { mode: 0o755 });
  await submit(lab, [`executable = ${name}.sh`, ...lines]);
  return (await returned(lab, `${name}.result`)).trim();
}

async function hostOfExample(lab, name) {
  const { text } = lab.setup.files.find(({ path }) => path === `${name}.sub`);
  await lab.output("condor_submit", ["-terse", "-"], { user: "alice", input: text });
  return (await returned(lab, `${name}.out`)).trim();
}

/** The levels at which a collector lets someone in. */
async function rightsOf(lab, pool, who) {
  const ping = ["-pool", `${pool}.lab.test`, "-type", "collector"];
  const answers = [];
  for (const level of LEVELS) answers.push(await lab.run("condor_ping", [...ping, level], who));
  return LEVELS.filter((_, index) => answers[index].status === 0);
}

describe("flocking to one's own pools, and Condor-C to the rest", () => {
  // The packages' own file opens these, so only a token's limits hold it back.
  const open = ["ALLOW_READ = *", "ALLOW_WRITE = *"];
  const labOf = sharedLab({
    running: true,
    hosts: { desk: { config: [NO_SUPER_USER] }, head: { config: [NO_SUPER_USER, ...open] } },
  });

  describe.concurrent("a job submitted at the workstations runs, and its output returns", () => {
    test("from its own pool", async (context) => {
      expect(await hostOf(await labOf(context), "own", 'requirements = Machine != "node.lab.test"')).toBe(
        "desk.lab.test",
      );
    });

    test("from behind NAT, where it flocks if it is too big for home", async (context) => {
      const lab = await labOf(context);
      expect(await hostOf(lab, "flocked", "request_cpus = 3")).toBe("node.lab.test");
      const call = await lab.run("timeout", ["2", "bash", "-c", ": </dev/tcp/node.lab.test/9618"]);
      expect(call.stderr).toContain("unreachable");
    });

    test.for(["condor-c-outside", "route-outside"])("from the outside pool, by %s.sub", async (name, context) => {
      expect(await hostOfExample(await labOf(context), name)).toBe("partner.lab.test");
    });

    test("by the standing routes that a reconfig adds", async (context) => {
      const lab = await labOf(context);
      const outside = { pool: "outside", manager: "partner.lab.test" };
      const routes = [
        { name: "tagged", jobs: 'Project == "sky"', ...outside },
        { name: "overflow", jobs: "RequestCpus > 4", waitMinutes: 0.05, ...outside },
      ];
      const home = { name: "workstations", manager: "desk.lab.test" };
      const { files, instructions } = routesRecipe.make(routesRecipe.options.parse({ home, routes }));
      await installFiles(lab, files);
      await lab.output("sh", ["-ec", instructions[0].commands.join("\n")], { user: "alice" });
      await lab.output("sh", ["-ec", instructions[1].commands.join("\n")], { user: "root" });
      await waitFor("the schedd to have the routes", async () => {
        return (await lab.output("condor_config_val", ["-schedd", "JOB_TRANSFORM_NAMES"])).includes("route_tagged");
      });

      // The first would fit at home, and the second fits nowhere else.
      const hosts = [hostOf(lab, "tagged", '+Project = "sky"'), hostOf(lab, "overflow", "request_cpus = 6")];
      expect(await Promise.all(hosts)).toEqual(["partner.lab.test", "partner.lab.test"]);
    });
  });

  test("from the meta host, the admin holds, releases and removes another's job", async (context) => {
    const lab = await labOf(context);
    const id = await submit(lab, ["executable = /bin/true", "requirements = false"], "bob");
    const onMeta = (tool, ...args) => lab.output(tool, args, { host: "meta" });
    const status = () => onMeta("condor_q", "-name", "desk.lab.test", id, "-af", "JobStatus");
    expect(await onMeta("condor_q", "-global", "-allusers", "-af", "Owner")).toContain("bob");

    await onMeta("condor_hold", "-name", "desk.lab.test", id);
    expect(await status()).toBe("5\n");
    await onMeta("condor_release", "-name", "desk.lab.test", id);
    expect(await status()).toBe("1\n");
    await onMeta("condor_rm", "-name", "desk.lab.test", id);
    await waitFor("the job to leave", async () => (await status()) === "");
    expect(await onMeta("condor_status", "-master", "-af", "Name")).toContain("node.lab.test");
  });

  test("the instructions name a later line that sets one of the recipe's knobs, and no other", async (context) => {
    const lab = await labOf(context);
    const isReconfig = ({ machine, commands }) => machine === "desk.lab.test" && commands.includes("condor_reconfig");
    const named = () => lab.output("sh", ["-ec", lab.setup.instructions.find(isReconfig).commands[0]]);
    expect(await named()).toBe("");
    await lab.override("desk", ["DAEMON_LIST = $(DAEMON_LIST)"]);
    expect(await named()).toMatch(/^ # at: \S+99-test\.conf, line 1\n$/);
  });

  test("the admin's token cannot be traded for one with more rights", async (context) => {
    const lab = await labOf(context);
    const fetch = ["-pool", "head.lab.test", "-name", "head.lab.test", "-type", "schedd"];
    const token = await lab.output("condor_token_fetch", fetch);
    const { scope } = JSON.parse(Buffer.from(token.split(".")[1], "base64url").toString());
    expect(scope?.split(" ").sort()).toEqual(["condor:/READ", "condor:/WRITE"]);
  });

  test.concurrent.for([
    ["the flocking schedd", "head", { host: "desk", user: "root" }, ["READ", "ADVERTISE_SCHEDD"]],
    [
      "a forwarding collector",
      "meta",
      { host: "head", user: "root" },
      ["READ", "ADVERTISE_STARTD", "ADVERTISE_SCHEDD"],
    ],
    ["a user", "head", { user: "alice" }, ["READ"]],
    ["a user", "meta", { user: "alice" }, ["READ"]],
    ["a user", "partner", { user: "alice" }, ["READ", "WRITE"]],
    ["the admin", "desk", { host: "meta" }, ["READ", "WRITE"]],
    ["a user who is not listed", "partner", { user: "bob" }, []],
    ["a user who is not listed", "meta", { user: "bob" }, []],
    ["the outside pool", "desk", { host: "partner", user: "root" }, []],
  ])("%s has no more rights at %s than it needs", async ([, pool, who, rights], context) => {
    expect(await rightsOf(await labOf(context), pool, who)).toEqual(rights);
  });
});

describe("the uniform set-up, to a cluster whose manager and access point are behind NAT too", () => {
  const hidden = { manager: "head.lab.test", accessPoint: "login.lab.test", forwardedFrom: "10.77.0.254" };
  const labOf = sharedLab({
    answers: { form: "uniform", pools: [{ name: "cluster", nat: "all", ...hidden }], meta: undefined },
    hosts: {
      head: { daemons: ["collector", "negotiator"], nat: "forwarded", config: ["USE_SHARED_PORT = true"] },
      login: { daemons: ["schedd"], manager: "head", nat: true, config: ["UID_DOMAIN = cluster.test"] },
      ...{ partner: null, meta: null },
    },
  });

  test.concurrent.for(["condor-c-cluster", "route-cluster"])("%s.sub runs there", async (name, context) => {
    expect(await hostOfExample(await labOf(context), name)).toBe("node.lab.test");
  });
});

describe("two pools with the security that Debian's package comes with", () => {
  const daemons = ["collector", "negotiator", "schedd", "startd"];
  const stock = { daemons, secured: false, config: ["LOCAL_CONFIG_DIR = /etc/condor/config.d"] };
  const labOf = sharedLab({
    running: true,
    answers: { pools: [{ name: "cluster", manager: "head.lab.test" }], meta: undefined },
    hosts: { desk: stock, head: stock, node: null, partner: null, meta: null },
  });

  test("flock, and the other pool keeps its own schedd", async (context) => {
    const lab = await labOf(context);
    expect(await lab.output("condor_config_val", ["SECURITY_MODEL"], { host: "head" })).toBe("9.0\n");
    expect(await hostOf(lab, "stock", "request_cpus = 3")).toBe("head.lab.test");
    const own = ["-type", "collector", "ADVERTISE_SCHEDD"];
    expect((await lab.run("condor_ping", own, { host: "head", user: "root" })).status).toBe(0);
  });
});
