// Stages each cause of waiting on real daemons, and asks the built command why.
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { startLab } from "../lab/index.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { userWith } from "./pool-user.mjs";

const PATIENTLY = { timeout: 120_000, interval: 500 };
const EXTRA_CONFIG = "/etc/condor/extra";

const MANAGER = [
  "GROUP_NAMES = physics",
  "GROUP_QUOTA_physics = 1",
  "LICENCE_LIMIT = 1",
  "NEGOTIATOR_JOB_CONSTRAINT = Shunned =!= true",
  'COLLECTOR_REQUIREMENTS = MyType =!= "Submitter" || Name =!= "unheard@lab.test"',
  "START_LOCAL_UNIVERSE = TARGET.Barred =!= true",
  "START_VANILLA_UNIVERSE = JOB.Barred =!= true",
  "SYSTEM_ON_VACATE_COOL_DOWN = Restless =?= true ? 3600 : 0",
  // Otherwise the schedd fills the rest of a machine without the negotiator, past any quota or ceiling.
  "CLAIM_PARTITIONABLE_LEFTOVERS = false",
  // So that the negotiator decides who is next, and not the schedd that holds the claim.
  "CLAIM_WORKLIFE = 0",
];
// Only the negotiator's copy of a job has SubmitterUserPrio, so it refuses a Puzzling job that seems to match.
const START =
  "START = TARGET.Unwelcome =!= true && (TARGET.Puzzling =!= true || TARGET.SubmitterUserPrio =?= undefined)";

const SCENARIO = {
  hosts: {
    node1: { daemons: ["collector", "negotiator", "schedd", "startd"], config: [...MANAGER, START] },
    node2: { daemons: ["startd"], config: [START] },
    hidden: { daemons: ["startd"], nat: true, config: ["START = TARGET.Adventurous =?= true"] },
  },
};

const on = (host) => `requirements = Machine == "${host}.lab.test"`;
const as = (submitter) => `accounting_group_user = ${submitter}`;

let starting, lab, overdue;

async function submit(lines, { count = 1, keep = false } = {}) {
  const sleeper = ["executable = /bin/sleep", "arguments = 3600", "transfer_executable = false"];
  const small = ["should_transfer_files = yes", "request_memory = 128", "request_disk = 1024"];
  const input = [...sleeper, ...small, ...lines, `queue ${count}`, ""].join("\n");
  const [cluster] = (await lab.output("condor_submit", ["-terse", "-"], { user: "alice", input })).split(".");
  if (!keep) onTestFinished(() => lab.run("condor_rm", [cluster], { user: "alice" }));
  return cluster;
}

/** Waits for the collector, which hears last, and from which the negotiator learns what is in use. */
async function run(lines) {
  const cluster = await submit(lines);
  const slots = () => lab.output("condor_status", ["-af", "Activity", "JobId"]);
  await expect.poll(slots, PATIENTLY).toContain(`Busy ${cluster}.0`);
  return cluster;
}

/** Until the end of the test. */
async function configure(host, lines, apply = ["condor_reconfig"]) {
  const write = async (input) => {
    await lab.output("tee", [EXTRA_CONFIG], { host, user: "root", input });
    await lab.output(apply[0], apply.slice(1), { host });
  };
  onTestFinished(() => write("\n"));
  await write(`${lines.join("\n")}\n`);
}

/** Asks until the explanation has the cause, and its text every pattern. */
async function expectWhy(id, cause, ...patterns) {
  const user = userWith(lab.env);
  let last;
  const ask = async () => {
    const { value, stderr } = await user.json("why", id);
    last = value;
    const text = value ? [value.answer, ...value.evidence, ...value.cures].join("\n") : stderr;
    return { cause: value?.cause, text: patterns.every((pattern) => pattern.test(text)) ? "as expected" : text };
  };
  await expect.poll(ask, PATIENTLY).toEqual({ cause, text: "as expected" });
  return last;
}

beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startLab(SCENARIO, { config: [`include ifexist : ${EXTRA_CONFIG}`] })));
  // These two have their causes only once they have waited a minute, so they wait while the other tests run.
  overdue ??= {
    unheard: await submit([as("unheard")], { keep: true }),
    puzzling: await submit([as("puzzled"), "+Puzzling = true"], { keep: true }),
  };
});
afterAll(() => lab?.stop());

describe("no slot can match", () => {
  it("names the clause, and a change after which the job runs", async () => {
    const job = await submit(['requirements = Machine == "node22.lab.test"']);
    const change = /Machine == "node2.lab.test" in place of/;
    const { unchecked } = await expectWhy(job, "no-match", /none meets .*Machine == "node22.lab.test"/, change);
    expect(unchecked).toEqual([]);
    await lab.output("condor_qedit", [job, "Requirements", 'Machine == "node2.lab.test"'], { user: "alice" });
    await expectWhy(job, "running", /running on slot1_\d+@node2/);
  });

  it.each([
    ["request_gpus = 1", /asks for 1 GPU, and no slot in the pool has any/],
    ["request_fpga = 2", /2 of the resource "fpga", and no slot/],
    ["request_memory = 64 GB", /64 GiB of memory, and the largest slot has 4 GiB/],
    ["request_cpus = 64", /64 cores, and the largest slot has 4 cores/],
  ])("%s", async (line, answer) => {
    await expectWhy(await submit([line]), "lacking-resource", answer);
  });
});

describe("slots refuse it", () => {
  it("by a clause of START", async () => {
    const job = await submit([on("node2"), "+Unwelcome = true"]);
    await expectWhy(job, "slots-refuse", /clause of START: TARGET.Unwelcome (=!=|isnt) true/i, /slot1@node2/);
  });

  it("because they drain", async () => {
    await lab.output("condor_drain", ["-reason", "new disks", "node2.lab.test"]);
    onTestFinished(() => lab.output("condor_drain", ["-cancel", "node2.lab.test"]));
    await expectWhy(await submit([on("node2")]), "draining", /slot1@node2/, /new disks/);
  });
});

describe("matching slots are taken", () => {
  it("busy", async () => {
    await run([on("node1"), "request_cpus = 4"]);
    await expectWhy(await submit([on("node1")]), "busy", /matches 1 of 3 slots/);
  });

  it("fragmented", async () => {
    await Promise.all(["node1", "node2"].map((host) => run([on(host), "request_cpus = 2"])));
    const job = await submit(["request_cpus = 3"]);
    await expectWhy(job, "fragmented", /2 slots have 4 cores free, at most 2 cores in one/);
  });

  it("by a user with a better priority, who does get the next one", async () => {
    await lab.output("condor_userprio", ["-setfactor", "lowly@lab.test", "1000000000"]);
    await lab.output("condor_userprio", ["-setfactor", "favoured@lab.test", "1"]);
    const whole = [on("node1"), "request_cpus = 4"];
    const first = await run([...whole, as("favoured")]);
    const job = await submit([...whole, as("lowly")]);
    const later = await submit([...whole, as("favoured")]);
    await expectWhy(job, "user-priority", /Ahead, with idle jobs: favoured@lab.test/);
    await lab.output("condor_rm", [first], { user: "alice" });
    await expectWhy(later, "running");
    expect(await lab.output("condor_q", [job, "-af", "JobStatus"])).toBe("1\n");
  });
});

describe("a limit on use", () => {
  it("a group's quota", async () => {
    await run(["accounting_group = physics"]);
    const job = await submit(["accounting_group = physics"]);
    await expectWhy(job, "group-quota", /physics, has used up its quota/, /uses 1 of a quota of 1/);
  });

  it("a user's ceiling", async () => {
    await run([as("capped")]);
    await lab.output("condor_userprio", ["-setceiling", "capped@lab.test", "1"]);
    await expectWhy(await submit([as("capped")]), "user-ceiling", /They use 1, and their ceiling is 1/);
  });

  it("a concurrency limit, live and in a snapshot, for a job that has no rejection of its own", async () => {
    await run(["concurrency_limits = Licence"]);
    const job = `${await submit(["concurrency_limits = Licence"], { count: 2 })}.1`;
    await expectWhy(job, "concurrency-limit", /hold 1, and LICENCE_LIMIT is 1/, /which is like it/);

    const recorder = userWith(lab.env);
    const snapshot = join(recorder.home, "recorded");
    expect(await recorder.run("snapshot", snapshot)).toMatchObject({ status: 0 });
    const reader = userWith(process.env, [{ name: "then", snapshot }]);
    const { value } = await reader.json("why", job);
    expect(value).toMatchObject({ cause: "concurrency-limit", certain: false });
    expect(value.unchecked.join()).toMatch(/concurrency limits .* A snapshot has no daemons to ask/);

    const { ask } = await reader.sidebar();
    const offered = (await ask("waitingJobs")).candidates.find(({ label }) => label === job);
    const { text } = await ask("explainJob", { pool: offered.pool, job: offered.value });
    expect(text).toBe((await reader.run("why", job)).stdout);
  });
});

describe("the schedd's own limits", () => {
  it.each([
    ["START_VANILLA_UNIVERSE", "vanilla"],
    ["START_LOCAL_UNIVERSE", "local"],
  ])("%s", async (knob, universe) => {
    await expectWhy(await submit([`universe = ${universe}`, "+Barred = true"]), "schedd-limit", new RegExp(knob));
  });

  it.each([
    ["MAX_JOBS_RUNNING", "0", "MaxJobsRunning"],
    ["CURB_MATCHMAKING", "true", "CurbMatchmaking"],
  ])("%s", async (knob, value, attribute) => {
    await configure("node1", [`${knob} = ${value}`]);
    await expect.poll(() => lab.output("condor_status", ["-schedd", "-af", attribute]), PATIENTLY).toBe(`${value}\n`);
    await expectWhy(await submit([]), "schedd-limit", new RegExp(knob));
  });
});

describe("jobs that are not up for matching", () => {
  it.each([
    ["deferred", ["deferral_time = time() + 7200"], /not due to start for another/],
    ["missed-start-time", ["deferral_time = time() - 7200"], /may no longer start/],
    ["not-matched-universe", ["universe = local", "requirements = false"], /does not meet its requirements/],
    ["not-matched-universe", ["universe = parallel", "machine_count = 2"], /no slot .* is dedicated/],
  ])("%s: %s", async (cause, lines, answer) => {
    await expectWhy(await submit(lines), cause, answer);
  });

  it("cooling down after an eviction", async () => {
    const job = await run(["+Restless = true"]);
    await lab.output("condor_vacate_job", ["-fast", job], { user: "alice" });
    await expectWhy(job, "cooling-down", /keeps it back for another/);
  });

  it("held, with the errno", async () => {
    const job = await submit(["executable = /bin/no-such-program"]);
    const { hold } = await expectWhy(job, "held", /could not be launched: .* \(errno 2, ENOENT\)/);
    expect(hold).toEqual({ code: 6, subcode: 2 });
  });

  it("finished, and gone from the queue", async () => {
    const job = await submit(["executable = /bin/false"]);
    await expect.poll(() => lab.output("condor_q", [job, "-af", "JobStatus"]), PATIENTLY).toBe("");
    await expectWhy(`node1.lab.test#${job}.0`, "completed", /with exit code 1/);
  });

  it("one that never was", async () => {
    const { status, stderr } = await userWith(lab.env).run("why", "9999.0");
    expect([status, stderr]).toEqual([1, expect.stringContaining("has no job 9999.0")]);
  });
});

describe("the network", () => {
  it("the only matching node is behind NAT, and CCB cures it", async () => {
    const lines = [on("hidden"), "+Adventurous = true", as("traveller")];
    const job = await submit(lines);
    await expectWhy(job, "behind-nat", /192\.168\.77\.3, and no CCBID/, /CCB_ADDRESS/);
    await lab.output("condor_rm", [job], { user: "alice" });
    await configure("hidden", ["CCB_ADDRESS = $(COLLECTOR_HOST)"], ["condor_restart", "-fast", "-daemon", "startd"]);
    const address = () => lab.output("condor_status", ["hidden.lab.test", "-af", "MyAddress"]);
    await expect.poll(address, PATIENTLY).toContain("CCBID=");
    // The first job would have to wait for its claim to time out.
    await expectWhy(await submit(lines), "running", /@hidden/);
  });
});

describe("negotiation", () => {
  it("the negotiator's constraint leaves it out", async () => {
    await expectWhy(await submit(["+Shunned = true"]), "ignored-by-negotiator", /NEGOTIATOR_JOB_CONSTRAINT = Shunned/);
  });

  it("the collector has no ad for its submitter", async () => {
    await expectWhy(overdue.unheard, "no-submitter-ad", /no Submitter ad for unheard/);
  });

  it("cannot tell, where the ads do not show it", async () => {
    await expectWhy(overdue.puzzling, "cannot-tell", /could start it now/, /no match found/);
  });

  it("there is no negotiator, and then no cycle yet", async () => {
    await lab.stopDaemon("negotiator");
    const job = await submit([as("newcomer")]);
    await expectWhy(job, "no-negotiator", /lists no negotiator/);
    await lab.output("condor_rm", [job], { user: "alice" });

    await configure("node1", ["NEGOTIATOR_INTERVAL = 3600", "NEGOTIATOR_CYCLE_DELAY = 3600"]);
    await lab.startDaemon("negotiator");
    const lastCycle = () => lab.output("condor_status", ["-negotiator", "-af", "LastNegotiationCycleEnd0"]);
    await expect.poll(lastCycle, PATIENTLY).toMatch(/^[1-9]/);
    await expectWhy(await submit([as("latecomer")]), "next-cycle", /could start it now/);
  });
});
