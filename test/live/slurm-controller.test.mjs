import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startSlurmLab } from "../lab/slurm.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { linesOf, siteOf, until } from "./slurm-controller-support.mjs";

const SHORT = { idleMinutes: 0.05, waitMinutes: 2 };
/** So that nothing is retired unless the test does it. */
const PATIENT = { idleMinutes: 5 };

describe("Slurm as a guest, unattended", { timeout: 300_000 }, () => {
  let starting, lab;
  beforeEach(async (context) => {
    lab = await orSkip(context, (starting ??= startSlurmLab({ settings: SHORT, hosts: { head: { sshd: true } } })));
  });
  afterAll(() => lab?.stop());
  // So that one failure does not become many.
  afterEach(async () => {
    await lab?.slurm("scancel", [`--partition=${lab.entry.partition}`]);
    await lab?.run("condor_rm", ["-constraint", 'PoolkeeperKind =?= "slurm"'], { user: "pilot" });
  });

  const errorsIn = (controller) => controller.log().filter(({ level }) => level === "error");

  test("from no nodes, two users' jobs and a two-node srun finish, and the pool gets everything back", async () => {
    const site = await siteOf(lab);
    const file = (user) => join(lab.shared, `${user}.out`);
    const jobs = await Promise.all(
      ["alice", "bob"].map((user) => lab.sbatch(user, "id -un", "--time=5", `--output=${file(user)}`)),
    );
    expect(await site.nodes()).toEqual([]);
    const srun = lab.slurm("srun", ["--nodes=2", "--cpus-per-task=3", "--time=5", "hostname", "-s"], { user: "alice" });
    const controller = site.start();

    expect(linesOf(await srun).sort()).toEqual(["ep1", "ep2"]);
    for (const job of jobs) await site.reaches(job, "COMPLETED");
    for (const user of ["alice", "bob"]) expect(readFileSync(file(user), "utf8")).toBe(`${user}\n`);
    await site.allReturned();
    await controller.says("move-done", /is retiring|has retired/);
    expect(errorsIn(controller)).toEqual([]);
  });

  test("killed at each stage, the controller leaves no duplicate and no orphan", async () => {
    const site = await siteOf(lab);
    await site.round();
    const job = await site.hold("alice", "--nodes=2", "--cpus-per-task=3");

    await site.killAt("before", "condor_submit");
    expect(await site.launched()).toEqual([]);
    await site.killAt("after", "condor_submit");
    const gang = await site.launched();
    expect(gang).toHaveLength(2);

    await job.started();
    await site.killAt("after", "squeue");
    await job.finish();
    await site.killAt("after", "sudo", " drain ");
    site.start();
    await site.allReturned();
    expect(await site.launched()).toEqual(gang);
    expect(job.starts()).toBe(1);
  });

  test("with slurmctld down, nothing is submitted or removed", async () => {
    const site = await siteOf(lab);
    const running = await site.hold("alice", "--nodes=2", "--cpus-per-task=4");
    await site.round();
    await running.started();
    // Its pilot finds no slot. A controller that took silence for an empty queue would withdraw it.
    const covered = await site.hold("bob", "--cpus-per-task=4");
    await site.round();
    const uncovered = await site.hold("bob", "--cpus-per-task=4");
    const pilots = await site.launched();
    expect(pilots).toHaveLength(3);

    await lab.stopSlurmctld();
    try {
      const log = await site.round();
      expect(log.map(({ code }) => code)).toEqual(["leading", "unfinished"]);
      expect(log[1].message).toMatch(/slurmctld/);
      expect(await site.launched()).toEqual(pilots);
      expect((await site.pilots("JobStatus <= 2")).sort()).toEqual(pilots);
    } finally {
      await lab.startSlurmctld();
    }
    site.start();
    await Promise.all([running, covered, uncovered].map((job) => job.finish()));
    expect(running.starts()).toBe(1);
    await site.allReturned();
  });

  test("a job that lands during retirement finishes", async () => {
    const site = await siteOf(lab);
    await site.json("slurm", "launch", "--cores=2", "--yes");
    const [node] = await until("the node", async () => (await site.nodes()).length > 0 && site.nodes());
    const pause = site.pauseAt("sudo", " drain ");
    await pause.reached();
    const job = await site.hold("bob");
    await job.started();
    pause.resume();

    await pause.controller.says("move-done", /is retiring/);
    expect(await site.field(job.id, "NodeList")).toBe(node);
    expect((await site.json("slurm", "status")).pilots).toMatchObject([
      { standing: "retiring", jobs: [{ id: job.id }] },
    ]);
    await job.finish();
    expect(job.starts()).toBe(1);
    await site.allReturned();
  });

  test("a pilot is evicted mid-job, and the job runs again", async () => {
    const site = await siteOf(lab, PATIENT);
    const job = await site.hold("alice");
    site.start();
    await job.started();
    await lab.output("condor_vacate_job", await site.pilots(), { user: "pilot" });
    await job.started(2);
    await job.finish();
    await site.json("slurm", "retire", ...(await site.pilots("JobStatus == 2")), "--yes");
    await site.allReturned();
    expect(await site.launched()).toHaveLength(2);
  });

  test("after a hard kill the node is cleaned up, though the controller dies half way, and no job is lost unsaid", async () => {
    const site = await siteOf(lab);
    const fragile = await site.hold("bob", "--no-requeue", "--job-name=fragile");
    const sturdy = await site.hold("alice");
    await site.json("slurm", "launch", "--cores=2", "--yes");
    await Promise.all([fragile.started(), sturdy.started()]);
    await lab.output("condor_vacate_job", ["-fast", ...(await site.pilots())], { user: "pilot" });

    await site.killAt("after", "sudo", " down ");
    const controller = site.start();
    await controller.says("job-lost", new RegExp(`^Slurm job ${fragile.id} \\(fragile\\) of bob .* was not requeued`));
    // Whether Slurm hears of the job's death before that of its node is a race.
    if ((await site.field(sturdy.id, "JobState")) === "FAILED") {
      await controller.says("job-lost", new RegExp(`^Slurm job ${sturdy.id} `));
    } else {
      await sturdy.started(2);
      await sturdy.finish();
    }
    await site.allReturned();
  });

  test("another user's job with forged tags is neither counted nor touched, and a launch by hand obeys the caps", async () => {
    const site = await siteOf(lab, { caps: { pilots: 1, cores: 2 }, ...PATIENT });
    const tags = `+PoolkeeperKind = "slurm"\n+PoolkeeperName = "${lab.entry.name}"\n+PoolkeeperTagVersion = 1`;
    const input = `executable = /bin/true\nhold = true\n${tags}\nqueue\n`;
    const [forged] = (await lab.output("condor_submit", ["-terse"], { user: "alice", input })).split(" ");
    onTestFinished(() => lab.output("condor_rm", [forged], { user: "alice" }));

    expect((await site.run("slurm", "launch", "--cores=3", "--yes")).stderr).toMatch(/pass the cap of 2 cores/);
    expect((await site.run("slurm", "launch", "--cores=1", "--count=2", "--yes")).stderr).toMatch(/cap on pilots is 1/);
    const gpu = await site.run("slurm", "launch", "--cores=1", "--memory=2G", "--gpus=1", "--yes");
    expect(gpu.stderr).toMatch(/No machine that accepts pilots has 1 core, 2 GiB, 1 GPU/);
    expect((await site.run("slurm", "launch", "--yes")).stderr).toMatch(/no Slurm job waits/);
    expect(await site.json("slurm", "launch", "--cores=2", "--dry-run")).toMatchObject([{ result: "planned" }]);
    expect(await site.launched()).toEqual([]);

    const job = await site.hold("bob");
    expect((await site.json("slurm", "plan")).verdicts).toMatchObject([{ job: job.id, outcome: "launching" }]);
    await site.round();
    await job.started();
    expect((await site.run("slurm", "launch", "--cores=1", "--yes")).stderr).toMatch(/pass the cap of 1 pilot/);
    expect(await site.json("slurm", "retire", forged, "--yes")).toMatchObject([
      { result: "failed", message: expect.stringMatching(/no pilot/) },
    ]);

    const [pilot] = await site.pilots();
    const { stdout } = await site.run("slurm", "status");
    expect(stdout).toMatch(new RegExp(`^${pilot} +busy .* ${job.id}$`, "m"));
    expect(stdout).toMatch(/The last round/);
    const stranger = await siteOf(lab, {}, { env: lab.envFor("alice") });
    expect((await stranger.run("slurm", "retire", pilot, "--yes")).stderr).toMatch(/sudo refused. Run this as pilot/);
    expect(await site.json("slurm", "retire", pilot, "--yes")).toMatchObject([{ result: "done" }]);
    await job.finish();
    await site.allReturned();
    expect(await lab.output("condor_q", ["-allusers", forged, "-af", "JobStatus"])).toBe("5\n");
  });

  test("Slurm's tools may be on another host, over ssh", async () => {
    const laptop = await lab.laptop("pilot", { toolsOf: "ep1" });
    const site = await siteOf(lab, { ssh: "head.lab.test" }, { env: laptop });
    const job = await site.hold("alice");
    const controller = site.start();
    await job.finish();
    await site.allReturned();
    await controller.says("move-done", /is retiring|has retired/);
    expect(errorsIn(controller)).toEqual([]);
  });

  // Last, since the history keeps the back-off in force.
  test("while pilots keep failing, the controller backs off and says why, after a restart too", async () => {
    const site = await siteOf(lab);
    for (const host of ["ep1", "ep2"]) await lab.output("chmod", ["a-x", "/usr/sbin/slurmd"], { host, user: "root" });
    const job = await site.hold("alice");
    const controller = site.start();
    await controller.says("backing-off", /slurmd is not installed/);
    await controller.stop();

    expect((await site.round()).map(({ code }) => code)).toContain("backing-off");
    expect((await site.json("slurm", "plan")).verdicts).toMatchObject([{ job: job.id, outcome: "backing-off" }]);
    expect(await site.launched()).toHaveLength(2);
  });
});
