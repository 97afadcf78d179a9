import { expect, test } from "vitest";
import { shareSlurmLab, soon } from "./slurm-pilot-support.mjs";

let lab, pilots;
shareSlurmLab({}, (...given) => ([lab, pilots] = given));

const AWAY = { kind: "clean", cause: expect.stringContaining("slurmctld was away") };

async function withoutSlurmctld(body) {
  await lab.stopSlurmctld();
  try {
    await body();
  } finally {
    await lab.startSlurmctld();
  }
}

/** A pilot with one running job, which is idle for so many seconds before it retires. */
async function busyPilot(on, idle, life = 600) {
  const job = await pilots.job("alice");
  const pilot = await pilots.start({ on, limits: [idle, 600, life] });
  await soon(job.runs).toBe(1);
  return { ...pilot, job };
}

test("without slurmctld an idle pilot leaves, a busy one stays until its cap, and a new one fails", async () => {
  const busy = await busyPilot("ep1", 100, 50);
  const idle = await pilots.start({ on: "ep2", limits: [30, 600, 600] });
  await withoutSlurmctld(async () => {
    const late = await pilots.submit();
    expect(await pilots.ending(idle)).toEqual(AWAY);
    expect(await pilots.ending(late)).toEqual({ kind: "failed", cause: expect.stringContaining("reach slurmctld") });
    expect((await pilots.ending(busy)).cause).toContain("limit of 50 seconds");
    await soon(() => pilots.leftOn("ep1")).toEqual([]);
  });
});

test("a pilot whose job has ended gives up on slurmctld, but not one whose job runs, nor at once", async () => {
  const running = await busyPilot("ep2", 8);
  const patient = await busyPilot("ep2", 100);
  const done = await busyPilot("ep1", 8);
  await withoutSlurmctld(async () => {
    await Promise.all([done.job.finish(), patient.job.finish()]);
    expect(await pilots.ending(done)).toEqual(AWAY);
    await soon(() => pilots.leftOn("ep1")).toEqual([]);
  });
  await running.job.finish();
  for (const { job } of [running, patient]) {
    await soon(job.state).toBe("COMPLETED");
    expect(job.runs()).toBe(1);
  }
});

test("a retiring pilot keeps a job that runs no step while slurmctld restarts", async () => {
  const pilot = await pilots.start({ on: "ep1", limits: [100, 600, 600] });
  await lab.slurm("salloc", ["--no-shell", "--mem=100"], { user: "alice" });
  await lab.output("condor_drain", ["-resume-on-completion", "ep1.lab.test"]);
  await soon(() => pilots.show("node", pilot.node)).toMatch(/\+DRAIN/);
  // By the time that a new pilot has given up on slurmctld, this one has missed it too.
  await withoutSlurmctld(async () => {
    expect((await pilots.ending(await pilots.submit({ on: "ep2" }))).kind).toBe("failed");
  });
  await lab.slurm("scancel", ["--user=alice"]);
  expect((await pilots.ending(pilot)).cause).toMatch(/^It retired/);
});
