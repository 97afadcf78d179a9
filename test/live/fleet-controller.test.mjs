import { chmodSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { startVmLab } from "../lab/vm.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { IDS, linesOf, until } from "./slurm-controller-support.mjs";

/** A guest is overdue after a second. Only for rounds that judge: a guest with such a seed would give up early. */
const HASTY = { joinMinutes: 0.02 };
/** For the guests of all the tests that run at once. */
const ROOMY = ["NUM_CPUS = 16", "MEMORY = 16384"];
/** A condor_q that fails only when it is asked for the waiting jobs. The lab has no second schedd to stop. */
const DEAF_TO_DEMAND = `#!/bin/sh
case "$*" in *-group-by*) echo "The schedd did not answer." >&2; exit 1 ;; esac
PATH=\${PATH#*:} exec condor_q "$@"
`;

vi.setConfig({ testTimeout: 600_000, maxConcurrency: 6 });

let starting;
afterAll(async () => (await starting?.catch(() => undefined))?.stop());

/** A fleet of its own for each test, which serves only the jobs that the test submits. */
async function siteOf(context, name, entry = {}) {
  const lab = await orSkip(context, (starting ??= startVmLab({ settings: { cores: 2 }, config: ROOMY })));
  const folder = mkdtempSync(join(lab.shared, "site-"));
  chmodSync(folder, 0o777);
  const own = { name, demand: `Site =?= "${name}"`, ...entry };
  const writeSettings = (changes) => lab.writeSettings({ ...own, ...changes }, { controller: { interval: 3 } });
  const run = async (args, changes) => lab.poolkeeper([...args, "--settings", await writeSettings(changes)]);
  const json = async (args, changes) => {
    const { stdout, stderr } = await run([...args, "--format", "json"], changes);
    if (stdout === "") throw new Error(stderr);
    return args[0] === "run" ? linesOf(stdout).map((line) => JSON.parse(line)) : JSON.parse(stdout);
  };
  const vmJobs = `PoolkeeperKind =?= "vms" && PoolkeeperName =?= "${name}"`;
  const payloads = `Test =?= "${name}"`;
  const withdraw = () => lab.run("condor_rm", ["-constraint", payloads], { user: "alice" });
  context.onTestFinished(async () => {
    await withdraw();
    await lab.run("condor_rm", ["-constraint", vmJobs], { user: "pilot" });
  });
  const site = {
    ...{ lab, folder, writeSettings, run, withdraw },
    round: (changes) => json(["run", "--once"], changes),
    plan: (changes) => json(["vm", "plan"], changes),
    status: (changes) => json(["vm", "status"], changes),
    queued: async (attribute) =>
      linesOf(await lab.output("condor_q", ["-allusers", "-constraint", vmJobs, "-af", attribute])),
    ended: async (attribute) => linesOf(await lab.output("condor_history", ["-constraint", vmJobs, "-af", attribute])),
    wants: (guests) => until(`${guests} guests to be wanted`, async () => (await site.plan()).wanted === guests),
    stands: (standings, changes) =>
      until(`the guests to be ${standings}`, async () => {
        // A look by the command takes a dozen queries, so one query first says whether it is worth it.
        const states = await site.queued("JobStatus");
        if (states.includes("1") || states.length !== standings.split(",").filter(Boolean).length) return false;
        const status = await site.status(changes);
        return status.guests.map(({ standing }) => standing).join() === standings && status;
      }),
    /** Jobs that only this fleet's guests can run, until `finish`. Their size and file transfer are the defaults. */
    async submit(count, ...more) {
      const lines = [
        ...["executable = /bin/sh", "transfer_executable = false", `MY.Test = "${name}"`],
        `arguments = "-c 'until [ -e ${folder}/open ]; do sleep 0.2; done'"`,
        ...[`requirements = PoolkeeperFleet =?= "${name}"`, `MY.Site = "${name}"`, ...more, `queue ${count}`],
      ];
      await lab.output("condor_submit", ["-"], { user: "alice", input: lines.join("\n") });
      await until("jobs to flock", () => lab.vmPoolStatus("-submitters", "-constraint", "IdleJobs > 0", "-af", "Name"));
    },
    async runs(count) {
      const running = () =>
        lab.output("condor_q", ["-allusers", "-constraint", `${payloads} && JobStatus == 2`, ...IDS]);
      await until(`${count} jobs to run`, async () => linesOf(await running()).length === count);
      return until("their slots to say so", async () => {
        const status = await site.status();
        return status.guests[0].payloads.length === count && status;
      });
    },
    finish: () => writeFileSync(join(folder, "open"), ""),
  };
  return site;
}

const said = (log, code) =>
  log.flatMap((line) => (line.code === code ? `${line.reason ?? ""} ${line.message}` : [])).join("\n");

test.concurrent(
  "an installed controller boots a guest for flocking jobs, which runs them and powers off",
  async (context) => {
    // The guest must outlast two of the VM pool's negotiation cycles.
    const site = await siteOf(context, "whole", { idleMinutes: 0.4 });
    await site.submit(2);
    await site.wants(1);
    context.onTestFinished(() => site.run(["controller", "uninstall", "--yes"]));
    expect(await site.run(["controller", "install", "--yes"])).toMatchObject({ status: 0 });
    const { guests } = await site.stands("booting");
    const machine = await site.lab.joinGuest(guests[0].job.name);

    const { controller, ...status } = await site.runs(2);
    expect([controller.running.as, controller.differs]).toEqual(["job", undefined]);
    expect(status.guests[0]).toMatchObject({ job: { host: "vmhost.lab.test" }, standing: "busy", free: { cores: 0 } });
    expect(status.guests[0].payloads[0]).toMatchObject({
      schedd: "ap.lab.test",
      user: expect.stringMatching(/^alice@/),
    });
    expect((await site.run(["vm", "status"])).stdout).toMatch(
      new RegExp(`busy +vmhost.lab.test +${machine} +\\d+\\.\\d \\(alice`),
    );

    site.finish();
    await site.stands("");
    expect(await site.ended("JobStatus == 4 && PoolkeeperWorked >= JobCurrentStartDate")).toEqual(["true"]);
    expect((await site.status()).failures).toEqual([]);
  },
);

test.concurrent("waiting VM jobs follow the demand within the caps, and get fresh tokens", async (context) => {
  const site = await siteOf(context, "waits", { requirements: "TARGET.NoSuchHost", caps: { guests: 2 } });
  await site.submit(5);
  await site.submit(1, "request_memory = 4096");
  await site.submit(4, 'MY.Site = "another"');
  await until("all of them to flock", async () => (await site.plan()).summary.startsWith("6 flocking jobs"));
  const log = await site.round();
  expect(said(log, "at-cap")).toMatch(/1 more guest would be submitted but for the cap of 2 guests/);
  expect(said(log, "never")).toMatch(/1 waiting job, such as \d+\.0 at ap.lab.test: A guest offers jobs only 2 cores/);
  expect(said(log, "no-host")).toMatch(/NoSuchHost/);
  expect((await site.run(["vm", "plan"])).stdout).toMatch(/2 VM jobs: 2 waiting[^]*There is nothing to do/);

  // To these settings, a day is the last quarter of a token's life.
  const longer = { tokenHours: 100 };
  expect(said(await site.round(longer), "move-done")).toMatch(/Remove VM jobs .* nears expiry/);
  await site.stands("");
  await site.round();
  expect(await site.queued("JobStatus")).toEqual(["1", "1"]);

  await site.withdraw();
  expect(said(await site.round(HASTY), "move-done")).toMatch(/No waiting job needs it any more/);
  await site.stands("");
});

test.concurrent(
  "a guest that never joins is reported and replaced, and then the controller backs off",
  async (context) => {
    const site = await siteOf(context, "lost");
    await site.submit(1);
    await site.wants(1);
    await site.round();
    await site.stands("missing", HASTY);
    expect(said(await site.round(HASTY), "never-joined")).toMatch(/on vmhost.lab.test: It never joined. Check/);
    await site.stands("");

    await site.round();
    const [{ job }] = (await site.stands("missing", HASTY)).guests;
    await site.lab.output("condor_qedit", [job.id, "PoolkeeperTokenExpires", "1"], { user: "pilot" });
    expect(said(await site.round(HASTY), "never-joined")).toMatch(/its token had expired/);
    const { failures } = await site.stands("");
    expect(failures.map(({ id, host }) => [id, host])[0]).toEqual([job.id, "vmhost.lab.test"]);
    expect(said(await site.round(), "backing-off")).toMatch(/2 submissions in a row failed.*token had expired/);
    expect(await site.queued("ClusterId")).toEqual([]);
  },
);

test.concurrent("a request is fed within the caps, and a held guest of it is replaced", async (context) => {
  const site = await siteOf(context, "asked", { caps: { guests: 2, waiting: 1 } });
  expect(await site.run(["vm", "submit", "--count", "5000", "--yes"])).toMatchObject({ status: 0 });
  await site.stands("booting");
  expect(said(await site.round(), "at-cap")).toMatch(/4998 more guests/);
  const [{ job }] = (await site.stands("booting,booting")).guests;

  await site.lab.output("condor_hold", ["-reason", "No seed.", job.id], { user: "pilot" });
  expect(await site.plan()).toMatchObject({
    removals: [],
    notes: expect.arrayContaining([expect.objectContaining({ code: "held" })]),
  });
  // As if a transfer had failed, and no person had held it.
  await site.lab.output("condor_qedit", [job.id, "HoldReasonCode", "13"], { user: "pilot" });
  expect(said(await site.round(), "move-done")).toMatch(/It was held: No seed/);
  expect(said(await site.round(), "move-done")).toMatch(/Submit 1 guest. Request/);
  expect((await site.status()).requests).toMatchObject([{ owed: 4998, queued: 2, ended: 0 }]);
});

test.concurrent(
  "a job that needs something of the image gets a guest once the settings declare it",
  async (context) => {
    const site = await siteOf(context, "needs");
    await site.submit(1, 'requirements = TARGET.HasLicence && TARGET.PoolkeeperFleet == "needs"');
    await site.submit(1, "should_transfer_files = no");
    const { wanted, notes } = await until("both to flock", async () => {
      const plan = await site.plan();
      return plan.summary.startsWith("2 flocking jobs") && plan;
    });
    expect(wanted).toBe(0);
    expect(said(notes, "never")).toMatch(/gives guests HasLicence, say so in the fleet's "advertises"/);
    expect(said(notes, "never")).toMatch(/requirement TARGET.FileSystemDomain == MY.FileSystemDomain\.$/m);
    expect(await site.plan({ advertises: { HasLicence: true } })).toMatchObject({ wanted: 1 });
  },
);

test.concurrent("a later release's VM job, an offline host and an unreadable schedd are reported", async (context) => {
  const site = await siteOf(context, "notes", { requirements: "false", caps: { guests: 1 } });
  const { lab } = site;
  await site.run(["vm", "submit", "--count", "2", "--yes"]);
  const [cluster] = await site.queued("ClusterId");
  await lab.output("condor_qedit", [cluster, "PoolkeeperTagVersion", "2"], { user: "pilot" });
  // As a starter does after a failed launch.
  const update = join(site.folder, "update.ad");
  writeFileSync(update, 'HasVM = false\nVMOfflineReason = "VMGAHP_ERR_INTERNAL"\n');
  await lab.output("condor_update_machine_ad", [update], { host: "vmhost", user: "root" });
  await site.submit(1);
  writeFileSync(join(site.folder, "condor_q"), DEAF_TO_DEMAND, { mode: 0o755 });
  const plan = ["vm", "plan", "--format", "json", "--settings", await site.writeSettings()];
  const script = ["-c", `PATH=${site.folder}:$PATH exec node "$@"`, "-", lab.bundle, ...plan];

  const { notes, batches, removals } = await until("the collectors to have the news", async () => {
    const seen = JSON.parse(await lab.output("sh", script, { user: "pilot" }));
    return said(seen.notes, "hosts-offline") && said(seen.notes, "schedd-unseen") && seen;
  });
  expect(said(notes, "newer-guests")).toMatch(/submitted 1 VM job, which this one counts/);
  expect(said(notes, "hosts-offline")).toMatch(/1 host out of VM service: vmhost.lab.test/);
  expect(said(notes, "schedd-unseen")).toMatch(/The jobs of ap.lab.test cannot be seen/);
  expect([batches, removals]).toEqual([[], []]);
  expect((await site.run(["vm", "hosts"])).stdout).toMatch(/vmhost.lab.test .*out of service/);
});

// This one stops the collector that all fleets share.
test("neither a suspension nor the collector's outage and restart costs a busy guest", async (context) => {
  const site = await siteOf(context, "stays");
  const { lab } = site;
  await site.submit(1);
  await site.wants(1);
  await site.round();
  const [{ job }] = (await site.stands("booting")).guests;
  await lab.output("condor_suspend", [job.id], { user: "pilot" });
  await site.stands("suspended");
  expect((await site.plan(HASTY)).removals).toEqual([]);
  await lab.output("condor_continue", [job.id], { user: "pilot" });
  await lab.joinGuest(job.name);
  await site.runs(1);

  // No round has seen it join, so only its payload's schedd can speak for it.
  await lab.stopDaemon("collector", { host: "manager" });
  const blind = await site.round(HASTY);
  expect([said(blind, "unfinished"), said(blind, "move-done")]).toEqual([expect.stringMatching(/collector/), ""]);
  expect(await site.run(["vm", "status"])).toMatchObject({ status: 1 });
  await lab.startDaemon("collector", { host: "manager" });
  const { guests } = await until("the guest to be accounted for", async () => {
    const status = await site.status(HASTY);
    return status.guests[0].standing !== "booting" && status;
  });
  expect(guests).toMatchObject([
    { standing: expect.stringMatching(/silent|busy/), payloads: [{ schedd: "ap.lab.test" }] },
  ]);
  await site.round(HASTY);
  expect(await site.queued("JobStatus")).toEqual(["2"]);
});
