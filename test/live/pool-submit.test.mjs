import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makePlan } from "../../server/src/pools/actions/plan.ts";
import { runPlan } from "../../server/src/pools/actions/run.ts";
import { loadPools } from "../../server/src/pools/pool.ts";
import { PATIENT, sharedFolder, SLEEPER, SMALL, withEmptyQueue } from "./pool-job-support.mjs";
import { userWith } from "./pool-user.mjs";

const SOON = { timeout: 60_000 };

let lab, queue;
withEmptyQueue((started) => ({ lab, queue } = started));

const as = (user, pools = [PATIENT]) => userWith(lab.envFor(user), pools);
const fileWith = (text, others) => join(sharedFolder(lab, { "a.sub": text, ...others }, "my jobs-"), "a.sub");
const clusterOf = ([{ message }]) => /cluster (\d+)/.exec(message)[1];

describe("submit", () => {
  test("says what, where and as whom, starts from the file's folder, and warns of a repeat", async () => {
    const text = `executable = job.sh\narguments = $(item)\n+From = "$Fnx(SUBMIT_FILE)"\nhold = true\nqueue item from items\n`;
    const file = fileWith(text, { "job.sh": "#!/bin/sh\n", items: "x\ny\n" });
    const alice = as("alice");
    const first = await alice.json("submit", "--yes", file);
    expect(first).toMatchObject({ status: 0, value: [{ target: file, result: "done" }] });
    expect(first.stderr).toContain(`The jobs go to the schedd ${lab.machine}, as alice@lab.test.`);
    expect(first.stderr).toContain("a.sub queues 2 jobs.");
    expect(first.stderr).not.toMatch(/submitted before|-remote/);
    const cluster = clusterOf(first.value);
    const program = join(file, "../job.sh");
    expect(await queue.values(cluster, 'join(" ", Owner, Cmd, Args, From)')).toEqual([
      `alice ${program} x a.sub`,
      `alice ${program} y a.sub`,
    ]);
    expect((await alice.run("submit", "--dry-run", file)).stdout).toContain(
      `2 jobs from the same text, in cluster ${cluster}`,
    );
  });

  test("runs the text that was planned, and planning runs nothing", async () => {
    const file = fileWith(`${SLEEPER}hold = true\ninclude command : ./more.sh\nqueue\n`, {
      "more.sh": "#!/bin/sh\ntouch ran\necho priority = 6\n",
    });
    const plan = await makePlan(loadPools(undefined, lab.envFor("alice"))[0], { action: "submit", options: {} }, [
      file,
    ]);
    expect(plan.steps[0].consequences.join()).toContain("runs any command");
    expect(existsSync(join(file, "../ran"))).toBe(false);
    writeFileSync(file, `${SLEEPER}queue 5\n`);
    expect(await queue.values(clusterOf(await runPlan(plan, async () => {})), "JobPrio")).toEqual(["6"]);
    expect(existsSync(join(file, "../ran"))).toBe(true);
  });

  test("gives each broken file its cause, and queues the good one", async () => {
    const files = [
      fileWith(`${SLEEPER}hold = true\nqueue\n`),
      fileWith(`${SLEEPER}requirements = Memory >\nqueue\n`),
      fileWith("include command : /bin/echo executable = /nosuch.dat\nqueue\n"),
      fileWith(`${SLEEPER}queue x from -\n`),
      join(lab.shared, "nosuch.sub"),
    ];
    const { status, value } = await as("alice").json("submit", "--yes", ...files);
    expect(status).toBe(1);
    expect(files.map((file) => value.find(({ target }) => target === file).message)).toEqual(
      [
        /is cluster/,
        /would refuse it.*\na\.sub:4: /,
        /Nothing was queued[^]*nosuch\.dat/,
        /standard input/,
        /Cannot read/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(await queue.values("alice", "JobStatus")).toEqual(["5"]);
  });

  test("a cluster that may not make a job yet has been submitted all the same", async () => {
    const file = fileWith(`${SLEEPER}${SMALL}max_idle = 0\nqueue 3\n`);
    const { value } = await as("alice").json("submit", "--yes", file);
    expect(value).toMatchObject([{ result: "done", message: expect.stringContaining("has made no job yet") }]);
    await lab.output("condor_rm", [clusterOf(value)], { user: "alice" });
  });
});

describe("output", () => {
  const SCRIPT = '#!/bin/sh\necho "out $1"\necho "err $1" >&2\nexec sleep "$2"\n';
  const FILES = "executable = job.sh\noutput = $(Process).out\nerror = $(Process).err\nlog = all.log\n";
  const reader = () => as("alice", [{ name: "partner", readOnly: true }]);
  const submit = async (text, script = SCRIPT) =>
    clusterOf((await as("alice").json("submit", "--yes", fileWith(FILES + SMALL + text, { "job.sh": script }))).value);

  test.for(["yes", "no"])("is read from a running job, with should_transfer_files = %s", async (transfer) => {
    const cluster = await submit(`should_transfer_files = ${transfer}\narguments = a 86400\nqueue\n`);
    const user = reader();
    await expect.poll(async () => (await user.run("output", `${cluster}.0`)).stdout, SOON).toBe("out a\n");
    await expect.poll(async () => (await user.run("output", "--error", `${cluster}.0`)).stdout, SOON).toBe("err a\n");
  });

  test("is read from a finished job, whose events are told from the others'", async () => {
    const cluster = await submit("arguments = $(Process) 0\nqueue 2\n");
    await expect.poll(() => queue.past(cluster, "ExitCode"), SOON).toEqual(["0", "0"]);
    const job = `${lab.machine}#${cluster}.1`;
    expect((await reader().json("output", job)).value).toEqual({ job, file: "output", text: "out 1\n" });
    const { stdout } = await reader().run("output", "--events", job);
    expect(stdout).toMatch(/^000 \(\d+\.001\.000\).*Job submitted[^]*Job terminated/);
    expect(stdout).not.toContain(".000.000)");
  });

  test("is cut to its end, and says so", async () => {
    const cluster = await submit("queue\n", "#!/bin/sh\nseq 400000\nexec sleep 86400\n");
    const user = reader();
    await expect.poll(async () => (await user.run("output", cluster)).stdout.slice(-8), SOON).toBe("\n400000\n");
    const { stdout } = await user.run("output", cluster);
    expect(stdout).toMatch(/^\[The file is longer/);
    expect(stdout.length).toBeLessThan(1.1 * 2 ** 20);
    expect((await as("bob").run("output", cluster)).stderr).toMatch(/closed to you/);
  });

  test("that there is none of is explained", async () => {
    const waiting = await submit("hold = true\nqueue\n");
    const silent = await queue.submit("alice", "hold = true");
    const complaint = async (...args) => (await reader().run("output", ...args)).stderr;
    expect(await complaint(`${waiting}.0`)).toMatch(/has not run/);
    expect(await complaint("--events", `${silent}.0`)).toMatch(/keeps no event log.*set "log"/);
    expect(await complaint("9999.0")).toMatch(/Neither the queue nor the history/);
  });
});
