import { expect, onTestFinished, test, vi } from "vitest";
import { HANG, scriptedPool } from "../../pools/scripted-pool";
import { sidebarOf } from "./sidebar";

const job = (id, Owner, JobStatus, more) => {
  const [ClusterId, ProcId] = id.split(".").map(Number);
  return { ClusterId, ProcId, Owner, JobStatus, Cmd: "/bin/run", ...more };
};
const held = (id, HoldReason, HoldReasonCode) => job(id, "bob", 5, { HoldReason, HoldReasonCode });
const JOBS = [
  job("10.0", "alice", 1, { JobBatchName: "scan" }),
  job("9.0", "alice", 2, { JobBatchName: "scan" }),
  job("11.0", "alice", 1),
  held("12.0", "Error from slot1_1@n1: cannot open /data/a1.in: errno 2", 13),
  held("12.1", "Error from slot1_7@n22: cannot open /data/b.in: errno 2", 13),
  held("12.2", "via condor_hold (by user admin)", 1),
];
const poolWith = (jobs, schedds = ["ap"]) =>
  scriptedPool((command) => {
    if (command.includes("-schedd")) return schedds.map((Name) => ({ Name }));
    if (command.includes("-any")) return schedds.map((Name) => ({ MyType: "Scheduler", Name, TotalIdleJobs: 7 }));
    return typeof jobs === "function" ? jobs(command) : jobs;
  });

test("jobs are under their owner and batch, and held ones also under their reason", async () => {
  const { rows } = await sidebarOf([poolWith(JOBS)], "jobs");
  expect(rows("queues").map(({ id, label }) => " ".repeat(JSON.parse(id).length - 1) + label)).toEqual([
    ...["test", " ap", "  alice", "   scan", "    9.0", "    10.0", "   11.0"],
    ...["  bob", "   Cluster 12", "    12.0", "    12.1", "    12.2"],
    ...["  Held, by reason", "   2 × Error from …: cannot open …: errno …", "    12.0", "    12.1"],
    ...["   1 × via condor_hold (by user admin)", "    12.2", "  History"],
  ]);
});

test("an action on a group reaches only the jobs that can take it, and that the filter shows", async () => {
  const { targets, row } = await sidebarOf([poolWith(JOBS)], "jobs");
  expect(row("queues", "bob").actions).toEqual(["release", "edit", "priority", "remove"]);
  expect(targets("queues", "alice", "vacate")).toEqual(["ap#9.0"]);
  expect(targets({ view: "queues", filter: "cannot open" }, "bob", "remove")).toEqual(["ap#12.0", "ap#12.1"]);
});

test("a batch that makes its jobs late is removed as a cluster, unless a filter may hide some", async () => {
  const jobs = ["5.0", "5.1"].map((id) => job(id, "bob", 1, { JobMaterializeNextProcId: 2 }));
  const { targets } = await sidebarOf([poolWith(jobs)], "jobs");
  expect(targets("queues", "Cluster 5", "remove")).toEqual(["ap#5"]);
  expect(targets({ view: "queues", filter: "5.1" }, "Cluster 5", "remove")).toEqual(["ap#5.1"]);
});

test("a filter reads closed queues once, and says how old that is", async () => {
  const pool = poolWith(JOBS, ["a", "b", "c", "d"]);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { page } = await sidebarOf([pool], "jobs");
  const view = { view: "queues", filter: "alice" };
  const schedds = () => page(view, page(view).rows[0].id).rows;
  for (let polls = 0; polls < 6; polls++) await vi.advanceTimersByTimeAsync(schedds() && 10_000);
  expect(pool.commands.filter((command) => command.startsWith("condor_q"))).toHaveLength(4);
  expect(schedds()[0].description).toMatch(/^as of .* · 1 running, 2 idle$/);
});

test("the jobs of an earlier constraint are never shown under a new one", async () => {
  const pool = poolWith((command) => (command.includes("(ProcId == 2)") ? JOBS.slice(-1) : JOBS));
  const { fleet, outline, targets } = await sidebarOf([pool], "jobs");
  const view = { view: "queues", filter: "ProcId == 2" };
  expect(outline(view)).toContain("message loading Loading…");
  await fleet.invalidate();
  expect(targets(view, "bob", "remove")).toEqual(["ap#12.2"]);
});

test("a schedd that hangs says so, beside one that answers", async () => {
  const pool = poolWith(
    (command) => (command.includes("-name hung") ? HANG : [job("3.0", "bob", 1)]),
    ["hung", "well"],
  );
  expect((await sidebarOf([pool], "jobs")).outline("queues")).toEqual([
    ...["pool ok test", "schedd failed hung", expect.stringMatching(/^message failed No answer from the schedd hung/)],
    ...["history ok History", "schedd ok well", "owner ok bob", "job idle 3.0", "history ok History"],
  ]);
});

test("of many schedds, only one whose row is open is asked, and only for as long as it is", async () => {
  const pool = poolWith(JOBS, ["a", "b", "c", "d"]);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { page } = await sidebarOf([pool], "jobs");
  const asked = () => pool.commands.flatMap((command) => /^condor_(?:q|history) -name (\w+)/.exec(command)?.[1] ?? []);
  const schedds = page("queues", page("queues").rows[0].id).rows;
  expect(schedds[1]).toMatchObject({ status: "ok", description: "7 idle", children: "collapsed" });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(asked()).toEqual([]);

  page("queues", schedds[1].id);
  await vi.advanceTimersByTimeAsync(1000);
  page("queues", schedds[1].id);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(asked()).toEqual(["b", "b"]);
});

test("the history says how each job ended", async () => {
  const past = [
    job("5.0", "bob", 4, { ExitCode: 0 }),
    job("4.0", "bob", 4, { ExitBySignal: true, ExitSignal: 9 }),
    job("3.0", "bob", 3),
  ];
  const pool = poolWith((command) => (command.startsWith("condor_history") ? [...past, past[0]] : []));
  const { fleet, page, row } = await sidebarOf([pool], "jobs");
  page("queues", row("queues", "History").id);
  await fleet.invalidate();
  expect(page("queues", row("queues", "History").id)).toMatchObject({
    total: 3,
    rows: [
      { status: "done", description: "exit 0 · bob · run", actions: [] },
      { status: "failed", description: "signal 9 · bob · run" },
      { status: "done", description: "removed · bob · run" },
    ],
  });
});

test("only an idle job is offered Run Now, but no placeholder, and none on a read-only pool", async () => {
  const offered = async (pool) =>
    (await sidebarOf([pool], "jobs"))
      .rows("queues")
      .flatMap(({ label, commands }) => (commands?.includes("runNow") ? label : []));
  expect(await offered(poolWith(JOBS))).toEqual(["10.0", "11.0"]);
  expect(await offered(poolWith([job("13.0", "eve", 1, { PoolkeeperKind: "interactive" })]))).toEqual([]);
  const locked = poolWith(JOBS);
  expect(await offered({ ...locked, settings: { ...locked.settings, readOnly: true } })).toEqual([]);
});

test("a slow start is asked about by a job's name, and of a group by what its jobs share", async () => {
  const { row } = await sidebarOf([poolWith([...JOBS, job("13.0", "eve", 1, { JobBatchName: 'a" || "b' })])], "jobs");
  expect(
    ["9.0", "bob", "Cluster 12", 'a" || "b', "Held, by reason"].map((label) => row("queues", label).starts),
  ).toEqual([
    { job: "ap#9.0" },
    { schedd: "ap", constraint: 'Owner =?= "bob"' },
    { schedd: "ap", constraint: "ClusterId == 12" },
    { schedd: "ap", constraint: 'Owner =?= "eve" && JobBatchName =?= "a\\" || \\"b"' },
    undefined,
  ]);
});
