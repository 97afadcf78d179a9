import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { describeDiagram } from "../../../../server/src/cli/pools/dashboard/links";
import { NO_SCHEDD } from "../../../../server/src/pools/all-jobs";
import { figuresOf } from "../../../../server/src/pools/dashboard/figures";
import { linkFiguresOf } from "../../../../server/src/pools/dashboard/link-figures";
import { LinkWatcher } from "../../../../server/src/pools/dashboard/link-watcher";
import { noticesOf } from "../../../../server/src/pools/dashboard/panels";
import { diagramOf } from "../../../../server/src/pools/dashboard/panels/diagram";
import { judgeLink } from "../../../../server/src/pools/links/health";
import { temporaryFolder } from "../../../support/temporary-folder";
import { claimed, figuresFor, free, job, sourceOf, survey } from "./support";

const pools = ["a", "b", "c"].map((name) => ({ name, settings: { name } }));
const poolNamed = (wanted) => pools.find(({ name }) => name === wanted);
const link = (kind, from, to, more = {}) => ({
  ...{ name: `${kind}-${to}`, kind, from: poolNamed(from), to: poolNamed(to), declared: true, ...more },
});
const away = (status, PoolkeeperSentBy, PoolkeeperRunsIn, more) =>
  job(status, { PoolkeeperSentBy, PoolkeeperRunsIn, ...more });
const surveysOf = (...all) => Promise.all(all.map((parts, index) => survey(sourceOf(parts), pools[index].name)));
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

  test("does not count a copy whose original is known", async () => {
    const copy = (id) => job(2, { GlobalJobId: `far#${id}#1`, PoolkeeperCopyOf: "ap#1.0" });
    const original = away(2, "condor-c", "b", { PoolkeeperRunsAs: "far#7.0" });
    const { jobs, byPool } = await figuresFor({ jobs: [original] }, { jobs: [copy("7.0"), copy("8.0")] });
    expect([jobs.running, ...byPool.map((pool) => pool.jobs.running)]).toEqual([2, 1, 1]);
  });

  test("does not pack the jobs that have left it", async () => {
    const jobs = [job(1), job(1, { Managed: "External", RoutedToJobId: "9.0" }), job(1, { JobUniverse: 9 })];
    const { idleCores } = await figuresFor({ slots: [free("n", 4)], jobs });
    expect(idleCores).toMatchObject({ waitingJobs: 1, cores: { usable: 1, spare: 3 } });
  });
});

test("a job is on the link that it took", async () => {
  const jobs = [job(2), away(2, "flock", "b"), away(1, "route", "b"), away(5, "route", "b"), away(2, "flock", "c")];
  const declared = [
    ...[link("flock", "a", "b", { schedd: "other" }), link("flock", "a", "b", { schedd: "AP" })],
    ...[link("route", "a", "b"), link("forward", "a", "b"), link("flock", "b", "a"), link("flock", "a", "c")],
  ];
  const links = linkFiguresOf({ declared, reports: [] }, await surveysOf({ jobs }, { jobs: undefined }));
  const counts = (running, idle, held) => ({ running, idle, held });
  expect(links.map((each) => each.jobs)).toEqual([counts(0, 0, 0), counts(1, 0, 0), counts(0, 1, 1), null, null]);
});

test("the command names each pool and link, and the cause and cure of what is not well", async () => {
  const home = { slots: [free("n", 1), claimed("n", "alice", 3)], jobs: [job(1), away(2, "route", "b")] };
  const [a, b] = await surveysOf(home, { slots: [free("m", 8)] });
  const surveys = [a, changed(b, "machines", { failure: "No answer" })];
  const declared = [link("flock", "a", "b"), link("route", "a", "b")];
  const failed = { result: "failed", cause: "flock-token", message: "No token.", cure: "Make one." };
  const reports = [judgeLink(link("flock", "b", "a", { declared: false }), [OK]), judgeLink(declared[0], [OK, failed])];
  expect(
    describeDiagram(figuresOf(surveys).byPool, linkFiguresOf({ declared, reports }, surveys)),
  ).toMatchInlineSnapshot();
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
