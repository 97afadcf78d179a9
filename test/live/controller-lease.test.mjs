/** The lease and the loop on a real schedd, with a duty that has nothing to do with Slurm. */
import { afterAll, beforeEach, expect, test } from "vitest";
import { planAction } from "../../server/src/pools/actions/plan.ts";
import { openPool } from "../../server/src/pools/pool.ts";
import { Journal } from "../../server/src/provision/controller/journal.ts";
import { Keeper } from "../../server/src/provision/controller/keeper.ts";
import { thisCopy } from "../../server/src/provision/controller/lease/holder.ts";
import { Lease } from "../../server/src/provision/controller/lease/lease.ts";
import { createMarker, readMarkers, swapTerms } from "../../server/src/provision/controller/lease/marker.ts";
import { runOnce, runUntilStopped } from "../../server/src/provision/controller/loop.ts";
import { findQueue, NO_HISTORY, ownHistory, ownJobs } from "../../server/src/provision/own-jobs.ts";
import { submitOwn } from "../../server/src/provision/submit-own.ts";
import { tagLines } from "../../server/src/provision/tags.ts";
import { UserError } from "../../server/src/text/errors.ts";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const NEVER = new AbortController().signal;
const TIMING = { leaseSeconds: 300, commandSeconds: 300 };
const config = [
  "PERIODIC_EXPR_INTERVAL = 1",
  "SUBMIT_REQUIREMENT_NAMES = Welcome",
  'SUBMIT_REQUIREMENT_Welcome = PoolkeeperName =!= "unwelcome"',
  'SUBMIT_REQUIREMENT_Welcome_REASON = "Not here, please."',
];

let starting, lab;
beforeEach(async (context) => {
  starting ??= startLab({ hosts: { ap: { daemons: ["collector", "schedd"], config } } });
  lab = await orSkip(context, starting);
});
afterAll(() => lab?.stop());

const heldJob = (lines) => ["executable = /bin/true", "hold = true", ...lines, "queue\n"].join("\n");
const ofMarker = (name) => ["-constraint", `PoolkeeperKind == "lease" && PoolkeeperName == "sleepers/${name}"`];
const queued = async (...args) => (await lab.output("condor_q", ["-allusers", ...args])).split("\n").slice(0, -1);
const jobsOf = (name) => queued("-constraint", `PoolkeeperName == "${name}"`, "-af", "Owner");

/** Keeps one job of alice's queued. `looked` runs between its look and its move. */
function sleepers(name, { user = "alice", looked, settings } = {}) {
  const tag = { kind: "sleepers", name, account: "alice" };
  const pool = openPool({ name: "lab", ...settings }, lab.envFor(user));
  const decide = async (signal) => {
    const queue = await findQueue({ tag, pool }, signal);
    const { ours } = await ownJobs(queue, [], signal);
    const notes = (await ownHistory(queue, [], signal)) ? [] : [NO_HISTORY];
    await looked?.();
    const step = () => submitOwn(queue, { target: "1 sleeper", text: heldJob(tagLines(tag)) }, signal);
    const prepare = async () => ({ steps: [await step()], refusals: new Map() });
    const action = { noun: "job", tools: [], verb: () => "Submit", prepare };
    const move = { reason: "None is queued.", plan: () => planAction(pool, { name: "sleep", action }, ["1 sleeper"]) };
    return { summary: `${ours.length} queued.`, notes, moves: ours.length === 0 ? [move] : [] };
  };
  return { tag, pool, decide };
}

function copy(duties = []) {
  const [lines, actions] = [[], []];
  const controller = {
    load: () => ({ settings: { controller: { interval: 1 } }, duties }),
    self: thisCopy({}),
    log: async (entry) => void actions.push(entry),
    sink: (line) => lines.push(line),
  };
  const keeper = new Keeper(controller.self, controller.log, new Journal(controller.sink));
  const said = (code) => lines.filter((line) => line.code === code);
  return { controller, actions, said, keeper, round: (duty) => keeper.round(duty, 60, NEVER) };
}

test("of five copies that start at once, one acts, and one marker is left that is neither idle nor held", async () => {
  const copies = Array.from({ length: 5 }, () => copy());
  const endings = await Promise.all(copies.map(({ round }) => round(sleepers("race"))));
  expect(endings.toSorted()).toEqual(["fine", ...Array(4).fill("standing-by")]);
  expect(await jobsOf("race")).toEqual(["alice"]);
  expect(copies.flatMap(({ actions }) => actions.map(({ event }) => event))).toEqual(["started", "finished"]);
  await copies[endings.indexOf("fine")].round(sleepers("race"));
  await expect.poll(() => queued(...ofMarker("race"), "-af", "JobStatus"), { timeout: 60_000 }).toEqual(["4"]);
});

test("a write changes nothing if another was made since its read", async () => {
  const queue = await findQueue(sleepers("swap"));
  await createMarker(queue);
  const [read] = await readMarkers(queue);
  const terms = (until) => ({ holder: thisCopy({}), until, busyUntil: until });
  const first = terms(1);
  expect(await swapTerms(queue, read, first)).toBeUndefined();
  expect(await swapTerms(queue, read, terms(2))).toContain("refused");
  expect(await readMarkers(queue)).toMatchObject([{ ...first, holder: { id: first.holder.id } }]);
});

test("runs of --once share one marker, which keeps the last decision and leaves by itself", async () => {
  const duty = sleepers("once");
  expect(await runOnce(copy([duty]).controller, NEVER)).toBe(true);
  expect(await runOnce(copy([duty]).controller, NEVER)).toBe(true);
  const markers = await readMarkers(await findQueue(sleepers("once", { user: "reader" })));
  expect(markers).toMatchObject([{ holder: undefined, report: { summary: "1 queued.", finished: true } }]);

  const [keep] = await queued(...ofMarker("once"), "-af:r", "LeaveJobInQueue");
  const aDayLater = keep.replace("time()", "time() + 86400");
  await lab.output("condor_qedit", [markers[0].id, "LeaveJobInQueue", aDayLater], { user: "alice" });
  await waitFor("the marker to leave", async () => (await queued(...ofMarker("once"), "-af", "Owner")).length === 0);
});

test("a copy that lost the lease between its look and its move does nothing, though the lease is free again", async () => {
  const looked = async () => {
    await lab.output("condor_qedit", [...ofMarker("slow"), "PoolkeeperLeaseUntil", "1"], { user: "alice" });
    await runOnce(copy([sleepers("slow")]).controller, NEVER);
  };
  const slow = copy();
  expect(await slow.round(sleepers("slow", { looked }))).toBe("failed");
  expect(await jobsOf("slow")).toEqual(["alice"]);
  expect(slow.actions).toEqual([]);
  expect(slow.said("unfinished")[0].message).toContain("The lease was lost");
});

test("a dead holder is replaced at once, unless it is on another host or its command may still arrive", async () => {
  const takeFrom = async (name, change, beforeDeath) => {
    const queue = await findQueue(sleepers(name));
    const [dead, next] = [{ ...thisCopy({}), started: "0", ...change }, thisCopy({})];
    const lease = new Lease(queue, dead, TIMING);
    await lease.take(NEVER);
    await beforeDeath?.(lease);
    return (await new Lease(queue, next, TIMING).take(NEVER)).id === next.id;
  };
  expect(await takeFrom("here")).toBe(process.platform === "linux");
  expect(await takeFrom("afar", { space: "another boot" })).toBe(false);
  expect(await takeFrom("busy", {}, (lease) => lease.announceCommand(NEVER))).toBe(false);
  const cutOff = (lease) => lease.announceCommand(NEVER).then(() => lease.release(NEVER));
  expect(await takeFrom("cut", {}, cutOff)).toBe(false);
});

test("any text comes back from the schedd as it was written", async () => {
  const summary = `a "b" \\" \\ $(X) $$(Y) 100% %41 é 😀 \u0007\n- end\\`;
  const duty = { ...sleepers("text"), decide: async () => ({ summary, notes: [], moves: [] }) };
  await copy().round(duty);
  expect((await readMarkers(await findQueue(duty)))[0].report.summary).toBe(summary);
});

test("another user's tags count for nothing, and a later version's job and lease are left alone", async () => {
  const duty = sleepers("tags");
  const lease = { kind: "lease", name: "sleepers/tags" };
  const submit = (user, ...lines) => lab.output("condor_submit", ["-"], { user, input: heldJob(lines) });
  await submit("bob", ...tagLines(duty.tag));
  await submit("bob", ...tagLines(lease), "MY.PoolkeeperTagVersion = 2");
  await submit("alice", ...tagLines(duty.tag), "MY.PoolkeeperTagVersion = 2");
  const { ours, newer } = await ownJobs(await findQueue(duty), []);
  expect([ours.length, newer.length]).toEqual([0, 1]);
  expect(await runOnce(copy([duty]).controller, NEVER)).toBe(true);

  await lab.output("condor_qedit", ["alice", "PoolkeeperTagVersion", "2", ...ofMarker("tags")], { user: "alice" });
  const older = copy();
  expect(await older.round(duty)).toBe("failed");
  expect(older.said("unfinished")[0].message).toContain("A later Poolkeeper");
});

test.for([
  [{ user: "admin" }, "must be alice's"],
  [{ user: "reader" }, "may not submit"],
  [{ settings: { readOnly: true } }, "is read-only"],
])("with %j, nothing is submitted, not even a marker", async ([options, cause]) => {
  const { round, said } = copy();
  expect(await round(sleepers("barred", options))).toBe("failed");
  expect(said("unfinished")[0].message).toContain(cause);
  expect(await queued("-constraint", 'regexp("barred", PoolkeeperName)', "-af", "Owner")).toEqual([]);
});

test("a submission that the schedd refuses is tried twice and then waits, which is said once", async () => {
  const { round, said } = copy();
  for (let each = 0; each < 4; each++) expect(await round(sleepers("unwelcome"))).toBe("failed");
  expect(said("move-failed")).toHaveLength(2);
  expect(said("move-postponed")).toMatchObject([{ message: expect.stringContaining("Not here, please.") }]);
});

test("a duty that hangs, one that cannot see and one with a bug do not stop a fourth", async () => {
  const broken = (name, decide) => ({ ...sleepers(name), decide });
  const { controller, said } = copy([
    broken("hung", () => new Promise(() => {})),
    broken("blind", () => Promise.reject(new UserError("No answer."))),
    broken("buggy", () => Promise.reject(new TypeError("Oops"))),
    sleepers("well"),
  ]);
  const stop = new AbortController();
  const running = runUntilStopped(controller, stop.signal);
  try {
    await waitFor("a second round", () => said("summary").length === 2 && said("unfinished").length >= 2);
  } finally {
    stop.abort();
    await running;
  }
  expect(
    said("unfinished")
      .map(({ duty }) => duty)
      .toSorted(),
  ).toEqual(["sleepers/blind", "sleepers/buggy"]);
  expect(await jobsOf("well")).toEqual(["alice"]);
  expect((await readMarkers(await findQueue(sleepers("hung"))))[0].holder).toBeUndefined();
});

test("where the schedd keeps no history, jobs that keep leaving are not replaced for ever", async (context) => {
  const forgetful = await startLab({ hosts: { ap: { daemons: ["collector", "schedd"], config: ["HISTORY ="] } } });
  const usual = lab;
  context.onTestFinished(() => ((lab = usual), forgetful.stop()));
  lab = forgetful;
  const { round, said } = copy();
  for (let each = 0; each < 3; each++) {
    await round(sleepers("lost"));
    await lab.run("condor_rm", ["-constraint", 'PoolkeeperName == "lost"'], { user: "alice" });
    await waitFor("the job to leave", async () => (await jobsOf("lost")).length === 0);
  }
  expect(said("no-history")).toHaveLength(1);
  expect(said("move-done")).toHaveLength(2);
  expect(said("move-postponed")).toHaveLength(1);
});
