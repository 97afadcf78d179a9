import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { userWith } from "./pool-user.mjs";

const VIEWS = ["pools", "slots", "queues"];

let lab;
beforeAll(async () => {
  lab = await startLab("pool");
  const busy = () => lab.output("condor_status", ["-constraint", 'Activity == "Busy"', "-af", "JobId"]);
  await waitFor("three busy slots", async () => (await busy()).match(/^\d+\.\d+$/gm)?.length === 3);
});
afterAll(() => lab?.stop());

const labels = (rows, kind) => rows.filter((row) => row.kind === kind).map(({ label }) => label);

describe("from a shell", () => {
  test("slots lists what condor_status lists", async () => {
    const expected = (await lab.output("condor_status", ["-af", "Name"])).trim().split("\n");
    const { status, value } = await userWith(lab.env).json("slots");
    expect([status, value.map(({ Name }) => Name)]).toEqual([0, expected]);
    expect((await userWith(lab.env).run("slots")).stdout).toMatch(/slot1_1@\S+ +Claimed +Busy +1 +\d+ +(alice|bob)@/);
  });

  test("jobs lists everyone's jobs, to a user who owns none, of a pool named by its collector", async () => {
    const user = userWith(lab.envFor("reader"), [{ name: "campus", collector: lab.collector }]);
    const { value } = await user.json("jobs", "--pool", "campus");
    const jobs = value.map(({ Owner, JobStatus }) => `${Owner} ${JobStatus}`).sort();
    expect(jobs).toEqual(["alice 1", "alice 1", "alice 2", "alice 2", "bob 2", "bob 5", "bob 5"]);
    expect((await user.run("jobs")).stdout).toMatch(/bob +held +\S+ +submitted on hold/);
  });

  test("match says why a real job is idle, and what would fit", async () => {
    const user = userWith(lab.env);
    const job = join(user.home, "job.ad");
    writeFileSync(
      job,
      await lab.output("condor_q", ["-allusers", "-limit", "1", "-long", "-constraint", "JobStatus == 1"]),
    );
    const { value } = await user.json("match", "--job", job);
    expect(value).toMatchObject({ slots: 1, rejectedByJob: 1, matching: 0 });
    expect(value.suggestions.map(({ text }) => text)).toEqual([
      "request_memory of 4 GB or less matches 1 slot once running jobs leave",
      "request_memory of 2560 MB or less matches 1 slot",
    ]);
  });

  test("a constraint selects, may select nothing, and must parse", async () => {
    const { json } = userWith(lab.env);
    expect((await json("jobs", "--constraint", 'Owner == "bob" && JobStatus == 5')).value).toHaveLength(2);
    expect((await json("slots", "--constraint", "PartitionableSlot")).value).toHaveLength(1);
    expect(await json("jobs", "--constraint", "false")).toMatchObject({ status: 0, value: [] });
    expect(await json("slots", "--constraint", "Cpus > 99")).toMatchObject({ status: 0, value: [] });
    expect(await json("slots", "--constraint", "Cpus >")).toMatchObject({ status: 2, stdout: "" });
  });

  test("settings in the current folder are not read", async () => {
    const user = userWith(lab.env);
    writeFileSync(join(user.home, "poolkeeper.jsonc"), "broken");
    expect((await user.run("slots")).status).toBe(0);
  });
});

describe("in the sidebar", () => {
  test("the three views fill by themselves once they are visible", async () => {
    const { show, rows, changed } = await userWith(lab.env).sidebar();
    await show(...VIEWS);
    await waitFor(
      "the jobs",
      async () => VIEWS.every((view) => changed.has(view)) && labels(await rows("queues"), "job").length > 0,
    );
    expect(labels(await rows("pools"), "daemon")).toEqual(["collector", "negotiator", "schedd", "master"]);
    expect(await rows("slots")).toMatchObject([
      { kind: "pool", label: "local" },
      { kind: "machine", label: lab.machine, description: "free: 1 of 4 cores, 2.5 GiB · alice, bob" },
      ...["slot1", "slot1_1", "slot1_2", "slot1_3"].map((label) => ({ kind: "slot", label })),
    ]);
    expect((await rows("queues")).filter(({ kind }) => kind === "owner")).toMatchObject([
      { label: "alice", description: "2 running, 2 idle" },
      { label: "bob", description: "1 running, 2 held" },
    ]);
  });

  test.each([
    [true, "theirs"],
    [false, "local"],
  ])("when the workspace's trust is %s, the pool is %s", async (trusted, name) => {
    const user = userWith(lab.env);
    writeFileSync(join(user.home, "poolkeeper.jsonc"), '{"version": 1, "pools": [{"name": "theirs"}]}');
    expect(labels(await (await user.sidebar({ trusted })).rows("pools"), "pool")).toEqual([name]);
  });
});

describe("when things are wrong", () => {
  test("with no HTCondor there is no pool, and the command says how to add one", async () => {
    const user = userWith({ PATH: "" });
    const { status, stderr } = await user.run("slots");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/condor_status was not found.*add a pool to /)]);
    expect(await (await user.sidebar()).rows("pools")).toEqual([]);
  });

  test("a stopped collector is reported at the deadline", async () => {
    await lab.signal("collector", "SIGSTOP");
    onTestFinished(() => lab.signal("collector", "SIGCONT"));
    const { status, stdout, stderr } = await userWith(lab.env).json("slots");
    expect([status, stdout, stderr]).toEqual([
      1,
      "",
      expect.stringMatching(/No answer from the collector within 15 s/),
    ]);
  });

  test("a dead collector is a row in every view, above the last good data, and a failure in a shell", async () => {
    const user = userWith(lab.env);
    const { show, ask, rows } = await user.sidebar();
    await show(...VIEWS);
    await ask("refresh");
    await lab.stopDaemon("collector");
    await ask("refresh");
    for (const view of VIEWS) {
      // A starved machine may have had an overloaded daemon to warn of.
      const shown = (await rows(view)).filter(({ status }) => status !== "warning");
      expect(shown.slice(0, 3)).toMatchObject([
        { kind: "pool", status: "stale" },
        { kind: "message", status: "failed", label: expect.stringMatching(/^Cannot reach the collector/) },
        { status: "stale", actions: [] },
      ]);
    }
    for (const args of [["slots"], ["jobs"], ["drain", "--yes", lab.machine]]) {
      const { status, stdout, stderr } = await user.run(...args);
      expect([status, stdout, stderr]).toEqual([1, "", expect.stringContaining("Cannot reach the collector")]);
    }

    await lab.startDaemon("collector");
    await ask("refresh");
    expect(labels(await rows("slots"), "message")).toEqual([]);
  });
});
