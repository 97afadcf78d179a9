/** The sidebar's requests, against two real pools of which one is behind ssh. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import twoPools from "../lab/scenarios/two-pools.mjs";
import { output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { userWith } from "./pool-user.mjs";

const NEAR = { name: "near" };
const FAR = { name: "far", ssh: "far.lab.test" };
const VIEWS = ["pools", "slots", "queues"];
const ODD = "-x \"q\" 'a' $(id) `id` [link](command:x)";

let starting, lab;
const withRack = (host, rack) => ({
  ...twoPools.hosts[host],
  config: [`Rack = strcat("r", ${rack})`, "STARTD_ATTRS = Rack"],
});
beforeEach(async (context) => {
  lab = await orSkip(
    context,
    (starting ??= startLab({ ...twoPools, hosts: { node1: withRack("node1", 1), far: withRack("far", 2) } })),
  );
});
afterAll(() => lab?.stop());

async function open(pools = [NEAR, FAR]) {
  const user = userWith(await lab.laptop("admin", { toolsOf: "node1" }), pools);
  const sidebar = await user.sidebar();
  await sidebar.show(...VIEWS);
  await sidebar.ask("refresh");
  return { ...user, ...sidebar };
}

const soon = (probe) => expect.poll(probe, { timeout: 60_000, interval: 250 });
const find = (rows, pool, label) => rows.find((row) => row.pool === pool && row.label === label);
const submit = async (host, user, lines) => {
  const input = Buffer.concat(lines.flatMap((line) => [Buffer.from(line), Buffer.from("\n")]));
  const [cluster] = (await lab.output("condor_submit", ["-terse", "-"], { host, user, input })).split(".");
  onTestFinished(() => lab.run("condor_rm", [cluster], { host, user }));
  return cluster;
};

describe("looking", () => {
  test("two pools are added up, and one that is listed twice counts once", async () => {
    const { rows, ask, json } = await open([NEAR, FAR, { name: "far again", collector: "far.lab.test" }]);
    const description = "3 of 8 cores in use · 3 running, 2 idle, 1 held";
    await soon(async () => (await rows("pools"))[0]).toMatchObject({ label: "All pools", description });
    expect((await ask("summary")).text).toBe("3/8 cores · 3 running, 2 idle, 1 held");
    expect((await json("pools")).value).toMatchObject({
      pools: [{ name: "near", cpusInUse: 2 }, { name: "far", cpusInUse: 1 }, { name: "far again" }],
      total: { machines: 2, cpus: 8, jobs: { running: 3, idle: 2, held: 1 } },
    });
  });

  test("slots are grouped by an attribute's value, and filtered by a constraint", async () => {
    const { rows, json } = await open();
    const labels = (arrangement, kind) => async () =>
      (await rows({ view: "slots", ...arrangement })).flatMap((row) =>
        row.kind === kind ? `${row.pool} ${row.label}` : [],
      );
    await soon(labels({ groupBy: "Rack" }, "group")).toEqual(["near r1", "far r2"]);
    await soon(labels({ filter: 'Rack == "r2" && State == "Claimed"' }, "slot")).toEqual(["far slot1_1"]);
    expect((await json("slots", "--pool", "far", "--group-by", "Rack")).value).toMatchObject([
      { value: "r2", machines: ["far.lab.test"], cpus: 4 },
    ]);
  });

  test("jobs are filtered by attributes that the view does not show", async () => {
    const { rows, json } = await open();
    const view = { view: "queues", filter: "RequestMemory > 60000" };
    await soon(async () => (await rows(view)).filter(({ kind }) => kind === "batch")).toMatchObject([
      { pool: "far", label: "large-memory", description: "2 idle" },
    ]);
    expect((await json("jobs", "--pool", "near", "--group-by", "hold-reason")).value).toMatchObject([
      { name: expect.stringMatching(/^submitted on hold/), states: { held: 1 } },
    ]);
  });

  test("every row that has an ad opens the whole of it", async () => {
    const { rows, ask } = await open([FAR]);
    const everything = async () => (await Promise.all(VIEWS.map((view) => rows(view)))).flat();
    await soon(async () => (await everything()).some(({ label }) => label === "bob@lab.test")).toBe(true);
    const types = {};
    for (const { kind, documents } of (await everything()).filter((row) => row.documents?.ad)) {
      const read = async () => {
        const text = await ask("poolDocument", { uri: documents.ad });
        return /^MyType = "(\w+)"$/m.exec(text)?.[1] ?? (text.includes("\nPriorityFactor = ") && "Accounting");
      };
      // A submitter's ad reaches the collector some time after their first job.
      await soon(read).toBeTruthy();
      types[kind] = [...new Set([...(types[kind] ?? []), await read()])];
    }
    expect(types).toEqual({
      ...{
        pool: ["Collector"],
        daemon: ["Collector", "Negotiator", "Scheduler", "DaemonMaster"],
        user: ["Accounting"],
      },
      ...{ machine: ["Machine"], slot: ["Machine"] },
      ...{ schedd: ["Scheduler"], owner: ["Submitter"], batch: ["Job"], job: ["Job"] },
    });
  });

  test("a job that has ended is in the history, with its ad, its output and its events", async () => {
    const script = ["executable = /bin/sh", "transfer_executable = false", `arguments = "-c 'echo hello; exit 3'"`];
    const cluster = await submit("far", "alice", [...script, "output = said.txt", "log = said.log", "queue"]);
    await soon(() => lab.output("condor_history", [cluster, "-af", "ExitCode"], { host: "far" })).toBe("3\n");
    const { rows, ask } = await open([FAR]);
    const row = async () => find(await rows("queues"), "far", `${cluster}.0`);
    await soon(row).toMatchObject({ status: "failed", description: expect.stringMatching(/^exit 3 · alice/) });
    const documents = (await row()).documents;
    expect(await ask("poolDocument", { uri: documents.ad })).toMatch(/^ExitCode = 3$/m);
    expect(await ask("poolDocument", { uri: documents.output })).toContain("hello");
    expect(await ask("poolDocument", { uri: documents.events })).toContain("Job terminated");
  });

  test.for(["node1", "far"])("odd text from %s shows as it was typed", async (host) => {
    const name = Buffer.concat([
      Buffer.from(`+JobBatchName = "${ODD.replaceAll('"', '\\"').replace("$", "$(DOLLAR)")} caf`),
      Buffer.of(0xe9, 0x22),
    ]);
    await submit(host, "bob", ["executable = /bin/true", "hold = true", name, "queue"]);
    const { rows } = await open();
    expect((await rows("queues")).map(({ label }) => label)).toContain(`${ODD} caf\\xE9`);
  });
});

describe("acting", () => {
  test("an action on a filtered group changes the jobs that were shown, and no others", async () => {
    const cluster = await submit("far", "admin", [
      "executable = /bin/true",
      "requirements = false",
      "batch_name = bulk",
      "queue 6",
    ]);
    const { rows, ask, actionLog } = await open();
    const view = { view: "queues", filter: "ProcId >= 4" };
    await soon(async () => find(await rows(view), "far", "bulk")?.description).toBe("2 idle");
    const targets = await ask("targets", { ...view, rows: [find(await rows(view), "far", "bulk").id], action: "hold" });
    const plan = await ask("plan", {
      action: "hold",
      options: { reason: "a test" },
      pool: "far",
      targets: targets.map(({ name }) => name),
    });
    expect(await ask("run", { id: plan.id })).toMatchObject([{ result: "done" }, { result: "done" }]);
    expect(await lab.output("condor_q", [cluster, "-af", "JobStatus"], { host: "far" })).toBe("1\n1\n1\n1\n5\n5\n");
    await soon(async () => find(await rows(view), "far", "bulk")?.description).toBe("2 held");
    expect(actionLog().at(-1)).toMatchObject({ pool: "far", ssh: "far.lab.test", action: "hold", event: "finished" });
  });

  test("a read-only pool offers nothing, and refuses every action that is asked for all the same", async () => {
    const { rows, ask, actionLog, home } = await open([{ ...FAR, readOnly: true }]);
    for (const view of VIEWS) expect((await rows(view)).flatMap(({ actions }) => actions)).toEqual([]);
    writeFileSync(join(home, "job.sub"), "executable = /bin/true\nqueue\n");
    const options = { speed: "fast", attribute: "A", value: "1", priority: 1, factor: 5 };
    const targets = {
      "far.lab.test": ["drain", "cancelDrain", "escalateDrain", "off", "on", "restart", "reconfig"],
      "far.lab.test#1.0": ["hold", "release", "remove", "vacate", "edit", "priority"],
      "bob@lab.test": ["priorityFactor"],
      [join(home, "job.sub")]: ["submit"],
    };
    for (const [target, actions] of Object.entries(targets)) {
      for (const action of actions) {
        expect(await ask("candidates", { action })).toEqual({
          candidates: [],
          notes: [expect.stringMatching(/read-only/)],
        });
        await expect(ask("plan", { action, options, pool: "far", targets: [target] })).rejects.toThrow(/read-only/);
      }
    }
    expect(actionLog()).toEqual([]);
  });

  test("a workspace's settings do not lift the user's own guard", async () => {
    const { ask, home } = await open([{ name: "mine", readOnly: true }]);
    writeFileSync(join(home, "poolkeeper.jsonc"), '{"version": 1}');
    const plan = ask("plan", { action: "hold", options: {}, pool: "local", targets: ["1.0"] });
    await expect(plan).rejects.toThrow(/read-only/);
  });

  test("the log has no value that may be a secret", async () => {
    const cluster = await submit("node1", "admin", ["executable = /bin/true", "hold = true", "queue"]);
    const { ask, actionLog } = await open([NEAR]);
    const options = { attribute: "Environment", value: '"TOKEN=hunter2"' };
    const { id } = await ask("plan", { action: "edit", options, pool: "near", targets: [cluster] });
    expect(await ask("run", { id })).toMatchObject([{ result: "done" }]);
    expect(JSON.stringify(actionLog())).toMatch(/Environment REDACTED/);
    expect(JSON.stringify(actionLog())).not.toContain("hunter2");
  });

  test("the palette's lists hold what each command can be used on", async () => {
    const { ask } = await open([FAR]);
    const values = async (action) => (await ask("candidates", { action })).candidates.map(({ value }) => value);
    expect(await values("vacate")).toEqual(["far.lab.test#1.0"]);
    expect(await values("on")).toEqual(["master/far.lab.test"]);
    expect(await values("restart")).toEqual(expect.arrayContaining(["schedd/far.lab.test", "startd/far.lab.test"]));
    expect(await values("submit")).toEqual(["far.lab.test"]);
    const { candidates } = await ask("documentCandidates", { kind: "log" });
    const { value: uri } = candidates.find(({ label }) => label === "startd/far.lab.test");
    expect(await ask("poolDocument", { uri })).toContain("condor_startd");
  });
});

describe("a daemon that is stopped", () => {
  /** Refreshes, and gives the rows once that has ended. Meanwhile the other pool must show a new job. */
  async function refreshWithStopped(daemon) {
    const { rows, ask } = await open();
    await lab.signal(daemon, "SIGSTOP", { host: "far" });
    onTestFinished(() => lab.signal(daemon, "SIGCONT", { host: "far" }));
    const cluster = await submit("node1", "bob", ["executable = /bin/true", "hold = true", "queue"]);
    const refreshing = ask("refresh");
    await soon(async () => find(await rows("queues"), "near", `${cluster}.0`)?.status).toBe("held");
    await refreshing;
    return { rows, ask };
  }
  const failures = (rows) => rows.filter(({ kind, status }) => kind === "message" && status === "failed");

  test("a collector is reported in every view, while the other pool stays live", async () => {
    const { rows, ask } = await refreshWithStopped("collector");
    for (const view of VIEWS) {
      const all = await rows(view);
      expect(find(all, "near", "near").status).not.toMatch(/stale|failed/);
      expect(find(all, "far", "far").status).toBe("stale");
      expect(failures(all)[0]).toMatchObject({
        pool: "far",
        label: expect.stringMatching(/^No answer from the collector within 15 s/),
      });
    }
    expect(await ask("summary")).toMatchObject({ failing: 1 });
  });

  test("a schedd is reported in its queue and among the daemons, though the collector still lists it", async () => {
    const { rows } = await refreshWithStopped("schedd");
    expect(failures(await rows("queues"))[0]).toMatchObject({
      pool: "far",
      label: expect.stringMatching(/^No answer from the schedd far.lab.test within 15 s/),
    });
    expect(find(await rows("pools"), "far", "schedd").description).toContain("not answering");
    expect(failures(await rows("slots"))).toEqual([]);
  });
});

test("if the process that reads the pools is killed, the views say so until they are refreshed", async () => {
  const { rows, ask, pid } = await open([NEAR]);
  const [child] = (await output("ps", ["-o", "pid=", "--ppid", String(pid)])).trim().split(/\s+/);
  process.kill(Number(child), "SIGKILL");
  await soon(() => rows("slots").catch(({ message }) => message)).toMatch(/has ended \(SIGKILL\)\. Refresh/);
  await ask("refresh");
  expect(find(await rows("slots"), "near", "node1.lab.test").kind).toBe("machine");
});
