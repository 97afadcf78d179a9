import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { localTransport } from "../../../../server/src/tools/local-transport";
import { Runner } from "../../../../server/src/tools/runner";
import { expandHostList } from "../../../../server/src/tools/slurm/host-list";
import { slurmLicences } from "../../../../server/src/tools/slurm/licences";
import { slurmNodes } from "../../../../server/src/tools/slurm/nodes";
import { endedSlurmJobs, readSlurmJobs, slurmJobs } from "../../../../server/src/tools/slurm/squeue";
import { farScript } from "../../../../server/src/tools/ssh/far-script";
import { REQUESTS } from "../../../support/slurm-requests.mjs";
import { temporaryFolder } from "../../../support/temporary-folder";

/** From real slurmctlds. Each line of jobs is one of squeue's records, less the fields that are not read. */
const recorded = (name) => readFileSync(join(import.meta.dirname, "recorded", name), "utf8");
const recordsOf = (release) => JSON.parse(`[${recorded(`jobs-${release}.jsonl`).trim().split("\n").join()}]`);
const listing = (jobs) => Buffer.from(JSON.stringify({ errors: [], jobs }));
const answering = (status, stdout, stderr = "") =>
  new Runner({ run: async () => ({ status, stdout: Buffer.from(stdout), stderr }) }, { readOnly: true });

describe.each(["22.05", "24.11"])("Slurm %s", (release) => {
  const records = recordsOf(release);
  const jobs = slurmJobs("guest").parse(listing(records));
  const changed = (fields) => slurmJobs("guest").parse(listing([{ ...records[0], ...fields }]))[0];

  test.each(REQUESTS)("reads $options", ({ options, demand, array }) => {
    const job = jobs.find(({ name }) => name === options);
    expect(job.demand).toEqual(demand);
    // 22.05 cuts a long list of tasks short. The rest are counted once the first have started.
    const listed = release === "22.05" && array?.tasks === 30 ? { tasks: 19 } : array;
    expect(job.array).toEqual(listed && { ...listed, id: job.id.replace(/_.*/, "") });
  });

  test("lists only the partition's jobs that have not ended, whatever squeue filtered", () => {
    expect(jobs.map(({ name }) => name)).toEqual(REQUESTS.map(({ options }) => options));
    expect(jobs[0]).toMatchObject({ id: "1", user: "root", state: "PENDING", reason: "Resources", nodes: [] });
    expect(jobs.find(({ array }) => array).id).toBe("23_[1-19:2]");
    expect(changed({ partition: "other,guest" }).partitions).toEqual(["other", "guest"]);
  });

  test("lists ended jobs apart", () => {
    const [ended, ...others] = endedSlurmJobs("guest").parse(listing(records));
    expect([ended.name, ended.state, others]).toEqual(["cancelled", "CANCELLED", []]);
    expect(ended.endedAt).toBeGreaterThanOrEqual(jobs[0].submittedAt);
  });

  test("reads a running task, a completing job and a job with no limit", () => {
    const task = changed({ array_job_id: 7, array_task_id: 0, job_state: "RUNNING", nodes: "g-3x[0-1]" });
    expect(task).toMatchObject({ id: "7_0", nodes: ["g-3x0", "g-3x1"], array: { id: "7", tasks: 1 } });
    expect(changed({ job_state: ["PENDING", "COMPLETING"] }).state).toBe("COMPLETING");
    expect(changed({ time_limit: { set: false, infinite: true, number: 0 } }).demand.limitMinutes).toBeUndefined();
  });

  test("reads a choice of licences", () => {
    const licences = [
      { name: "solver", amount: 4 },
      { name: "mesher@db", amount: 1 },
    ];
    expect(changed({ licenses: "solver:4|mesher@db" }).demand).toMatchObject({ licences, anyLicence: true });
  });

  test.each(["user", "mcs", "topo"])("tells --exclusive=%s from --exclusive", (kind) => {
    const shared = release === "22.05" ? kind : [kind];
    expect(changed({ shared }).demand).toMatchObject({ exclusive: true, sharesWithOwn: true });
  });

  test("names what else a job needs", () => {
    const { extras } = changed({ tres_per_node: "gres/gpu:a100:2,gres:fpga", resv_name: "friday" }).demand;
    expect(extras).toEqual(["the resource gpu:a100", "the resource fpga", "the reservation friday"]);
  });

  test("reads nodes without the placeholders, and takes no field from a reason", () => {
    expect(slurmNodes().parse(Buffer.from(recorded(`nodes-${release}.txt`)))).toEqual([
      {
        name: "site1",
        states: expect.arrayContaining(["DOWN", "DRAIN"]),
        partitions: ["guest", "other"],
        ...{ cpus: 2, memoryMiB: 1000, gpus: 1, allocatedCpus: 0, allocatedMemoryMiB: 0, allocatedGpus: 0 },
        ...{ features: ["fast", "big"], startedAt: 0, lastBusy: 0, reason: "fan: CPUTot=99 of them" },
      },
    ]);
  });
});

test.each([
  ["v0.0.44", ["none"], ["--json"]],
  ["v0.0.45", [], ["--json", "--json=v0.0.44"]],
])("an exclusive job is seen as such where the default data_parser is %s", async (parser, shared, forms) => {
  const [job] = recordsOf("24.11");
  const answer = (parser, shared) =>
    JSON.stringify({ meta: { plugin: { data_parser: `data_parser/${parser}` } }, jobs: [{ ...job, shared }] });
  const answers = { "--json": answer(parser, shared), "--json=v0.0.44": answer("v0.0.44", ["none"]) };
  const asked: string[] = [];
  const jobs = await readSlurmJobs("guest", (call) => {
    asked.push(call.args[0]);
    return answering(0, answers[call.args[0]]).run(call);
  });
  expect(jobs).toMatchObject([{ demand: { exclusive: true } }]);
  expect(asked).toEqual(forms);
});

test("reads licences, and empty lists", () => {
  const licences = "LicenseName=solver\n    Total=3 Used=1 Free=2 Reserved=0 Remote=no\n";
  expect(slurmLicences().parse(Buffer.from(licences))).toEqual(new Map([["solver", 2]]));
  expect(slurmLicences().parse(Buffer.from("No licenses configured in Slurm.\n")).size).toBe(0);
  expect(slurmNodes().parse(Buffer.from("No nodes in the system\n"))).toEqual([]);
});

test("expands lists of hosts", () => {
  expect(expandHostList("a[08-10,3],b,r[1-2]n[1-2]").join(" ")).toBe("a08 a09 a10 a3 b r1n1 r1n2 r2n1 r2n2");
});

test.each(["a[1-999999999]", "a[1-9999]b[1-9999]", "a[1-1e999]", "a[3-1]", "a[]"])("%s stays as written", (list) => {
  expect(expandHostList(list)).toEqual([list]);
});

describe("a failed query is never an empty answer", () => {
  const down = { errors: [{ description: "Failed while looking for jobs", error: "Unspecified error" }], jobs: [] };
  const noContact = "slurm_load_node error: Unable to contact slurm controller (connect failure)";

  test.each([
    [slurmJobs("guest"), answering(0, JSON.stringify(down)), "unreachable", /^Cannot reach slurmctld/],
    [slurmJobs("guest"), answering(1, JSON.stringify(down)), "unreachable", /^Cannot reach slurmctld/],
    [slurmNodes(), answering(1, "", noContact), "unreachable", /^Cannot reach slurmctld/],
    [slurmNodes(), answering(1, "", "error: Munge encode failed: Failed to connect"), "unauthenticated", /munged/],
    [slurmNodes(), answering(1, "", "fatal: Could not establish a configuration source"), "unconfigured", /SLURM_CONF/],
    [slurmJobs("guest"), answering(1, "", "squeue: unrecognized option '--json'"), "failed", /22.05 or later/],
    [slurmJobs("guest"), answering(0, ""), "bad-output", /no list of jobs/],
    [slurmJobs("guest"), answering(0, '{"jobs": [{'), "bad-output", /no list of jobs/],
    [slurmNodes(), answering(0, "Welcome!"), "bad-output", /no list of nodes/],
    [slurmNodes(), new Runner(localTransport({}), { readOnly: true }), "missing-tool", /Install Slurm's tools/],
  ])("%#", async (call, runner, kind, message) => {
    await expect(runner.run(call)).rejects.toMatchObject({ kind, message: expect.stringMatching(message) });
  });
});

test("the user's defaults for squeue hide no job, here or over ssh", async () => {
  const folder = temporaryFolder();
  const script = `#!/bin/sh\n[ -z "$SQUEUE_USERS" ] && [ "$SLURM_BITSTR_LEN" = 0 ] && echo '{"jobs": []}'\n`;
  writeFileSync(join(folder, "squeue"), script, { mode: 0o755 });
  const runner = new Runner(localTransport({ PATH: folder, SQUEUE_USERS: "alice" }), { readOnly: true });
  expect(await runner.run(slurmJobs("guest"))).toEqual([]);
  expect(farScript(slurmJobs("guest"), 1, "mark")).toMatch(/^unset SQUEUE_USERS$[^]*^export '?SLURM_BITSTR_LEN=0'?$/m);
});

test("a node's reason of many open brackets is read", () => {
  const reason = `fan${" [root@1".repeat(20_000)}`;
  const [node] = slurmNodes().parse(Buffer.from(`NodeName=a\n   Reason=${reason} [root@2026]\n`));
  expect(node.reason).toBe(reason);
  expect(slurmNodes().parse(Buffer.from(`NodeName=a\n   Reason=${reason}\n`))[0].reason).toBe(reason);
});

test("a very long word among a node's fields is passed over", () => {
  const [node] = slurmNodes().parse(Buffer.from(`NodeName=a ${"x".repeat(1_000_000)} State=IDLE\n`));
  expect(node).toMatchObject({ name: "a", states: ["IDLE"] });
});
