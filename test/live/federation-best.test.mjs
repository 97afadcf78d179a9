/** Ranking and placing jobs among pools that only the recipe's own output has joined. */
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startFederationLab } from "../lab/federation.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { capture } from "../setup/command.mjs";

const ALICE = { host: "desk", user: "alice" };
const PROGRAM = `#!/bin/sh
echo "$(hostname -s) $(cat in.txt) <$1> <$2> <$GREETING> $(sed -n 's/^RequestCpus = //p' "$_CONDOR_JOB_AD")"
echo made > "made.$1"
grep '^Requirements' "$_CONDOR_JOB_AD" > "needs.$1"
sleep "\${PAUSE:-0}"
exit "\${STATUS:-0}"
`;
const COMMON = `executable = run.sh
transfer_input_files = in.txt
output = out/$(Process)
environment = "GREETING='good day'"
arguments = "one 'two three'"
`;
/** Only the outside pool has so much memory. */
const LARGE = `${COMMON}request_memory = 5 GB\n`;
const onMachine = (host) => `${COMMON}should_transfer_files = YES\nrequirements = Machine == "${host}.lab.test"\n`;
const said = (host) => `${host} input <one> <two three> <good day> 1\n`;

let starting, lab, settings;
beforeEach(async (context) => {
  lab = await orSkip(
    context,
    (starting ??= startFederationLab({ hosts: { desk: { sshd: true }, partner: { sshd: true } } })),
  );
  settings ??= await lab.writeSettings();
});
afterAll(() => lab?.stop());

/** In alice's home on her workstation, which no other host sees. */
async function jobWith(text) {
  const script = `cd "$(mktemp -d "$HOME/my job-XXXX")" && mkdir out && echo input >in.txt && printf %s "$1" >run.sh && chmod +x run.sh && cat >job.sub && pwd`;
  const folder = (await lab.output("sh", ["-c", script, "sh", PROGRAM], { ...ALICE, input: text })).trim();
  return { file: join(folder, "job.sub"), read: (name) => readFileSync(join(folder, name), "utf8") };
}

/** On a machine that reaches every pool over ssh to the workstation. */
function onLaptop(name, text) {
  const folder = join(lab.dir, `on a laptop, ${name}`);
  mkdirSync(join(folder, "out"), { recursive: true });
  const files = { "job.sub": text, "run.sh": PROGRAM, "in.txt": "input\n" };
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
  chmodSync(join(folder, "run.sh"), 0o755);
  return { folder, pools: lab.pools.map((pool) => ({ ...pool, ssh: "desk.lab.test" })) };
}

async function poolkeeper(...args) {
  const own = args.includes("--settings") ? [] : ["--settings", settings];
  const result = await lab.poolkeeper([...args, ...own, "--format", "json"], ALICE);
  return { ...result, value: result.stdout === "" ? undefined : JSON.parse(result.stdout) };
}

async function fromLaptop(user, pools, args) {
  const own = ["--settings", await lab.writeSettings({ pools })];
  const env = await lab.laptop(user);
  return capture(process.execPath, [lab.bundle, ...args, ...own], { env: { ...env, XDG_STATE_HOME: env.HOME } });
}

const SEND = ["submit", "--best", "--wait", "--yes"];
const submitAndWait = (file, ...more) => poolkeeper(...SEND, file, ...more);
const outlooks = ({ pools }) => pools.map(({ pool, outlook }) => `${pool} ${outlook}`);
const succeeded = (result) => expect(result.status, result.stderr).toBe(0);

describe.concurrent("a job", () => {
  test("that only the outside pool fits goes by Condor-C, whole, and its output returns", async () => {
    const text = `${LARGE}requirements = TotalCpus > 4\nrequest_cpus = 2\nqueue\narguments = "next $$(OpSys)"\nrequest_cpus = 1\nrequest_memory = 200\nqueue\n`;
    const { file, read } = await jobWith(text);
    const { value: ranking } = await poolkeeper("rank", file);
    expect(outlooks(ranking)).toEqual(["outside now", "cluster never", "workstations never"]);
    expect(ranking.pools[0].route.kind).toBe("condor-c");
    expect(ranking.pools[2].reasons).toContain(
      "It asks for 5 GiB of memory, and the largest slot has 2 GiB of memory.",
    );
    expect(ranking.notes).toEqual(["meta is a meta collector, and no place to run."]);

    const result = await submitAndWait(file);
    succeeded(result);
    expect(result.value.at(-1).message).toBe("2 jobs finished, with exit code 0.");
    expect(read("out/0")).toBe("partner input <one> <two three> <good day> 2\n");
    expect(read("out/1")).toBe("partner input <next> <LINUX> <good day> 1\n");
    expect([read("made.one"), read("made.next"), read("job.sub")]).toEqual(["made\n", "made\n", text]);
    expect(read("needs.next")).toMatch(/TotalCpus > 4.*TARGET\.Memory >= RequestMemory/);
  });

  test("goes to its own pool's schedd, and --wait tells how it ended", async () => {
    const { file, read } = await jobWith(`${onMachine("desk").replace("GREETING", "STATUS=3 GREETING")}queue\n`);
    const { status, value, stderr } = await submitAndWait(file);
    expect(stderr).toContain("The route is its schedd desk.lab.test, as alice@lab.test.");
    expect([status, value.at(-1).message]).toEqual([1, expect.stringMatching(/^Job \d+\.0 exited with 3\.$/)]);
    expect(read("out/0")).toBe(said("desk"));
  });

  test("is spooled where the user says so, and its output is fetched", async ({ expect }) => {
    const { file, read } = await jobWith(`${COMMON}queue\n`);
    const sent = await poolkeeper("submit", "--best", "--yes", "--pool", "outside", "--route", "schedd", file);
    succeeded(sent);
    const command = /poolkeeper (fetch .*)$/.exec(sent.value[0].message)[1].split(" ");
    const fetch = async () => (await poolkeeper(...command, "--yes")).value[0].message;
    await expect.poll(fetch, { timeout: 120_000, interval: 2000 }).toMatch(/^The output of \d+ is in /);
    expect([read("out/0"), read("made.one")]).toEqual([said("partner"), "made\n"]);
  });

  test("flocks where that is the only way", async () => {
    const { file, read } = await jobWith(`${onMachine("node")}queue\n`);
    const result = await submitAndWait(file);
    succeeded(result);
    expect(result.stderr).toContain("The route is flocking from desk.lab.test");
    expect(read("out/0")).toBe(said("node"));
  });

  test("is sent on by Condor-C though the site makes jobs in a factory", async () => {
    const { file, read } = await jobWith(`${COMMON}queue 2\n`);
    const args = [...SEND, "--pool", "outside", "--settings", settings, file];
    succeeded(
      await lab.run("env", ["_CONDOR_SUBMIT_FACTORY_JOBS_BY_DEFAULT=true", "node", lab.bundle, ...args], ALICE),
    );
    expect([read("out/0"), read("out/1")]).toEqual([said("partner"), said("partner")]);
  });

  test("that a factory has yet to make is waited for", async ({ expect }) => {
    const { file } = await jobWith(`${onMachine("desk")}leave_in_queue = true\nmax_materialize = 1\nqueue 2\n`);
    const waiting = submitAndWait(file);
    // A finished job that stays in the queue holds the next one back.
    const finished = ["-constraint", "JobMaterializeLimit == 1 && JobStatus == 4"];
    for (const proc of [0, 1]) {
      const look = () => lab.output("condor_q", [...finished, "-af", "ProcId"], ALICE);
      await expect.poll(look, { timeout: 120_000, interval: 3000 }).toContain(`${proc}\n`);
      if (proc === 0) await lab.output("condor_qedit", [...finished, "LeaveJobInQueue", "false"], ALICE);
    }
    expect((await waiting).value.at(-1).message).toBe("2 jobs finished, with exit code 0.");
  });

  test("from over ssh is not fetched while another of its submission is unfinished", async ({ expect }) => {
    const text = `${onMachine("desk")}queue\nexecutable = /bin/true\nhold = true\nqueue\n`;
    const { folder, pools } = onLaptop("in two clusters", text);
    const sent = await fromLaptop("alice", pools, ["submit", "--best", "--yes", join(folder, "job.sub")]);
    const [, first] = /is clusters (\d+), \d+/.exec(sent.stdout);
    const args = ["fetch", "--dry-run", "--pool", "workstations", first];
    const refusal = async () => (await fromLaptop("alice", pools, args)).stderr;
    await expect.poll(refusal, { timeout: 120_000, interval: 2000 }).toContain("It has not finished: held (1).");
  });

  test("that is held ends the wait, with the reason", async () => {
    const { file } = await jobWith(`${onMachine("desk")}hold = true\nqueue\n`);
    const { status, value } = await submitAndWait(file);
    expect([status, value.at(-1).result]).toEqual([1, "unknown"]);
    expect(value.at(-1).message).toMatch(/is held: submitted on hold.* The jobs stay in the queue/);
  });

  test.for([
    ["condor-c", "Condor-C to partner.lab.test from desk.lab.test, over ssh"],
    ["schedd", "its schedd partner.lab.test, over ssh, by spooling"],
  ])("takes its files from a laptop over ssh, by %s, and its output comes back there", async ([route, way]) => {
    const { folder, pools } = onLaptop(route, `${LARGE}queue\n`);
    const result = await fromLaptop("alice", pools, [...SEND, join(folder, "job.sub"), "--route", route]);
    succeeded(result);
    expect(result.stderr).toContain(way);
    expect(["out/0", "made.one"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([
      said("partner"),
      "made\n",
    ]);

    const again = /poolkeeper fetch (--pool \S+ --schedd \S+) .* (\d+)$/m.exec(result.stdout);
    const plan = await fromLaptop("alice", pools, [
      "fetch",
      "--dry-run",
      ...again[1].split(" "),
      "--folder",
      folder,
      again[2],
    ]);
    expect(plan.stdout).toMatch(/It replaces 3 files there: .*made\.one/);
  });
});

test("an idle job is ranked among all the pools", async () => {
  const { file } = await jobWith(`${LARGE}queue\n`);
  const id = /^\d+\.0/.exec(
    await lab.output("sh", ["-c", 'cd "${1%/*}" && condor_submit -terse job.sub', "sh", file], ALICE),
  )[0];
  const { value } = await poolkeeper("rank", "--pool", "workstations", id);
  await lab.output("condor_rm", [id], ALICE);
  expect(value).toMatchObject({ subject: `job ${id}`, best: "outside" });
  expect(value.pools[0].room).toMatchObject({ slots: 1, couldFit: 1, roomEmpty: 3, waiting: 0, startsNow: 1 });
});

test("a job is ranked with the requests that the route's own condor_submit would give it", async () => {
  // From 25.2 on, a job that asks for no disk is given a GiB.
  const { file } = await jobWith(`${COMMON}requirements = RequestDisk < 1024 * 1024\nqueue\n`);
  expect(outlooks((await poolkeeper("rank", "--pool", "workstations", file)).value)).toEqual(["workstations now"]);
  succeeded(await submitAndWait(file, "--pool", "workstations"));
});

test("a file is counted and packed as the route's own condor_submit reads its if lines", async () => {
  const head = COMMON.replace("transfer_input_files = in.txt\n", "");
  const branches = "if version >= 24.0\nqueue 3\nelse\ntransfer_input_files = in.txt\nendif\n";
  const { folder, pools } = onLaptop("if lines", `${head}${branches}queue 2\n`);
  const where = ["--pool", "outside", join(folder, "job.sub")];
  const ranked = await fromLaptop("alice", pools, ["rank", "--format", "json", ...where]);
  succeeded(ranked);
  expect(JSON.parse(ranked.stdout).pools[0].room.startsNow).toBe(2);
  succeeded(await fromLaptop("alice", pools, [...SEND, ...where]));
  expect(readFileSync(join(folder, "out/1"), "utf8")).toBe(said("partner"));
});

test("a dry run says where, why and how, and queues nothing", async () => {
  const { file } = await jobWith(`${LARGE}queue\n`);
  const { stdout } = await lab.poolkeeper(["submit", "--best", "--dry-run", "--settings", settings, file], ALICE);
  expect(stdout).toContain("It goes to pool outside. The job could start now.");
  expect(stdout).toContain("Passed over: cluster (does not fit), workstations (does not fit).");
  expect(
    await lab.output("condor_q", ["-constraint", "JobUniverse == 9 && JobStatus != 4", "-af", "ClusterId"], ALICE),
  ).toBe("");
});

test("what cannot travel is refused, with the cause", async () => {
  const { file } = await jobWith("executable = run.sh\nshould_transfer_files = NO\nrequest_memory = 5 GB\nqueue\n");
  const { status, stderr } = await poolkeeper("submit", "--best", "--yes", file);
  expect(status).toBe(1);
  expect(stderr).toContain("Condor-C from workstations cannot be used.\n   The job has should_transfer_files = NO");
});

test("without a token on the access point, Condor-C is refused before the job can sit idle", async () => {
  const { file } = await jobWith(`${LARGE}queue\n`);
  // Bob can read the outside pool by logging in there, but the recipe gave his workstation account no token for it.
  const pools = lab.pools.map((pool) => ({
    ...pool,
    ssh: "desk.lab.test",
    ...(pool.name === "outside" && { ssh: "partner.lab.test" }),
  }));
  const { status, stderr } = await fromLaptop("bob", pools, [...SEND, file, "--route", "condor-c"]);
  expect(status).toBe(1);
  expect(stderr).toContain("1. outside: can start now, but cannot be chosen");
  expect(stderr).toMatch(/Condor-C from workstations cannot be used.* no token .*The job would stay idle for ever/s);
  expect(await lab.output("condor_q", ["bob", "-af", "ClusterId"], ALICE)).toBe("");
});

test("a read-only pool gets no job, though links lead to it", async () => {
  const { file } = await jobWith(`${COMMON}queue\n`);
  const pools = lab.pools.map((pool) => (pool.name === "workstations" ? pool : { ...pool, readOnly: true }));
  const { value } = await poolkeeper("rank", file, "--settings", await lab.writeSettings({ pools }));
  for (const name of ["cluster", "outside"]) {
    expect(value.pools.find(({ pool }) => pool === name)).toMatchObject({
      eligible: false,
      reasons: expect.arrayContaining([expect.stringContaining(`Pool ${name} is read-only.`)]),
    });
  }
});

test("pools that are read through the meta collector rank as they do when polled", async () => {
  const { file } = await jobWith(`${COMMON}queue\n`);
  const pools = lab.pools.map((pool) => (pool.meta || pool.name === "outside" ? pool : { ...pool, via: "meta" }));
  const shape = async (...more) => {
    const { value } = await poolkeeper("rank", file, ...more);
    return Object.fromEntries(value.pools.map(({ pool, route, room }) => [pool, [route, room.slots, room.roomEmpty]]));
  };
  expect(await shape("--settings", await lab.writeSettings({ pools }))).toEqual(await shape());
});

test("a job is not left to wait on a flocking link that is broken", async ({ onTestFinished }) => {
  const { file } = await jobWith(`${onMachine("node")}queue\n`);
  onTestFinished(await lab.override("desk", ["FLOCK_TO ="]));
  const reasons = async () => (await poolkeeper("rank", "--pool", "cluster", file)).value.pools[0].reasons.join();
  await expect
    .poll(reasons, { timeout: 60_000 })
    .toMatch(/Flocking from workstations cannot be used.*FLOCK_TO is empty/);
});

test("--wait ends when the other schedd is lost, and the job is kept", async () => {
  const { file } = await jobWith(`${LARGE.replace("GREETING", "PAUSE=600 GREETING")}queue\n`);
  const waiting = submitAndWait(file);
  const running = () =>
    lab.output("condor_q", ["-constraint", "JobUniverse == 9 && JobStatus == 2", "-af", "Owner"], ALICE);
  await expect.poll(running, { timeout: 90_000, interval: 1000 }).toBe("alice\n");
  await lab.stopDaemon("schedd", { host: "partner" });
  const { status, value } = await waiting;
  expect([status, value.at(-1).result]).toEqual([1, "unknown"]);
  expect(value.at(-1).message).toMatch(/cannot reach the other pool's schedd.*The jobs stay in the queue/);
});

test("with one pool cut off, it is unknown and the rest are ranked", async ({ onTestFinished }) => {
  const { file } = await jobWith(`${COMMON}queue\n`);
  await lab.cutOff("outside");
  onTestFinished(() => lab.reconnect("outside"));
  const { status, value } = await poolkeeper("rank", file);
  expect([status, ...outlooks(value)]).toEqual([0, "workstations now", "cluster now", "outside unknown"]);
  expect(value.pools[2]).toEqual({
    pool: "outside",
    outlook: "unknown",
    eligible: false,
    reasons: [expect.stringMatching(/^It could not be read/)],
  });
});
