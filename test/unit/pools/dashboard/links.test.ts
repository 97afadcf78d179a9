import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { describeDiagram } from "../../../../server/src/cli/pools/dashboard/links";
import { NO_SCHEDD } from "../../../../server/src/pools/all-jobs";
import { figuresOf } from "../../../../server/src/pools/dashboard/figures";
import { linkFiguresOf } from "../../../../server/src/pools/dashboard/link-figures";
import { LinkWatcher } from "../../../../server/src/pools/dashboard/link-watcher";
import { noticesOf } from "../../../../server/src/pools/dashboard/panels";
import { diagramOf } from "../../../../server/src/pools/dashboard/panels/diagram";
import { surveyOnce } from "../../../../server/src/pools/dashboard/survey";
import { judgeLink } from "../../../../server/src/pools/links/health";
import { temporaryFolder } from "../../../support/temporary-folder";
import { claimed, figuresFor, free, job, sourceOf } from "./support";

const pools = ["a", "b", "c"].map((name) => ({ name, settings: { name } }));
const poolNamed = (wanted) => pools.find(({ name }) => name === wanted);
const link = (kind, from, to, more = {}) => ({
  ...{ name: `${kind}-${to}`, kind, from: poolNamed(from), to: poolNamed(to), declared: true, ...more },
});
/** The job `id` of a pool's schedd. */
const jobOf = (pool, id, status, more) => job(status, { ClusterId: id, GlobalJobId: `ap.${pool}#${id}.0#1`, ...more });
const flocked = (id, to) => jobOf("a", id, 2, { RemotePool: `cm.${to}` });
const sent = (id, status, as) => jobOf("a", id, status, { JobUniverse: 9, GridJobId: `condor ap.b cm.b ${as}.0` });
const scheddOf = (pool) => ({ MyType: "Scheduler", Name: `ap.${pool}`, CollectorHost: `cm.${pool}` });

/** Of pools a, b and c, which are given by their ads, but taken for live ones that know each other. */
function surveysOf(...all) {
  const neighbourhood = { links: [] };
  neighbourhood.pools = all.map(({ settings, ...parts }, index) => {
    const { name } = pools[index];
    const source = sourceOf({ daemons: [scheddOf(name)], ...parts });
    return { name, settings: { name, collector: `cm.${name}`, ...settings }, source, access: {}, neighbourhood };
  });
  return Promise.all(neighbourhood.pools.map((pool) => surveyOnce(pool, false, new AbortController().signal)));
}
const changed = (surveyed, part, change) => ({
  ...surveyed,
  readings: { ...surveyed.readings, [part]: { ...surveyed.readings[part], ...change } },
});
const OK = { result: "ok", message: "It works." };

describe("a pool among others", () => {
  test.for([
    ["answering", "machines", {}, null],
    ["loading", "machines", { last: undefined }, null],
    ["cut-off", "machines", { failure: "No answer" }, "No answer"],
    ["stale", "queues", { failure: "The schedd hangs" }, "The schedd hangs"],
    ["stale", "machines", { old: true }, expect.stringContaining("earlier reading")],
    ["stale", "queues", { failure: NO_SCHEDD }, NO_SCHEDD],
  ])("is %s with %s %j", async ([health, part, change, cause]) => {
    const [surveyed] = await surveysOf({ slots: [free("n", 1)] });
    expect(figuresOf([changed(surveyed, part, change)]).byPool).toMatchObject([{ health, cause }]);
  });

  test("is cut off if its meta collector has nothing of it", async () => {
    const [surveyed] = await surveysOf({ daemons: [] });
    const { byPool } = figuresOf([{ ...surveyed, settings: { via: "meta" } }]);
    expect(byPool).toMatchObject([{ health: "cut-off", cause: expect.stringContaining("meta has no ad") }]);
  });

  test("needs no schedd, as long as some pool has one", async () => {
    const lender = { slots: [free("n", 1)], daemons: [] };
    const figures = await figuresFor({}, lender);
    expect([figures.byPool[1].health, noticesOf(figures)]).toEqual(["answering", []]);
    expect(noticesOf(await figuresFor(lender, lender))).toHaveLength(2);
  });

  test("counts a job that was sent away, and its copy only waits for the other's slots", async () => {
    const copy = jobOf("b", 7, 1, { SubmitterGlobalJobId: "ap.a#1.0#1" });
    const there = { slots: [free("m", 2)], jobs: [copy] };
    const [a, b] = await surveysOf({ slots: [free("n", 4)], jobs: [sent(1, 1, 7)] }, there);
    const once = { jobs: { idle: 1 }, byPool: [{ jobs: { idle: 1 } }, { jobs: { idle: 0 } }] };
    expect(figuresOf([a, b])).toMatchObject({ ...once, idleCores: { slots: { usable: ["slot1@m"] } } });

    const [, whileCutOff] = await surveysOf({ jobs: undefined }, there);
    expect(figuresOf([whileCutOff]).jobs.idle).toBe(1);
    expect(figuresOf([a, whileCutOff])).toMatchObject(once);
  });

  test("has its own slots, also through a meta collector, which keeps only the rest", async () => {
    const slots = Object.entries({ a: 1, b: 2, z: 4 }).map(([pool, cpus]) =>
      free(`n.${pool}`, cpus, 1, { COLLECTOR_HOST_STRING: `cm.${pool}` }),
    );
    const meta = { settings: { meta: true }, slots, daemons: [scheddOf("a")] };
    const { use, byPool } = figuresOf(await surveysOf({ slots: [slots[0]] }, { settings: { via: "c" } }, meta));
    expect([use.cpus, ...byPool.map((pool) => pool.use.cpus)]).toEqual([7, 1, 2, 4]);
  });

  test("does not pack the jobs that have left it", async () => {
    const jobs = [job(1), job(1, { Managed: "External", RoutedToJobId: "9.0" }), job(1, { JobUniverse: 9 })];
    const { idleCores } = await figuresFor({ slots: [free("n", 4)], jobs });
    expect(idleCores).toMatchObject({ waitingJobs: 1, cores: { usable: 1, spare: 3 } });
  });
});

test("a job is on the link that it took", async () => {
  const routed = [jobOf("a", 4, 5, { RoutedToJobId: "5.0" }), { ...sent(5, 5, 9), RoutedFromJobId: "4.0" }];
  const jobs = [job(2), flocked(1, "b"), flocked(2, "c"), sent(3, 1, 8), ...routed];
  const declared = [
    ...[link("flock", "a", "b", { schedd: "other" }), link("flock", "a", "b", { schedd: "AP.a" })],
    ...[
      link("condor-c", "a", "b"),
      link("route", "a", "b"),
      link("forward", "a", "b"),
      link("flock", "b", "a"),
      link("flock", "a", "c"),
    ],
  ];
  const links = linkFiguresOf({ declared, reports: [] }, await surveysOf({ jobs }, { jobs: undefined }));
  const counts = (running, idle, held) => ({ running, idle, held });
  expect(links.map((each) => each.jobs)).toEqual([
    counts(0, 0, 0),
    counts(1, 0, 0),
    counts(0, 1, 0),
    counts(0, 0, 1),
    null,
    null,
  ]);
});

test("a routed job is on its route also when its copy could not be followed", async () => {
  const [a, b] = await surveysOf({}, {});
  const found = [
    { globalId: "ap.a#4.0#1", state: "running", travel: { sentBy: "route", runsAs: "ap.a#5.0" } },
    { globalId: "ap.a#5.0#1", state: "running", travel: { sentBy: "condor-c", runsIn: "b", runsAs: "ap.b#1.0" } },
  ];
  const declared = [link("condor-c", "a", "b"), link("route", "a", "b", { remoteSchedd: "ap.b" })];
  const links = linkFiguresOf({ declared, reports: [] }, [changed(a, "queues", { last: { data: { found } } }), b]);
  expect(links.map(({ jobs }) => jobs.running)).toEqual([0, 1]);
});

test("the command names each pool and link, and the cause and cure of what is not well", async () => {
  const home = { slots: [free("n", 1), claimed("n", "alice", 3)], jobs: [job(1), flocked(1, "b")] };
  const [a, b] = await surveysOf(home, { slots: [free("m", 8)] });
  const surveys = [a, changed(b, "machines", { failure: "No answer" })];
  const declared = [link("flock", "a", "b"), link("route", "a", "b")];
  const failed = { result: "failed", cause: "flock-token", message: "No token.", cure: "Make one." };
  const reports = [judgeLink(link("flock", "b", "a", { declared: false }), [OK]), judgeLink(declared[0], [OK, failed])];
  expect(describeDiagram(figuresOf(surveys).byPool, linkFiguresOf({ declared, reports }, surveys)))
    .toMatchInlineSnapshot(`
    "POOLS AND LINKS
    2 pools: 1 cut off, 1 answering. 3 links: 1 broken, 1 checking, 1 working.
    Pool  Health     Use                  Jobs
    a     Answering  3 of 4 cores in use  1 job waiting, 1 running
    b     Cut off    0 of 8 cores in use  No jobs                   Last known figures

    Link     Direction  Kind       Health                        Jobs
    flock-b  a -> b     Flocking   Broken                        1 job running
    route-b  a -> b     Job route  Checking                      No jobs
    flock-a  b -> a     Flocking   Working, not in the settings  No jobs

    flock-b: No token.
      Cure: Make one."
  `);
});

test("links that cannot be checked are not said to be none", async () => {
  const { byPool } = await figuresFor({}, {});
  expect(diagramOf(byPool, []).summary).toContain("No link is known");
  expect(diagramOf(byPool, null).summary).toContain("The links cannot be checked");
});

describe("the links' health", () => {
  const written = (...targets) => targets.map((to) => ({ name: `flock-${to}`, kind: "flock", from: "a", to }));
  const fileOf = (links) => join(temporaryFolder({ "s.json": JSON.stringify({ version: 1, links }) }), "s.json");

  /** The link to c takes 20 seconds. */
  function watching() {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const check = vi.fn((links, _pools, _signal, onReport) =>
      Promise.all(
        links.map(async (each) => {
          if (each.to.name === "c") await new Promise((resolve) => setTimeout(resolve, 20_000));
          const report = judgeLink(each, [OK]);
          onReport(report);
          return report;
        }),
      ),
    );
    const watcher = new LinkWatcher(() => undefined, check);
    return { check, watcher, judged: (file) => watcher.follow(file, pools).reports.map((each) => each.link.name) };
  }

  test("is polled only while it is watched, and a slow link delays no other", async () => {
    const { check, watcher, judged } = watching();
    const file = fileOf(written("c", "b"));
    expect(judged(file)).toEqual([]);
    await vi.advanceTimersByTimeAsync(600_000);
    expect(check).toHaveBeenCalledTimes(0);
    watcher.watch(true);
    await vi.advanceTimersByTimeAsync(1000);
    expect(judged(file)).toEqual(["flock-b"]);
    await vi.advanceTimersByTimeAsync(80_000);
    expect(check).toHaveBeenCalledTimes(2);
    watcher.watch(false);
    await vi.advanceTimersByTimeAsync(600_000);
    expect(check).toHaveBeenCalledTimes(2);
  });

  test("is forgotten when the settings change, and a link to no pool says so", async () => {
    const { watcher, judged } = watching();
    judged(fileOf(written("b")));
    watcher.watch(true);
    await vi.advanceTimersByTimeAsync(1000);
    expect([judged(fileOf(written("b"))), judged(fileOf(written("c")))]).toEqual([["flock-b"], []]);
    expect(watcher.follow(fileOf(written("d")), pools).failure).toContain("there is no such pool");
  });
});
