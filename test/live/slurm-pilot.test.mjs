import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shareSlurmLab, soon } from "./slurm-pilot-support.mjs";

const SITE = {
  answers: { gpus: 2, features: { fast: "TARGET.IsFast" } },
  // HTCondor's default private folders, but for /tmp, which holds the lab. No retirement time is its default too.
  config: [
    "MOUNT_UNDER_SCRATCH = /var/tmp",
    "MAXJOBRETIREMENTTIME = 0",
    "STARTD_ATTRS = IsFast, Rack",
    "PREEMPT = TARGET.Unwelcome =?= true && TotalJobRunTime > 10",
  ],
  hosts: {
    ep1: { config: ['Rack = "r1"', "IsFast = false"] },
    ep2: { config: ['Rack = "r$(DOLLAR)(2)"', "IsFast = true", "MACHINE_RESOURCE_GPUs = GPU-aa, GPU-bb, GPU-cc"] },
  },
};

let lab, pilots;
shareSlurmLab(SITE, (...given) => ([lab, pilots] = given));

test("jobs wait with no nodes, and then run on pilots that share a host", async () => {
  const waiting = await pilots.job("bob");
  expect(await waiting.state()).toBe("PENDING");
  await pilots.start({ on: "ep2" });
  const [first] = await Promise.all([
    pilots.start({ on: "ep1", cores: 2, memoryMiB: 1000 }),
    pilots.start({ on: "ep1" }),
  ]);
  expect(await pilots.show("node", first.node)).toMatch(/CPUTot=2 .*RealMemory=1024 /s);
  const tail = () => lab.run("condor_tail", ["-no-stdout", "-stderr", first.id], { user: "pilot" });
  await soon(async () => (await tail()).stdout).toContain("has registered, with 2 cores");
  await waiting.finish();
  await soon(waiting.state).toBe("COMPLETED");

  const script = "srun sh -c 'touch /var/tmp/$$ /dev/shm/$$ && echo $(id -un) $(hostname -s)' | sort";
  expect(await pilots.outputOf("alice", script, "-N3")).toEqual(["alice ep1", "alice ep1", "alice ep2"]);
});

test("a pilot goes to its rack against the negotiator's own choice, and elsewhere if the rack has no room", async () => {
  const machineOf = async (options) => (await pilots.read(await pilots.start(options))).machine;
  const inRack = (more) => ({ rack: "r$(2)", settings: { rackAttribute: "Rack", ...more } });
  // By default the negotiator takes the fullest machine that fits.
  await pilots.start({ on: "ep1", cores: 2 });
  expect(await machineOf(inRack())).toBe("ep2.lab.test");
  await pilots.start({ on: "ep2", cores: 3 });
  const unhurried = (text) => text.replace(/^periodic_remove.*/m, "");
  expect(await machineOf({ ...inRack({ waitMinutes: 0.2 }), edit: unhurried })).toBe("ep1.lab.test");
});

test("a node offers its features, and its jobs get the slot's own GPUs", async () => {
  await pilots.start({ gpus: 1 });
  const pilot = await pilots.start({ gpus: 2, features: ["fast"], job: "7_1", gang: { job: "7", size: 2 } });
  expect(await pilots.read(pilot)).toMatchObject({
    ...{ node: pilot.node, state: "running", machine: "ep2.lab.test", gpus: 2, features: ["fast"] },
    ...{ job: "7_1", gang: { job: "7", size: 2 } },
  });
  const slot = ["-constraint", `JobId == "${pilot.id}"`, "-af", "AssignedGPUs"];
  await soon(() => lab.output("condor_status", slot)).toMatch(/GPU/);
  const assigned = (await lab.output("condor_status", slot)).trim().split(",");

  const script = "printenv CUDA_VISIBLE_DEVICES; srun --gres=gpu:1 printenv CUDA_VISIBLE_DEVICES";
  expect(await pilots.outputOf("alice", script, "--gres=gpu:2", "-Cfast")).toEqual([assigned.join(), assigned[0]]);
});

test("with no controller an idle pilot leaves, and leaves nothing behind", async () => {
  const pilot = await pilots.submit({ on: "ep1", limits: [3, 600, 600] });
  expect(await pilots.ending(pilot)).toEqual({ kind: "clean", cause: expect.stringContaining("idle for 3 seconds") });
  expect(await pilots.nodes()).toEqual([]);
  await soon(() => pilots.leftOn("ep1")).toEqual([]);
  expect(
    await lab.output("find", ["/run", "/var", "-path", "*slurm*", "-type", "f,s", "-newer", "/etc/slurm/slurm.conf"], {
      host: "ep1",
      user: "root",
    }),
  ).toBe("");
});

test.for([
  ["Slurm drains its node", (node) => lab.slurm("scontrol", ["update", `node=${node}`, "state=drain", "reason=x"])],
  ["HTCondor drains its machine", () => lab.output("condor_drain", ["-resume-on-completion", "ep1.lab.test"])],
  ["HTCondor retires its claim", () => lab.output("condor_vacate", ["-graceful", "ep1.lab.test"])],
])("when %s, a pilot finishes its job, takes no other, and leaves", async ([, drain]) => {
  const job = await pilots.job("alice");
  const pilot = await pilots.start({ on: "ep1", cores: 2, limits: [100, 600, 600] });
  await soon(job.runs).toBe(1);
  await drain(pilot.node);
  await soon(() => pilots.show("node", pilot.node)).toMatch(/\+DRAIN/);
  const later = await pilots.job("bob");
  await job.finish();

  expect((await pilots.ending(pilot)).kind).toBe("clean");
  expect([await job.state(), job.runs(), later.runs(), await pilots.nodes()]).toEqual(["COMPLETED", 1, 0, []]);
});

test("the site's PREEMPT does not wait for a pilot's retirement", async () => {
  await pilots.job("alice");
  const pilot = await pilots.submit({ edit: (text) => `MY.Unwelcome = true\n${text}` });
  expect((await pilots.ending(pilot)).kind).toBe("evicted");
});

test("an evicted pilot gives its job back, and never starts again", async () => {
  const job = await pilots.job("alice");
  const pilot = await pilots.start({ on: "ep1" });
  await soon(job.runs).toBe(1);
  await lab.output("condor_vacate_job", [pilot.id], { user: "pilot" });
  expect((await pilots.ending(pilot)).kind).toBe("evicted");
  expect(await lab.output("condor_history", [pilot.id, "-af", "NumJobStarts"])).toBe("1\n");
  expect(await pilots.nodes()).toEqual([]);
  await soon(() => pilots.leftOn("ep1")).toEqual([]);

  await pilots.start({ on: "ep2" });
  await soon(job.runs).toBe(2);
  await job.finish();
  await soon(job.state).toBe("COMPLETED");
});

test.for([
  ["HTCondor kills it", "killed", (id) => lab.output("condor_vacate_job", ["-fast", id], { user: "pilot" })],
  ["its script is killed", "killed", () => signal("pilot")],
  ["its slurmd is killed", "failed", () => signal("slurmd")],
])("no process of a pilot survives when %s", async ([, kind, kill]) => {
  const job = await pilots.job("alice");
  const pilot = await pilots.start({ on: "ep1", limits: [100, 600, 600] });
  await soon(job.runs).toBe(1);
  await kill(pilot.id);
  expect((await pilots.ending(pilot)).kind).toBe(kind);
  await soon(() => pilots.leftOn("ep1")).toEqual([]);
});

async function signal(name) {
  const asRoot = { host: "ep1", user: "root" };
  const pid = await lab.output("pgrep", ["--oldest", "--exact", name], asRoot);
  await lab.output("kill", ["-KILL", pid.trim()], asRoot);
}

test("a pilot stops taking jobs when its time for that is over, and one that never starts expires", async () => {
  const stuck = await pilots.submit({ cores: 99, edit: (text) => text.replace(/Status > \d+/, "Status > 2") });
  const brief = await pilots.submit({ limits: [100, 1, 600] });
  expect((await pilots.ending(brief)).cause).toContain("taken jobs for 1 seconds");
  expect((await pilots.ending(stuck)).kind).toBe("withdrawn");
});

test("with no controller, a steady stream of jobs does not keep a pilot, and none of them is lost", async () => {
  const log = join(lab.shared, "stream");
  await lab.sbatch("alice", `echo start >>${log}; sleep 1; echo end >>${log}`, "--mem=100", "--array=1-500");
  const pilot = await pilots.submit({ cores: 2, limits: [100, 15, 600] });
  expect(await pilots.ending(pilot)).toEqual({ kind: "clean", cause: expect.stringContaining("taken jobs for 15") });
  const times = (word) => readFileSync(log, "utf8").split(word).length - 1;
  expect(times("start")).toBeGreaterThan(0);
  expect([times("end"), await pilots.nodes()]).toEqual([times("start"), []]);
});
