import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NEWEST } from "../../../server/src/catalog/release";
import { readAds } from "../../../server/src/classad/ad-reader";
import { Evaluator } from "../../../server/src/classad/evaluator";
import { parseExpression } from "../../../server/src/classad/parser";
import { Scope } from "../../../server/src/classad/value";
import { jobActions } from "../../../server/src/pools/actions/offers";
import { describePlan, makePlan } from "../../../server/src/pools/actions/plan";
import { runPlan } from "../../../server/src/pools/actions/run";
import { exactly } from "../../../server/src/pools/jobs/constraint";
import { toJob } from "../../../server/src/pools/model/job";
import { toPilot } from "../../../server/src/provision/slurm/pilot-job";
import { toVmJob } from "../../../server/src/provision/vm/launch/vm-job";
import { systemHost } from "../../../server/src/tools/system-host";
import { holds } from "../../support/properties";
import { HANG, scriptedPool, toLong } from "./scripted-pool";

const job = (ClusterId, ProcId, more = {}) => ({ ClusterId, ProcId, JobStatus: 1, Owner: "alice", ...more });

/** A pool with one schedd, whose queue is `before` until a change is sent, and then `after`. */
function poolWith(before, { after = before, reply = () => [] } = {}) {
  let queue = before;
  return scriptedPool((command) => {
    if (command.startsWith("condor_status")) return [{ Name: "ap", Machine: "ap" }];
    if (command.startsWith("condor_q ")) return queue;
    queue = after;
    return reply(command);
  });
}

const planOn = (pool, action, options, targets = ["1.0"]) => makePlan(pool, { action, options }, targets);
const run = (plan) => runPlan(plan, async () => {});

test("a constraint for some jobs is true of those and of no others", () => {
  const all = Array.from({ length: 144 }, (_, index) => ({ cluster: 1 + Math.floor(index / 12), proc: index % 12 }));
  const scopes = readAds(Buffer.from(toLong(all.map(({ cluster, proc }) => job(cluster, proc))))).map(
    (ad) => new Scope(ad),
  );
  const choices = fc.tuple(fc.shuffledSubarray(all, { minLength: 1 }), fc.subarray([2, 3, 7]));
  const selectsExactly = ([ids, whole]) => {
    const { expr, findings } = parseExpression(exactly([...ids, ...whole.map((cluster) => ({ cluster }))]));
    expect(findings).toEqual([]);
    const selects = new Evaluator(systemHost(NEWEST)).prepare(expr);
    expect(scopes.map(selects)).toEqual(all.map((id) => ids.includes(id) || whole.includes(id.cluster)));
  };
  holds(choices, selectsExactly, 100);
});

describe("a plan for 50,000 scattered jobs", () => {
  const jobs = Array.from({ length: 50_000 }, (_, index) =>
    job(100_000 + 2 * index, 0, {
      Owner: `user${index % 7}`,
      ...(index % 10 === 0 && { JobStatus: 2, RequestCpus: 2, JobCurrentStartDate: 0, ServerTime: 3600 }),
    }),
  );
  const targets = jobs.map(({ ClusterId }) => `ap#${ClusterId}.0`);

  test("asks once, says little, and names each job once in commands that fit", async () => {
    const pool = poolWith(jobs);
    const plan = await planOn(pool, "remove", {}, targets);
    const { consequences, commands } = describePlan(plan);
    expect(pool.commands).toHaveLength(2);
    expect(consequences.join("\n").length).toBeLessThan(1000);
    expect(consequences.join("\n")).toMatch(/5000 running jobs will be stopped, losing about 10000 core-hours/);
    expect(commands.length).toBeLessThan(30);
    const { calls } = plan.steps[0];
    expect(calls.flatMap(({ args }) => args.slice(3)).join()).toBe(targets.join().replaceAll("ap#", ""));
    expect(
      [...pool.commands, ...calls.map(({ args }) => args.join(" "))].filter((each) => each.length > 21_000),
    ).toEqual([]);
  });

  test("keeps an edit's commands short too", async () => {
    const { calls } = (await planOn(poolWith(jobs), "priority", { priority: 1 }, targets)).steps[0];
    expect(Math.max(...calls.map(({ args }) => args.join(" ").length))).toBeLessThan(21_000);
  });
});

describe("outcomes", () => {
  const held = [job(1, 0, { JobStatus: 5, HoldReason: "no input" })];

  test.each([
    ["hold", {}, [job(1, 0)], [job(1, 0)], "failed", /reported success, but 1.0 is idle/],
    ["hold", { reason: "x" }, [job(1, 0)], [job(1, 0, { JobStatus: 5 })], "failed", /held without the reason/],
    ["release", {}, held, held, "failed", /held, still or again: no input/],
    ["release", {}, held, [], "done", /already left the queue/],
    ["edit", { attribute: "A", value: '"a"' }, [job(1, 0)], [job(1, 0, { A: "A" })], "failed", /A of 1.0 is "A"/],
  ])("%s %j is judged by the schedd's state", async (action, options, before, after, result, message) => {
    const [outcome] = await run(await planOn(poolWith(before, { after }), action, options));
    expect(outcome).toEqual({ target: "1.0", result, message: expect.stringMatching(message) });
  });

  test.each([HANG, "DCSchedd::actOnJobs:6004:Can't read confirmation"])("after %s it looks", async (reply) => {
    const pool = poolWith([job(1, 0), job(1, 1)], { after: [...held, job(1, 1)], reply: () => reply });
    expect(await run(await planOn(pool, "hold", {}, ["1"]))).toMatchObject([{ result: "done" }, { result: "unknown" }]);
  });

  test("one command's failure is not that of the others' jobs", async () => {
    const bobs = job(2, 0, { Owner: "bob" });
    const pool = poolWith([job(1, 0), bobs], {
      after: [job(1, 0, { JobPrio: 1 }), bobs],
      reply: (command) => (command.includes("ClusterId == 2") ? "Failed to connect to queue manager" : []),
    });
    const outcomes = await run(await planOn(pool, "priority", { priority: 1 }, ["1.0", "2.0"]));
    expect(outcomes).toMatchObject([{ result: "done" }, { result: "failed" }]);
  });
});

test.each([
  ["edit", { attribute: "RequestMemory", value: "2GB" }, /RequestMemory counts MiB, so write 2048/],
  ["edit", { attribute: "RequestDisk", value: "2 GB" }, /counts KiB, so write 2097152/],
  ["edit", { attribute: "Note", value: "two words" }, /put it in double quotes/],
  ["edit", { attribute: "Note", value: "" }, /not a ClassAd expression/],
  ["edit", { attribute: "owner", value: '"bob"' }, /protects owner/],
  ["edit", { attribute: "JobUniverse", value: "7" }, /protect JobUniverse/],
  ["edit", { attribute: "JobStatus", value: "1" }, /Hold, release or remove/],
  ["edit", { attribute: "-forward", value: "1" }, /no attribute's name/],
  ["priority", { priority: 1.5 }, /whole number/],
  ["priority", { priority: 2 ** 31 }, /whole number/],
  ["hold", { reason: "caf\udce9" }, /not valid UTF-8/],
  ["remove", { reason: "a\rb" }, /line break/],
  ["release", { reason: "x".repeat(5000) }, /Shorten/],
])("%s refuses bad options before it asks anyone: %#", async (action, options, message) => {
  const pool = poolWith([job(1, 0)]);
  expect((await planOn(pool, action, options)).refusals).toMatchObject([{ message: expect.stringMatching(message) }]);
  expect(pool.commands).toEqual([]);
});

test.each([
  ["JobBatchName", "hello", /hello is stored as a reference.*do not have.*write "hello"/],
  ["request_memory", "1", /Did you mean RequestMemory\?/],
])("an edit of %s to %s is warned of", async (attribute, value, warning) => {
  const plan = await planOn(poolWith([job(1, 0)]), "edit", { attribute, value });
  expect(plan.consequences.join("\n")).toMatch(warning);
});

test.each([
  ["9.0.17", 'a "b"'],
  ["9.1.3", 'a \\"b\\"'],
  ["", 'a \\"b\\"'],
])("a hold reason is escaped only for a schedd that does not do it: %j", async (version, sent) => {
  const schedd = { Name: "ap", CondorVersion: `$CondorVersion: ${version} $` };
  const pool = scriptedPool((command) => [command.startsWith("condor_status") ? schedd : job(1, 0)]);
  const { steps } = await planOn(pool, "hold", { reason: 'a "b"' });
  expect(steps[0].calls[0].args).toContain(sent);
  expect(pool.commands).toEqual([expect.stringContaining("CondorVersion"), expect.stringMatching(/^condor_q /)]);
});

test.each([
  [9, "blocked"],
  [10, "preparing"],
])("JobStatus %i is %s, and such a job is still to run", (JobStatus, state) => {
  const [ad] = readAds(Buffer.from(toLong([job(1, 0, { JobStatus })])));
  expect(toJob(ad).state).toBe(state);
  expect(jobActions(state).toSorted()).toEqual(["edit", "hold", "priority", "remove"]);
  expect([toPilot({ name: "guest" }, ad).state, toVmJob(ad).state]).toEqual(["queued", "waiting"]);
});
