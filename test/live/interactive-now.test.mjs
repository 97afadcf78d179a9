import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeEach, describe, expect, test } from "vitest";
import { startInteractiveLab } from "../lab/interactive.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { loadSource } from "../lab/product.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const CORES = 6;
const [IDLE, RUNNING] = [1, 2];
/** Only a placeholder is matched by the negotiator, besides the batch: so a notebook that runs was handed its slot. */
const CONFIG = [
  `NUM_CPUS = ${CORES}`,
  "MACHINE_RESOURCE_Licences = 1",
  "START = TARGET.Unwelcome =!= true",
  "NEGOTIATOR_JOB_CONSTRAINT = Notebook =!= true",
  'CLAIM_WORKLIFE = regexp("^admin@", RemoteOwner ?: "") ? 0 : 1200',
  "MachineMaxVacateTime = 5",
  "PERIODIC_EXPR_INTERVAL = 1",
  "QUEUE_SUPER_USERS = $(QUEUE_SUPER_USERS), pilot",
];

let lab;
let shared;
let starting;

async function start() {
  lab = await startInteractiveLab({ config: CONFIG });
  shared = await lab.writeSettings({ interactive: [{ name: "lab", account: "pilot", sizes: [] }] });
}
beforeEach((context) => orSkip(context, (starting ??= start())));
afterAll(() => lab?.stop());
afterEach(async () => {
  if (!lab) return;
  await lab.run("condor_rm", ["-all"], { user: "root" });
  await waitFor("the pool to empty", async () => {
    const slots = await lab.output("condor_status", ["-af", "Name", "Cpus"]);
    return slots === `slot1@${lab.machine} ${CORES}\n` && (await ids("true")).length === 0;
  });
});

const ids = async (constraint) =>
  (await lab.output("condor_q", ["-allusers", "-constraint", constraint, "-af:j", '""'])).match(/\d+\.\d+/g) ?? [];
const valueOf = async (id, attribute) => (await lab.output("condor_q", [id, "-af", attribute])).trim();
const statusOf = async (id) => Number(await valueOf(id, "JobStatus"));
const runsNow = () => lab.output("condor_q", ["-allusers", "-run", "-af:j", "NumShadowStarts", "RemoteHost"]);

/** Gives the ids of the jobs, once they run. */
async function run(owner, submit = {}, count = 1) {
  const before = await ids("true");
  await waitFor(`jobs of ${owner} to run`, await submitBatch(lab, { owner, state: "running", count, submit }));
  return (await ids("true")).filter((id) => !before.includes(id));
}

const TAG = { "MY.PoolkeeperKind": '"interactive"', "MY.PoolkeeperName": '"lab"' };
const placeholders = (owner, submit, count) => run(owner, { ...TAG, ...submit }, count);

const notebook = (...lines) =>
  [
    ...["executable = /bin/sleep", "arguments = 3600", "transfer_executable = false", "should_transfer_files = yes"],
    ...["request_memory = 256 MB", "request_disk = 1 MB", "MY.Notebook = true", ...lines, "queue\n"],
  ].join("\n");

async function queue(text, user = "alice") {
  return (await lab.output("condor_submit", ["-terse", "-"], { user, input: text })).split(" ")[0];
}

const command = (args, options) => lab.poolkeeper(["now", ...args], { user: "alice", ...options });

async function now(args, options) {
  const { stdout, stderr, status } = await command([...args, "--yes", "--format", "json"], options);
  expect(stdout, stderr).not.toBe("");
  const result = JSON.parse(stdout);
  return { ...result, status, taken: result.victims.map(({ id }) => id) };
}

const gone = (id) => waitFor(`${id} to leave`, async () => !(await ids("true")).includes(id));

describe("on a full pool", () => {
  test("the smallest placeholder that fits is used, then two are merged, and then there is none", async () => {
    const [[large], small] = [await placeholders("alice", { request_cpus: 2 }), await placeholders("alice", {}, 3)];
    await lab.fill(1);
    const file = join(lab.shared, "notebook.sub");
    await writeFile(file, notebook());

    const first = await now([file]);
    expect(first).toMatchObject({ outcome: "started", status: 0, slot: await valueOf(first.job, "RemoteHost") });
    expect(await valueOf(first.job, "JobCurrentStartExecutingDate")).toMatch(/^\d+$/);
    expect(first.taken).toHaveLength(1);
    expect(small).toContain(first.taken[0]);
    await gone(first.taken[0]);

    const twoCores = { input: notebook("request_cpus = 2") };
    expect((await now([], twoCores)).taken).toEqual([large]);
    const merged = await now(["-"], twoCores);
    expect(merged.outcome).toBe("started");
    expect([...first.taken, ...merged.taken].sort()).toEqual(small);
    expect(await valueOf(merged.job, "CpusProvisioned")).toBe("2");

    const none = await now([file]);
    expect(none).toMatchObject({ outcome: "queued", status: 0, taken: [] });
    expect(none.message).toContain("No placeholder that alice may use");
    expect(await statusOf(none.job)).toBe(IDLE);
    expect(await now([none.job])).toMatchObject({ outcome: "queued", status: 1 });
    expect(await now([file, "--must-start"])).toMatchObject({ outcome: "queued", status: 1 });
    expect(await now([first.job])).toMatchObject({ outcome: "started-by-itself", status: 0, taken: [] });

    const log = await lab.output("sh", ["-c", 'cat "${XDG_STATE_HOME:-$HOME/.local/state}/poolkeeper/actions.jsonl"'], {
      user: "alice",
    });
    expect(log).toMatch(new RegExp(`"now/hand-over".*condor_now .* ${first.job} ${first.taken[0]}`));
  });

  test("a job that could not start evicts nobody, and is told why", async () => {
    await placeholders("alice");
    await run("alice");
    await placeholders("bob", { request_cpus: 3, request_memory: "4 GB" });
    await lab.fill(2);
    await waitFor("the pool to fill", async () => (await ids("JobStatus == 2")).length === 4);
    const before = await runsNow();
    const cases = [
      ["request_cpus = 3", "asks for 3 cores, and would get 2"],
      ["request_memory = 2 GB", "asks for 2048 MiB of memory, and would get 1024"],
      ["request_disk = 1 GB", "asks for 1048576 KiB of disk"],
      ["request_gpus = 1", "asks for 1 GPUs, and would get 0"],
      ["request_licences = 1", "asks for 1 Licences, and would get 0"],
      ["requirements = false", "the job's requirement false is not met"],
      ["MY.Unwelcome = true", "the slot refuses the job, by its TARGET.Unwelcome =!= true"],
      ["concurrency_limits = solver", "concurrency limits"],
      ["universe = local\nrequirements = false", "only to a vanilla"],
    ];
    for (const [line, reason] of cases) {
      const result = await now(["--evict"], { input: notebook(line) });
      expect(result, line).toMatchObject({ outcome: "queued", taken: [], message: expect.stringContaining(reason) });
    }

    const held = await now([], { input: notebook("hold = true") });
    expect(held).toMatchObject({ outcome: "failed", taken: [], message: expect.stringContaining("is held") });
    const id = await queue(notebook());
    expect(await command([id, "--dry-run"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("condor_now"),
    });
    expect(await command([id])).toMatchObject({ status: 2, stderr: expect.stringContaining("Add --yes") });
    expect((await now([id], { user: "bob" })).message).toContain("The job is alice's.");
    expect(await command(["9999", "--yes"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no job 9999"),
    });

    const queued = await ids("true");
    const readOnly = ["--yes", "--settings", await lab.writeSettings({ pools: [{ name: "lab", readOnly: true }] })];
    for (const target of [id, "-"]) {
      const refused = await command([target, ...readOnly], { input: notebook() });
      expect(refused).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("read-only") });
    }
    expect(await command([], { input: notebook() })).toMatchObject({ status: 2, stdout: "" });
    expect(await command(["--dry-run"], { input: notebook() })).toMatchObject({ status: 0 });
    expect(await command(["--yes"], { input: "queue\n" })).toMatchObject({ status: 1, stdout: "" });
    expect(await ids("true")).toEqual(queued);
    expect(await runsNow()).toBe(before);
  });

  test("callers who come together never share a placeholder, and each is told the truth", async () => {
    const stock = await placeholders("alice", {}, 4);
    await lab.fill(2);
    const twice = await queue(notebook());
    const results = await Promise.all([
      now([twice]),
      now([twice]),
      ...[1, 2, 3, 4, 5].map(() => now([], { input: notebook() })),
    ]);

    const started = results.filter(({ outcome }) => outcome === "started");
    const used = results.flatMap(({ taken }) => taken).sort();
    expect(used).toEqual(stock.filter((id) => used.includes(id)));
    // The loser of the two holds one for a moment, and the rest may all look just then. It must be free again.
    expect(used.length).toBeGreaterThanOrEqual(stock.length - 1);
    const free = await ids("PoolkeeperKind =!= undefined && JobStatus == 2 && (PoolkeeperTakenUntil ?: 0) == 0");
    expect([...used, ...free].sort()).toEqual(stock);
    expect(started.map(({ job }) => job).sort()).toEqual((await ids("Notebook && JobStatus == 2")).sort());
    expect(started).toHaveLength(used.length);
    for (const { outcome, job } of results.filter((result) => !started.includes(result))) {
      expect(job === twice ? ["queued", "started-by-itself"] : ["queued"]).toContain(outcome);
    }
  });

  test("a running job is evicted only with consent, by one who may, and the cheapest first", async () => {
    const script = join(lab.shared, "stubborn.sh");
    await writeFile(script, '#!/bin/sh\ntrap "" TERM\nwhile :; do sleep 1; done\n', { mode: 0o755 });
    await run("bob", { request_cpus: 4 });
    const [young] = await run("bob", { executable: script });
    await run("bob", { "MY.PoolkeeperKind": '"slurm"' });
    const id = await queue(notebook());

    expect((await now([id])).outcome).toBe("queued");
    expect((await now([id, "--evict"])).message).toContain("Only alice's own jobs could be evicted");
    // The schedd takes admin for a queue super user only once it has submitted something.
    expect((await now([id, "--evict"], { user: "admin" })).message).toContain("no user record");
    await queue(notebook("hold = true"), "admin");
    const unasked = await command([id, "--evict"], { user: "admin" });
    expect(unasked).toMatchObject({ status: 2, stderr: expect.stringContaining(`Job ${young} of bob`) });
    expect(await statusOf(young)).toBe(RUNNING);

    // A bare cluster stands for its first idle job.
    const result = await now([id.split(".")[0], "--evict"], { user: "admin" });
    expect(result).toMatchObject({ outcome: "started", job: id, taken: [young] });
    expect(await statusOf(young)).toBe(IDLE);

    // With its mark run out, the notebook has run the least. It is spared all the same.
    await lab.output("condor_qedit", [id, "PoolkeeperTakenUntil", await valueOf(id, "JobCurrentStartDate")], {
      user: "alice",
    });
    const next = await command([await queue(notebook()), "--evict", "--dry-run"], { user: "admin" });
    expect(next.stdout).toContain("of bob (4 cores");
  });

  test("a job that ends or fails at once is reported so, and its placeholder does not come back", async () => {
    await placeholders("alice", {}, 2);
    const short = await now([], { input: notebook("executable = /bin/true") });
    expect(short.outcome).toBe("started");
    const broken = await now([], { input: notebook("transfer_input_files = /no/such/file", "skip_filechecks = true") });
    expect(broken).toMatchObject({ outcome: "failed", message: expect.stringContaining("/no/such/file") });
    await Promise.all([...short.taken, ...broken.taken].map(gone));
    expect(await ids("PoolkeeperKind =!= undefined")).toEqual([]);
  });

  test("a job that the schedd has yet to make is waited for, and not called a wrong id", async () => {
    const unmade = await now([], { input: notebook("max_idle = 0") });
    expect(unmade).toMatchObject({ status: 0, taken: [], message: expect.stringContaining("has not made job") });
    await lab.output("condor_rm", [unmade.job.split(".")[0]], { user: "alice" });
  });

  test("a claim that is past its worklife is left alone, since the startd would not hand it over", async () => {
    const [old] = await placeholders("admin");
    const result = await now([], { user: "admin", input: notebook() });
    expect(result).toMatchObject({ outcome: "queued", message: expect.stringContaining("CLAIM_WORKLIFE") });
    expect(await statusOf(old)).toBe(RUNNING);
  });

  test("a placeholder that another caller has taken is left to it, until it is given back", async () => {
    const [only] = await placeholders("alice");
    const mark = (until) =>
      lab.output("condor_qedit", [only, "PoolkeeperTakenUntil", String(until)], { user: "alice" });
    const id = await queue(notebook());
    const started = Number(await valueOf(only, "JobCurrentStartDate"));
    await mark(started + 3600);
    expect((await now([id])).outcome).toBe("queued");
    await mark(0);
    expect(await now([id])).toMatchObject({ outcome: "started", taken: [only] });
  });

  test("a caller that is interrupted or killed loses nothing", async () => {
    /** Runs the command with a tool that does its work, and then signals its caller. */
    async function signalled(tool, signal, args, input) {
      const folder = join(lab.shared, `${tool}-${signal}`);
      const script = `#!/bin/sh\nPATH=\${PATH#*:}\nrm "$0"\n${tool} "$@"\nkill -${signal} $PPID\nexec sleep 60\n`;
      await lab.output("sh", ["-c", 'cat | install -D /dev/stdin "$0"', join(folder, tool)], {
        user: "alice",
        input: script,
      });
      const line = `PATH=${folder}:$PATH node ${lab.bundle} now --yes ${args}`;
      return lab.run("sh", ["-c", line], { user: "alice", input });
    }
    const leavesWhenUsed = { periodic_remove: (await loadSource(lab, "provision/interactive/taken")).WAS_USED };
    const [only] = await placeholders("alice", leavesWhenUsed);

    const early = await signalled("condor_submit", "INT", "", notebook());
    const cluster = /submitted to cluster (\d+)/.exec(early.stdout)?.[1];
    expect(await statusOf(cluster), early.stderr).toBe(IDLE);
    expect(await signalled("condor_qedit", "INT", cluster)).toMatchObject({ status: 1 });
    expect([await statusOf(only), await valueOf(only, "PoolkeeperTakenUntil")]).toEqual([RUNNING, "0"]);

    await signalled("condor_now", "KILL", cluster);
    await waitFor("the job to run", async () => (await statusOf(cluster)) === RUNNING);
    await gone(only);
  });

  test("a placeholder is started on demand, once, and serves the next try", async () => {
    const large = notebook("request_cpus = 2");
    const hopeless = await now(["--start-placeholder"], { input: notebook("requirements = false") });
    expect(hopeless.message).toContain("No placeholder was started");
    const [hog] = await run("bob", { request_cpus: 2 }, CORES / 2);
    const results = await Promise.all([1, 2].map(() => now(["--start-placeholder"], { input: large })));
    for (const result of results)
      expect(result).toMatchObject({ outcome: "queued", retryAfterSeconds: expect.any(Number) });
    const onDemand = await ids('PoolkeeperName == "on-demand" && JobStatus != 3');
    expect(onDemand).toHaveLength(1);

    await lab.output("condor_rm", [hog], { user: "bob" });
    await waitFor(
      "it to run",
      async () => (await valueOf(onDemand[0], "JobCurrentStartExecutingDate")) !== "undefined",
    );
    expect(await now([results[0].job])).toMatchObject({ outcome: "started", taken: onDemand });
  });
});

describe("as batchspawner's submit command", () => {
  const SCRIPT = [
    ...["", "Executable = /bin/sh", "RequestMemory = 256", "RequestCpus = 1", `Arguments = "-c 'exec sleep 3600'"`],
    ...["Remote_Initialdir = /tmp", "Output = /dev/null", "ShouldTransferFiles = False", "GetEnv = True"],
    ...["+Notebook = true", "Queue", ""],
  ].join("\n");

  /** What its spawner does with a command: a shell runs it, any status but 0 is fatal, and the id is searched for. */
  async function spawn(line, user) {
    const { status, stdout, stderr } = await lab.run("sh", ["-c", line], { user, input: SCRIPT });
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/^Submitting job\(s\)\.\n1 job\(s\) submitted to cluster \d+\.\n$/);
    return /cluster (\d+)/.exec(stdout)[1];
  }

  const ROOMY = { request_disk: "100 MB" };

  test("with the user's own placeholder, and with none", async () => {
    await placeholders("alice", ROOMY);
    await lab.fill(CORES - 1);
    const line = `node ${lab.bundle} now --yes`;
    expect(await statusOf(await spawn(line, "alice"))).toBe(RUNNING);
    expect(await statusOf(await spawn(line, "alice"))).toBe(IDLE);
  });

  test("with a shared placeholder, which only a queue super user can hand over", async () => {
    const [stocked] = await placeholders("pilot", ROOMY);
    await lab.fill(CORES - 1);
    const asUser = await now(["--settings", shared], { input: SCRIPT });
    expect(asUser).toMatchObject({ outcome: "queued", message: expect.stringContaining("super user") });

    const pipe = async (settings) => {
      const input = await lab.output("condor_submit", [], { user: "alice", input: SCRIPT });
      const result = await command(["--yes", "--submitted", "--settings", settings], { user: "pilot", input });
      expect(result).toMatchObject({ status: 0, stdout: input });
      return /cluster (\d+)/.exec(input)[1];
    };
    // Whatever is wrong, the hub must learn of a job that is queued.
    expect(await statusOf(await pipe("/no/such/settings.jsonc"))).toBe(IDLE);
    const id = await pipe(shared);
    expect([await statusOf(id), await valueOf(id, "Owner")]).toEqual([RUNNING, "alice"]);
    await gone(stocked);
  });
});
