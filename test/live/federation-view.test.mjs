/** The one view of three pools, by polling each and through a meta collector, with a job gone each way. */
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startFederationLab } from "../lab/federation.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { userWith } from "./pool-user.mjs";

const [DESK, HEAD, PARTNER] = ["desk", "head", "partner"].map((host) => `${host}.lab.test`);
const SLEEPER = ["executable = /bin/sleep", "transfer_executable = false", "arguments = 3600"];
const TRANSFER = ["should_transfer_files = YES", "request_memory = 64", "request_disk = 1024"];
const WAYS = {
  home: ['requirements = Machine == "desk.lab.test"'],
  flocked: ["request_cpus = 3"],
  routed: ['+WantPool = "outside"'],
  sent: [
    ...["universe = grid", `grid_resource = condor ${PARTNER} ${PARTNER}`, "+remote_JobUniverse = 5"],
    ...[
      "+remote_Requirements = true",
      '+remote_ShouldTransferFiles = "YES"',
      '+remote_WhenToTransferOutput = "ON_EXIT"',
    ],
  ],
};
const SOON = { timeout: 120_000, interval: 500 };
const soon = (probe) => expect.poll(probe, SOON);

let starting, lab;
const ids = {};
async function start() {
  lab = await startFederationLab();
  for (const [way, lines] of Object.entries(WAYS)) {
    const input = [...SLEEPER, ...TRANSFER, ...lines, "queue", ""].join("\n");
    [ids[way]] = (await lab.output("condor_submit", ["-terse", "-"], { host: "desk", user: "alice", input })).split(
      " ",
    );
  }
}
beforeEach((context) => orSkip(context, (starting ??= start())), 180_000);
afterAll(() => lab?.stop());

const direct = () => lab.pools.filter(({ meta }) => !meta).map((pool) => ({ ...pool, via: undefined }));
const meta = () => lab.pools.filter((pool) => pool.meta);
const SETTINGS = {
  polled: direct,
  "polled beside the meta collector": () => [...direct(), ...meta()],
  "through the meta collector": () => [
    ...direct().map((pool) => (pool.name === "outside" ? pool : { ...pool, via: meta()[0].name })),
    ...meta(),
  ],
};

/** The admin, on the meta collector's host. */
function adminWith(pools, changes = {}) {
  const names = pools.map(({ name }) => name);
  const links = lab.links.filter(({ from, to }) => names.includes(from) && names.includes(to));
  const changed = pools.map((pool) => ({ ...pool, ...changes[pool.name] }));
  return userWith(lab.envFor("admin", { host: "meta" }), changed, { links });
}

const outline = (ads) =>
  ads
    .map((ad) => [
      ad.PoolkeeperPool,
      `${ad.ClusterId}.${ad.ProcId}`,
      ad.JobStatus,
      ad.PoolkeeperRunsIn,
      ad.PoolkeeperRunsOn?.split("@")[1],
    ])
    .sort();
const everyJob = () => [
  ["workstations", ids.home, 2, undefined, undefined],
  ["workstations", ids.flocked, 2, "cluster", "node.lab.test"],
  ["workstations", ids.routed, 2, "outside", PARTNER],
  ["workstations", ids.sent, 2, "outside", PARTNER],
];
const statesAt = async (host) =>
  (await lab.output("condor_q", ["-allusers", "-af", "JobStatus"], { host })).split("\n").filter(Boolean).sort();

describe.for(Object.keys(SETTINGS))("%s", (way) => {
  test("each job and slot is listed once, and the totals are the same", async () => {
    const { json } = adminWith(SETTINGS[way]());
    await soon(async () => outline((await json("jobs", "--all-pools")).value)).toEqual(everyJob());
    await soon(async () => (await json("pools")).value).toMatchObject({
      pools: [
        { name: "workstations", machines: 1, cpusInUse: 1, schedds: 1, jobs: { running: 4, idle: 0 }, concerns: [] },
        { name: "cluster", machines: 1, cpusInUse: 3, schedds: 1, jobs: { running: 0 }, concerns: [] },
        { name: "outside", machines: 1, cpusInUse: 2, jobs: { running: 0 } },
        ...(way === "polled" ? [] : [{ machines: 0, schedds: 0, members: [], concerns: [] }]),
      ],
      total: { machines: 3, cpus: 14, cpusInUse: 6, schedds: 3, jobs: { running: 4, idle: 0, held: 0 } },
    });
    const { value } = await json("slots", "--all-pools", "--constraint", "PartitionableSlot");
    expect(value.map((ad) => [ad.PoolkeeperPool, ad.Machine])).toEqual([
      ["workstations", DESK],
      ["cluster", "node.lab.test"],
      ["outside", PARTNER],
    ]);
  });

  test("so it is on the dashboard, with the jobs on each link", async () => {
    const { json } = adminWith(SETTINGS[way]());
    const figures = async () => {
      const { use, jobs, byPool, links } = (await json("dashboard")).value;
      const pools = byPool.filter((pool) => !pool.meta).map((pool) => [pool.name, pool.health, pool.jobs?.running]);
      const traffic = links.filter((link) => link.jobs?.running).map(({ kind, to }) => `${kind} ${to}`);
      return { cores: [use.cpusInUse, use.cpus], running: jobs.running, pools, traffic };
    };
    await soon(figures).toEqual({
      cores: [6, 14],
      running: 4,
      pools: [
        ["workstations", "answering", 4],
        ["cluster", "answering", 0],
        ["outside", "answering", 0],
      ],
      traffic: expect.arrayContaining(["flock cluster", "route outside"]),
    });
  });

  test("so it is in the sidebar", async () => {
    const { show, rows, ask } = await adminWith(SETTINGS[way]()).sidebar();
    await show("pools", "slots", "queues");
    const labels = (view, kind) => async () =>
      (await rows(view)).flatMap((row) =>
        row.kind === kind && row.status !== "done" ? `${row.pool} ${row.label}` : [],
      );
    await soon(labels("queues", "job")).toEqual(Object.values(ids).map((id) => `workstations ${id}`));
    await soon(labels("slots", "machine")).toEqual([
      `workstations ${DESK}`,
      "cluster node.lab.test",
      `outside ${PARTNER}`,
    ]);
    await soon(async () => (await ask("summary"))?.text).toBe("6/14 cores · 4 running");
    const routed = (await rows("queues")).find(({ label }) => label === ids.routed);
    expect(routed.description).toMatch(/^running · routed to outside · sleep · slot1_\d+@partner/);
    expect(await ask("poolDocument", { uri: routed.documents.ad })).toContain('WantPool = "outside"');
  });
});

test("a meta collector that is listed alone sorts what it holds by pool", async () => {
  const { json, run, sidebar } = adminWith(meta());
  await soon(async () => (await json("pools")).value.pools[0].members).toMatchObject([
    { name: DESK, cpus: 2, jobs: { running: 4 } },
    { name: HEAD, cpus: 4, jobs: { running: 0 } },
  ]);
  expect((await run("jobs")).stdout).toMatch(/^desk\S+ +desk.* flocked to head.lab.test: slot1_\d+@node/m);
  const { show, rows } = await sidebar();
  await show("slots");
  await soon(async () => (await rows("slots")).flatMap(({ kind, label }) => (kind === "slot" ? [] : label))).toEqual([
    ...[meta()[0].name, DESK, DESK, HEAD, "node.lab.test"],
  ]);
  expect(await run("users")).toMatchObject({ status: 1, stderr: expect.stringContaining("is a meta collector") });
});

test("work that runs in a pool is shown there when its own pool is not listed", async () => {
  const { json, run } = adminWith(direct().filter(({ name }) => name !== "workstations"));
  await soon(async () => (await json("pools")).value.pools).toMatchObject([
    { jobs: { running: 1 } },
    { jobs: { running: 2 } },
  ]);
  expect(outline((await json("jobs", "--pool", "cluster")).value)).toEqual([
    [DESK, ids.flocked, 2, "cluster", "node.lab.test"],
  ]);
  expect((await run("jobs", "--pool", "outside")).stdout).toContain(`copy of ${DESK}#${ids.sent}`);
});

test("a plan for a copy names the original, and a read-only pool stays so from any side", async () => {
  const { json, run } = adminWith(SETTINGS["through the meta collector"](), { workstations: { readOnly: true } });
  const { PoolkeeperRunsAs: copy } = (await json("jobs", "--pool", "workstations")).value.find(
    ({ ClusterId }) => `${ClusterId}.0` === ids.sent,
  );
  expect((await run("remove", "--pool", "outside", "--dry-run", copy)).stdout).toContain(
    `is a copy of ${DESK}#${ids.sent} in pool workstations`,
  );
  for (const target of [
    ["hold", `${DESK}#${ids.home}`],
    ["drain", DESK],
  ]) {
    const refusal = await run(...target, "--pool", meta()[0].name, "--yes");
    expect(refusal).toMatchObject({ status: 1, stderr: expect.stringContaining("read-only") });
  }
});

test("from the meta host, jobs are held, released and removed where they run", async () => {
  const { json } = adminWith(SETTINGS["through the meta collector"]());
  const act = async (action, pool) => {
    const { value } = await json(
      action,
      "--pool",
      pool,
      "--yes",
      ...[ids.flocked, ids.routed, ids.sent].map((id) => `${DESK}#${id}`),
    );
    expect(value).toMatchObject(Array(3).fill({ result: "done" }));
    return value.map(({ message }) => message);
  };
  expect(await act("hold", meta()[0].name)).toEqual([
    expect.not.stringContaining("copy"),
    expect.stringMatching(/Its copy partner\S+ (has left its queue|is removed)/),
    expect.stringMatching(/Its copy partner\S+ is held/),
  ]);
  expect((await statesAt("partner")).filter((state) => state !== "3")).toEqual(["5"]);
  await act("release", "workstations");
  // The routed job's new copy is held while its input arrives, so only the copy that was released is looked at.
  const sent = `regexp("#${ids.sent}#", SubmitterGlobalJobId)`;
  expect(
    await lab.output("condor_q", ["-allusers", "-constraint", sent, "-af", "JobStatus"], { host: "partner" }),
  ).toMatch(/^[12]\n$/);
  await soon(() => statesAt("partner")).toEqual(["2", "2"]);
  await act("remove", "workstations");
  expect((await statesAt("partner")).filter((state) => state !== "3")).toEqual([]);
}, 240_000);

test("with one pool cut off, the others stay usable", async () => {
  await lab.cutOff("cluster");
  onTestFinished(() => lab.reconnect("cluster"));
  const { json, sidebar } = adminWith(SETTINGS["polled beside the meta collector"](), { cluster: { deadline: 3 } });
  const { show, rows } = await sidebar();
  await show("queues");
  const jobs = await json("jobs", "--all-pools");
  expect(jobs).toMatchObject({ status: 1, stderr: expect.stringContaining("Pool cluster is missing") });
  expect(outline(jobs.value)).toContainEqual(everyJob()[0]);
  await soon(async () =>
    (await rows("queues")).filter(({ kind }) => kind === "pool").map(({ status }) => status),
  ).toEqual(["ok", "failed", "ok", "ok"]);
  expect((await json("hold", "--pool", "workstations", "--yes", ids.home)).value).toMatchObject([{ result: "done" }]);
});
