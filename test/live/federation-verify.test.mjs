import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { afterAll, beforeEach, describe, test } from "vitest";
import { startFederationLab } from "../lab/federation.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const CARRIERS = ["flock-cluster", "condor-c-outside", "route-outside"];
const PATIENTLY = { timeoutMs: 120_000, intervalMs: 1000 };

describe("Verifying the links between pools", () => {
  let starting, lab, settings;

  beforeEach(async (context) => {
    // A schedd lets go of a finished Condor-C copy at this interval.
    starting ??= startFederationLab({
      hosts: { desk: { sshd: true }, partner: { sshd: true, config: ["PERIODIC_EXPR_INTERVAL = 2"] } },
    });
    lab = await orSkip(context, starting);
    settings ??= await lab.writeSettings();
  });
  afterAll(() => lab?.stop());

  /** On a host of the lab, or on a laptop if `env` is one's. */
  function poolkeeper(args, { file = settings, env, ...options } = {}) {
    const all = [...args, "--settings", file];
    if (!env) return lab.poolkeeper(all, options);
    return new Promise((resolve) =>
      execFile(process.execPath, [lab.bundle, ...all], { env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      ),
    );
  }

  /** The outside pool is `localhost` there, which must not be what the jobs are sent to. */
  async function overSsh() {
    const outside = { ssh: "partner.lab.test", collector: "localhost" };
    const pools = lab.pools.map((pool) => ({ ...pool, ssh: "desk.lab.test", ...(pool.name === "outside" && outside) }));
    return { env: await lab.laptop("admin"), file: await lab.writeSettings({ pools }) };
  }

  /** The reports by link, with the exit status. */
  async function verify(args = [], options = {}) {
    const { status, stdout, stderr } = await poolkeeper(["verify", ...args, "--format", "json"], options);
    assert.ok(stdout, stderr);
    return { status, stderr, links: Object.fromEntries(JSON.parse(stdout).map((link) => [link.name, link])) };
  }
  const healths = ({ links }) => Object.fromEntries(Object.values(links).map(({ name, health }) => [name, health]));

  /** Waits until the link has a check with this cause and result, and gives it. */
  async function shown(link, cause, result, options) {
    let last;
    const look = async () => {
      last = await verify([link], options);
      return last.links[link].checks.find((check) => check.cause === cause && check.result === result);
    };
    const check = await waitFor(`${link} to show ${cause}`, look, PATIENTLY).catch((error) =>
      assert.fail(`${error.message}\n${JSON.stringify(last)}`),
    );
    if (result === "failed") assert.deepEqual([last.status, last.links[link].health], [1, "broken"]);
    return check;
  }
  const named = (link, cause, options) => shown(link, cause, "failed", options);

  const queue = (host, constraint = "true") =>
    lab.output("condor_q", ["-allusers", "-constraint", constraint, "-af", "ClusterId"], { host });
  const untilEmpty = () =>
    waitFor("both queues to be empty", async () => (await queue("desk")) + (await queue("partner")) === "", PATIENTLY);

  describe("while all is well", () => {
    test("finds every link working, with no job anywhere", async () => {
      const result = await waitFor(
        "the ads to settle",
        async () => {
          const each = await verify();
          return Object.values(healths(each)).every((health) => health === "working") && each;
        },
        PATIENTLY,
      );
      assert.deepEqual(
        Object.keys(result.links),
        lab.links.map(({ name }) => name),
      );
      assert.equal(result.status, 0);
      assert.match(
        (await poolkeeper(["links"])).stdout,
        /^flock-cluster +flock +workstations +cluster +yes +working$/m,
      );
    });

    test.concurrent("does not vouch for a token on another host", async () => {
      assert.deepEqual(healths(await verify(["condor-c-outside"], { host: "meta" })), {
        "condor-c-outside": "unknown",
      });
    });

    test.concurrent("lists the links that only the ads show", async () => {
      const { links } = await verify([], { file: await lab.writeSettings({ links: [] }) });
      assert.deepEqual(Object.keys(links).sort(), [
        "cluster-forward-meta",
        "workstations-flock-cluster",
        "workstations-forward-meta",
      ]);
      assert.ok(Object.values(links).every(({ declared }) => !declared));
    });

    test.concurrent("refuses an unknown pool or link", async () => {
      const file = await lab.writeSettings({ links: [{ name: "a", kind: "flock", from: "workstations", to: "b" }] });
      const [pool, link] = await Promise.all([poolkeeper(["links"], { file }), poolkeeper(["verify", "flock"])]);
      assert.deepEqual([pool.status, link.status], [1, 2]);
      assert.match(pool.stderr, /link "a".*"to": "b", but there is no such pool/);
      assert.match(link.stderr, /no link "flock". Give one of: flock-cluster/);
    });

    test.concurrent("vouches for it over ssh to the schedd's host", async () => {
      const result = await verify(CARRIERS, await overSsh());
      assert.deepEqual(Object.values(healths(result)), ["working", "working", "working"], JSON.stringify(result));
    });

    test.concurrent("sends no probe without consent, or to a read-only pool", async () => {
      const pools = lab.pools.map((pool) => ({ ...pool, readOnly: pool.name === "outside" }));
      const [dry, unasked, guarded] = await Promise.all([
        poolkeeper(["verify", "--probe", "--dry-run"]),
        poolkeeper(["verify", "--probe"]),
        verify(["route-outside", "--probe", "--yes"], { file: await lab.writeSettings({ pools }) }),
      ]);
      assert.match(dry.stdout, /Send a probe job over flock-cluster, condor-c-outside, route-outside/);
      assert.deepEqual([dry.status, unasked.status, guarded.status], [0, 2, 1]);
      assert.match(guarded.links["route-outside"].summary, /Pool outside is read-only/);
      assert.equal(await queue("desk"), "");
    });
  });

  describe("by probes", () => {
    test.concurrent.for([
      ["from another host", () => ({ host: "meta" })],
      ["over ssh", overSsh],
    ])("probes each kind %s, says where it ran, and leaves nothing", async ([, place]) => {
      const { status, links } = await verify([...CARRIERS, "--probe", "--yes"], await place());
      const [flock, ...remote] = CARRIERS.map((name) => `${links[name].health}: ${links[name].summary}`);
      assert.match(flock, /^working: The probe ran in pool cluster, on slot\S+@node\.lab\.test, and was back after/);
      for (const each of remote) assert.match(each, /^working: The probe ran in pool outside, on slot\S+@partner\./);
      assert.equal(status, 0);
      await untilEmpty();
    });

    test("a probe that is cancelled takes its copies with it", async () => {
      await lab.override("partner", ["START = false"]);
      const printed = await interrupt(["verify", "route-outside", "--probe", "--yes"], "handed over", "SIGINT");
      assert.match(printed, /The wait was cancelled\./);
      await untilEmpty();
    });

    test("a probe outlasts a schedd that stalls", async ({ onTestFinished }) => {
      const wake = () => lab.signal("schedd", "SIGCONT", { host: "desk" });
      onTestFinished(wake);
      // Until this is undone, the probe has nowhere to run.
      const admit = await lab.override("node", ["START = false"]);
      const file = await lab.writeSettings({ pools: lab.pools.map((pool) => ({ ...pool, deadline: 8 })) });
      const running = begin(["verify", "flock-cluster", "--probe", "--yes"], file);
      await running.says(": waiting");
      await lab.signal("schedd", "SIGSTOP", { host: "desk" });
      await running.says("No answer from the schedd desk.lab.test");
      await Promise.all([wake(), admit()]);
      assert.match(await running.ends(), /The probe ran in pool cluster/);
    });
  });

  describe("with a pool cut off", () => {
    test("says so of its links, and of no others", async () => {
      const file = await lab.writeSettings({ pools: lab.pools.map((pool) => ({ ...pool, deadline: 8 })) });
      await lab.cutOff("outside");
      const result = await verify([], { file }).finally(() => lab.reconnect("outside"));
      assert.deepEqual(healths(result), {
        ...{ "flock-cluster": "working", "forward-workstations": "working", "forward-cluster": "working" },
        ...{ "condor-c-outside": "broken", "route-outside": "broken" },
      });
      assert.match(result.links["route-outside"].summary, /Pool outside cannot be reached from the schedd's host/);
      assert.equal(result.status, 1);
    });
  });

  // Each fault is left in place, and none hides another.
  describe("names a failure that HTCondor keeps silent about:", () => {
    test.concurrent("a missing Condor-C token, before any job and by a probe", async () => {
      assert.match((await named("condor-c-outside", "condor-c-token", { user: "bob" })).message, /idle, not held/);

      // From the meta host the other pool can still be read, so only a probe can tell.
      await lab.dropToken("outside", { user: "admin" });
      const { status, links } = await verify(["condor-c-outside", "--probe", "--yes"], { host: "meta" });
      assert.deepEqual([status, links["condor-c-outside"].health], [1, "broken"]);
      const { message } = links["condor-c-outside"].checks.at(-1);
      assert.match(message, /not be handed over.*missing Condor-C token.*has been removed/);
      assert.equal(await queue("desk", 'JobUniverse == 9 && Owner == "admin"'), "");
    });

    test.concurrent("a router that lacks the route, or does not run", async () => {
      await lab.override("desk", ["JOB_ROUTER_ROUTE_NAMES ="]);
      await named("route-outside", "no-route", { user: "alice" });
      await lab.output("condor_off", ["-fast", "-daemon", "JOB_ROUTER"], { host: "desk" });
      assert.match((await named("route-outside", "no-router", { user: "alice" })).cure, /condor_on/);
    });

    test.concurrent("jobs on hold, and a pool that has no slots, matches no job, or takes none", async () => {
      const job = ["universe=grid", "grid_resource=condor partner.lab.test partner.lab.test", "initialdir=/tmp"];
      const hold = ["executable=/bin/true", "periodic_hold=true", 'periodic_hold_reason="Too slow"', "-queue", "1"];
      await lab.output("condor_submit", [...job, ...hold], { user: "alice", input: "" });
      assert.equal((await shown("condor-c-outside", "held-jobs", "warning", { user: "alice" })).detail, "Too slow");
      await lab.output("condor_rm", ["alice"], { user: "alice" });
      await waitFor("her job to go", async () => (await queue("desk", 'Owner == "alice"')) === "", PATIENTLY);

      await lab.output("condor_off", ["-fast", "-daemon", "startd"], { host: "partner" });
      await shown("condor-c-outside", "no-slots", "warning", { user: "alice" });
      await lab.stopDaemon("negotiator", { host: "partner" });
      await named("condor-c-outside", "no-negotiator", { user: "alice" });
      await lab.override("partner", ["SCHEDD.DENY_WRITE = pilot@*/*"]);
      await named("condor-c-outside", "missing-right", { user: "alice" });
    });

    test.concurrent("a meta collector that shows empty queues, or no longer gets a pool", async () => {
      await lab.override("head", ["CONDOR_VIEW_CLASSAD_TYPES ="]);
      assert.match((await named("forward-cluster", "empty-queues")).cure, /Scheduler, DaemonMaster"/);

      await lab.dropToken("meta", { host: "head" });
      await lab.stopDaemon("collector", { host: "meta" });
      await lab.output("condor_on", ["-daemon", "collector"], { host: "meta", user: "root" });
      await named("forward-cluster", "forward-token");
      await lab.override("head", ["CONDOR_VIEW_HOST ="]);
      await named("forward-cluster", "not-forwarding");
    });

    test.concurrent("NAT without CCB, and a probe that is stuck there goes away", async () => {
      await lab.override("node", ["CCB_ADDRESS ="]);
      assert.match((await named("flock-cluster", "nat-without-ccb")).message, /node\.lab\.test cannot be reached/);

      const probe = ["verify", "flock-cluster", "--probe", "--yes"];
      const { links } = await verify([...probe.slice(1), "--wait", "2"]);
      assert.match(links["flock-cluster"].checks.at(-1).message, /did not finish.*NAT without CCB.*has been removed/);

      await interrupt([...probe, "--wait", "2"], "waiting", "SIGKILL");
      assert.notEqual(await queue("desk", "JobUniverse == 5"), "");

      // Where no call can be tried from the schedd's host, the pool might only be busy.
      const afar = (await verify([...probe.slice(1), "--wait", "2"], { host: "meta" })).links["flock-cluster"];
      assert.equal(afar.health, "unknown");
      assert.match(afar.checks.at(-1).message, /likely cause.*NAT without CCB/);
    });

    test("a missing flocking token, though the other pool still lists the schedd", async () => {
      await lab.dropToken("cluster");
      // A session outlives its token, and a schedd that is stopped in order takes its ad away.
      await lab.signal("schedd", "SIGKILL", { host: "desk" });
      const { detail, cure } = await named("flock-cluster", "flock-token");
      assert.match(detail, /an old one/);
      assert.match(cure, /ALLOW_ADVERTISE_SCHEDD:\$\(ALLOW_DAEMON\)/, "The pool's own schedds must stay allowed.");
      assert.match(await lab.output("condor_status", ["-schedd"], { host: "head" }), /desk\.lab\.test/);
    });

    test("two pools with one trust domain", async () => {
      const domain = await lab.output("condor_config_val", ["TRUST_DOMAIN"], { host: "head" });
      await lab.override("desk", [`SCHEDD.TRUST_DOMAIN = ${domain.trim()}`]);
      assert.match(
        (await shown("flock-cluster", "same-trust-domain", "warning")).message,
        /workstations and cluster both/,
      );
    });
  });

  test("the probe of a killed Poolkeeper has removed itself", () => untilEmpty());

  /** Starts the command, for a test that acts on what it prints. */
  function begin(args, file = settings) {
    const options = { env: { ...lab.envFor("admin"), XDG_STATE_HOME: join(lab.dir, "state") }, cwd: lab.shared };
    const child = spawn(process.execPath, [lab.bundle, ...args, "--settings", file], options);
    let printed = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (printed += chunk));
    const unwrapped = () => printed.replace(/\s+/g, " ");
    const closed = once(child, "close");
    return {
      child,
      says: (words) => waitFor(`the words "${words}"`, () => unwrapped().includes(words), { timeoutMs: 90_000 }),
      ends: () => closed.then(unwrapped),
    };
  }

  /** Signals the command once its probe is at that stage, and gives what it printed. */
  async function interrupt(args, stage, signal) {
    const { child, says, ends } = begin(args);
    await says(`: ${stage}`);
    child.kill(signal);
    return ends();
  }
});
