/** The controller's placeholders, on a full pool with a long queue. */
import { afterAll, afterEach, beforeEach, expect, test } from "vitest";
import { startInteractiveLab } from "../lab/interactive.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const config = [
  "PERIODIC_EXPR_INTERVAL = 1",
  "SCHEDD_JOB_QUEUE_NOTIFY_UPDATES = 1",
  // With more than 0, a freed slot would go straight to the batch's next job. The test of relays asks for 640 MiB.
  'CLAIM_WORKLIFE = ifThenElse(Memory == 640, 80, ifThenElse(RemoteOwner =?= "bob@lab.test", 0, 1200))',
  "START = TARGET.Unwelcome =!= true",
];
const PLACEHOLDERS = 'PoolkeeperKind == "interactive"';
const small = (count, rest) => ({ count, memoryMiB: 512, diskMiB: 1, ...rest });

let starting, lab;
beforeEach(async (context) => {
  starting ??= startInteractiveLab({ config }).then(async (started) => {
    lab = started;
    await lab.fill(8);
    await lab.output("condor_userprio", ["-setfactor", "bob@lab.test", "1000000"]);
  });
  await orSkip(context, starting);
});
afterEach(() =>
  lab?.run("condor_rm", ["-constraint", `${PLACEHOLDERS} || JobBatchName == "notebook"`], { user: "root" }),
);
afterAll(() => lab?.stop());

async function queued(constraint, ...attributes) {
  const args = ["-allusers", "-constraint", `(${constraint}) && JobStatus != 3`, "-af:j", ...attributes];
  return (await lab.output("condor_q", args)).split("\n").filter(Boolean);
}
const idsOf = async (constraint) => (await queued(constraint, "Owner")).map((line) => line.split(" ")[0]);

/** An entry of the settings, and the commands on it, which run as its account. */
async function stock(entry) {
  const settings = await lab.writeSettings({ controller: { interval: 1 }, interactive: [entry] });
  const run = (args, user = entry.account) => lab.poolkeeper([...args, "--settings", settings], { user });
  const its = `${PLACEHOLDERS} && PoolkeeperName == "${entry.name}"`;
  return {
    run,
    its,
    ids: () => idsOf(its),
    report: async (user) => JSON.parse((await run(["placeholders", "--format", "json"], user)).stdout),
    async round(status = 0) {
      const result = await run(["run", "--once"]);
      expect(result.status, result.stdout + result.stderr).toBe(status);
      return result.stdout;
    },
    /** Lets batch jobs end, one by one, until none of the placeholders waits. */
    start() {
      const allRun = async () => {
        if ((await idsOf(`${its} && JobStatus == 1`)).length === 0) return true;
        const batch = await idsOf('Owner == "bob" && JobBatchName == "batch" && JobStatus == 2');
        if (batch.length > 0) await lab.run("condor_rm", [batch[0]], { user: "bob" });
      };
      return waitFor("the placeholders to start", allRun, { intervalMs: 1000 });
    },
  };
}

async function notebookOf(owner) {
  await submitBatch(lab, { owner, state: "idle", submit: { batch_name: "notebook" } });
  return (await idsOf(`Owner == "${owner}" && JobBatchName == "notebook"`)).at(-1);
}

test("a shared set needs a super user with a record, wins slots, and is refilled when one is taken", async () => {
  const shared = await stock({ name: "shared", account: "pilot", sizes: [small(2)] });
  expect(await shared.round()).toMatch(
    /admin is a queue super-user .* no user record .* Submit one job there as admin/,
  );
  const waiting = await shared.report("admin");
  expect(waiting.lines).toMatchObject([{ owner: "pilot", wanted: 2, ready: 0, waiting: 2 }]);
  expect(waiting.why).toMatchObject([{ job: waiting.placeholders[0].id }]);
  expect(waiting.why[0].cause).not.toBe("cannot-tell");
  expect(waiting.notes).toMatchObject([{ level: "warning", code: "no-user-record" }]);
  expect((await shared.report("alice")).notes).toMatchObject([
    { code: "not-super-user", message: expect.stringContaining("QUEUE_SUPER_USERS") },
  ]);

  await submitBatch(lab, { owner: "admin", state: "held", submit: { hold: true } });
  await shared.start();
  const before = await shared.ids();
  expect(await shared.round()).not.toMatch(/Submit|Remove/);

  // More batch jobs may have ended than was needed, and the notebook must find no free slot.
  await waitFor("a full pool", async () => (await idsOf("JobUniverse == 5 && JobStatus == 2")).length === 8);
  const notebook = await notebookOf("alice");
  const taken = await shared.run(["now", notebook, "--yes"], "admin");
  expect(taken.stdout, taken.stderr).toContain("Evicted for it: placeholder");
  await shared.round();
  await shared.start();
  const after = await shared.ids();
  expect(after.map((id) => before.includes(id))).toEqual([true, false]);

  const { lines, notes, cost, controller, placeholders } = await shared.report("admin");
  expect({ lines, notes }).toMatchObject({ lines: [{ wanted: 2, ready: 2 }], notes: [] });
  expect(cost).toMatchObject({ idleCores: 2, perDay: 48, perWeek: 336, withHistory: true });
  const stillQueued = placeholders.reduce((sum, { secondsRun }) => sum + secondsRun, 0) / 3600;
  expect(cost.spent, "the one that was taken counts too").toBeGreaterThan(stillQueued);
  expect(controller.lastDecision.moves).toMatchObject([{ result: "done" }]);
  expect((await shared.run(["placeholders"], "reader")).stdout).toMatch(
    /2 ready, 0 waiting[^]*ready .* slot1_\d+@[^]*48 a working day[^]*The last round/,
  );
});

test("per-user placeholders are their users' own, and only those that the account made are ever removed", async () => {
  const entry = { name: "each", account: "admin", sizes: [small(1)] };
  // Whichever tests ran before, the schedd has seen alice and bob, and never reader.
  await lab.output("condor_rm", [await notebookOf("alice")], { user: "alice" });
  const forged = { hold: true, "MY.PoolkeeperKind": '"interactive"', "MY.PoolkeeperName": '"each"' };
  await submitBatch(lab, { owner: "pilot", state: "held", submit: { ...forged, "MY.PoolkeeperKeeper": '"admin"' } });

  const all = await stock({ ...entry, users: ["reader", "alice", "bob"] });
  expect(await all.round(1)).toMatch(/does not let admin submit as reader.*QUEUE_SUPER_USER_MAY_IMPERSONATE/);
  const own = await stock({ ...entry, account: "alice" });
  await own.round();
  await all.start();
  const listing = async () =>
    (await queued(all.its, "User", "PoolkeeperKeeper", "JobStatus")).map((line) => line.replace(/^\S+ /, ""));
  const others = ["pilot@lab.test admin 5", "alice@lab.test undefined 2"];
  expect(await listing()).toEqual([others[0], "alice@lab.test admin 2", "bob@lab.test admin 2", others[1]]);

  await (await stock({ ...entry, users: [] })).round();
  expect(await listing()).toEqual(others);
});

test("an account that is no super user is told so, and keeps its own", async () => {
  const plain = await stock({ name: "plain", account: "pilot", users: ["pilot", "alice"], sizes: [small(1)] });
  expect(await plain.round()).toMatch(/No placeholder can be submitted for alice. pilot is not a queue super user/);
  expect(await queued(plain.its, "Owner")).toEqual([expect.stringMatching(/ pilot$/)]);
});

test("outside their hours they are removed, but for one that is being taken", async () => {
  const inKathmandu = (hours) =>
    new Date(Date.now() + hours * 3600_000).toLocaleTimeString("en-GB", { timeZone: "Asia/Kathmandu" }).slice(0, 5);
  const within = (from, until) => {
    const sizes = [small(2, { hours: `${inKathmandu(from)}-${inKathmandu(until)}` })];
    return stock({ name: "daytime", account: "pilot", timeZone: "Asia/Kathmandu", sizes });
  };
  const open = await within(-1, 0.5);
  await open.round();
  await open.start();
  const { now, placeholders } = await open.report();
  expect(placeholders.map(({ until }) => until % 60 === 0 && until <= now + 1800)).toEqual([true, true]);

  const [marked] = await open.ids();
  await lab.output("condor_qedit", [marked, "PoolkeeperTakenUntil", String(now + 3600)], { user: "pilot" });
  const closed = await within(1, 2);
  await closed.round();
  expect(await closed.ids()).toEqual([marked]);
  const refused = await closed.run(["placeholders", "remove", marked, "--yes"]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("A caller is moving a job") });
});

test("held ones are replaced until that has failed twice, and can be filled and removed by hand", async () => {
  const entry = { name: "held", account: "pilot", sizes: [small(1)], attributes: { Unwelcome: "true" } };
  const held = await stock(entry);
  await held.round();
  const hold = async () => lab.output("condor_hold", ["-reason", "No room.", ...(await held.ids())], { user: "pilot" });
  expect((await held.report()).why).toMatchObject([{ cause: "slots-refuse" }]);
  await hold();
  expect(await held.round()).toMatch(/Remove \S+: held[^]*Submit 1 placeholder/);
  await hold();
  expect(await held.round()).toMatch(/2 submissions in a row failed.*was held: No room/);
  expect(await held.ids()).toEqual([]);

  const fill = () => held.run(["placeholders", "fill", "--yes"]);
  expect(await fill()).toMatchObject({ status: 0 });
  expect(await fill()).toMatchObject({ status: 1, stderr: expect.stringContaining("No placeholder is missing") });
  expect(await held.run(["placeholders", "remove", ...(await held.ids()), "--yes"])).toMatchObject({ status: 0 });
  expect(await held.ids()).toEqual([]);
});

// One test, since both halves wait for the clock.
test("one ends by itself, one is renewed, one passes its slot on in time, and none holds up a peaceful stop", async () => {
  const entry = { account: "pilot", sizes: [small(1)] };
  const [kept, left] = [await stock({ ...entry, name: "kept" }), await stock({ ...entry, name: "left" })];
  const relayed = await stock({
    name: "relayed",
    account: "admin",
    users: ["alice"],
    sizes: [small(1, { memoryMiB: 640 })],
  });
  await lab.output("condor_rm", [await notebookOf("alice")], { user: "alice" });
  await Promise.all([kept, left].map((each) => each.round()));
  for (const each of [kept, left]) await each.start();
  await relayed.round();
  await relayed.start();
  const [[id], [first]] = [await kept.ids(), await relayed.ids()];

  // As if both had nearly reached their end, and only one had a controller.
  const soon = String(Math.round(Date.now() / 1000) + 35);
  await lab.output(
    "condor_qedit",
    ["-forward", "-constraint", `(${kept.its}) || (${left.its})`, "PoolkeeperUntil", soon],
    { user: "pilot" },
  );
  expect(await kept.round()).toMatch(/Renew 1 placeholder/);

  // So that a successor can have no slot but the old one. No test follows.
  await lab.stopDaemon("negotiator");
  const relay = async () => /Give the slot of .* is running/.test(await relayed.round());
  await waitFor("the relay", relay, { timeoutMs: 120_000, intervalMs: 2000 });
  const [second, ...others] = await relayed.ids();
  expect({ others, isNew: second !== first }).toEqual({ others: [], isNew: true });
  const claimed = ["-constraint", `JobId == "${second}"`, "-af", "EnteredCurrentState"];
  const since = await waitFor("the new claim", async () => Number(await lab.output("condor_status", claimed)));
  expect(since).toBeGreaterThanOrEqual(Number((await queued(relayed.its, "QDate"))[0].split(" ")[1]));
  const taken = await lab.poolkeeper(["now", await notebookOf("alice"), "--yes"], { user: "alice" });
  expect(taken.status, taken.stderr).toBe(0);
  expect(await relayed.round()).toMatch(/Submit 1 placeholder .* of alice's/);

  await waitFor("the other to end", async () => (await left.ids()).length === 0);
  expect(await queued(kept.its, "JobStatus", "NumShadowStarts")).toEqual([`${id} 2 1`]);

  // Here, since it too leaves the pool of no use to another test.
  await lab.output("condor_off", ["-peaceful", "-daemon", "startd"], { user: "root" });
  await waitFor("a peaceful stop to evict it", async () => (await idsOf(`${kept.its} && JobStatus == 1`))[0]);
  expect(await idsOf('Owner == "bob" && JobStatus == 2')).not.toEqual([]);
});
