/** Batches and requests on a real schedd, with tokens from a real manager. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { startVmLab } from "../lab/vm.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { fleetOf } from "./fleet-submit-support.mjs";
import { userWith } from "./pool-user.mjs";
import { until } from "./slurm-controller-support.mjs";

const caps = { guests: 4, waiting: 3 };
const KILLED = 137;
const config = [
  "SUBMIT_REQUIREMENT_NAMES = Small",
  "SUBMIT_REQUIREMENT_Small = RequestCpus < 64",
  'SUBMIT_REQUIREMENT_Small_REASON = "Too many cores."',
];

vi.setConfig({ testTimeout: 600_000 });

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startVmLab({ boot: false, hosts: { ap: { sshd: true, config } } })));
});
afterAll(() => lab?.stop());

const claimsOf = (token) => JSON.parse(Buffer.from(token.split(".")[1], "base64url"));
const gone = (fleet) => until("its jobs and records to leave", async () => (await fleet.queued()).length === 0);

// This one reads the history, which the next wipes.
test("each guest has a private seed with a token of its own, which is nowhere else", async () => {
  const fleet = await fleetOf(lab, "secret", { caps });
  expect(await fleet.vm("submit", "--count", "5000", "--memory", "1G", "--yes")).toMatchObject({ status: 0 });
  const names = await fleet.values("PoolkeeperGuest");
  expect(await fleet.seeds()).toEqual(names.map((name) => `${name}.iso`).sort());
  expect(await fleet.shell(`stat -c %a ${fleet.folder}/seeds ${fleet.folder}/seeds/*`)).toBe("700\n600\n600\n600\n");

  const [first] = await fleet.waiting();
  expect(await fleet.vm("remove", first, names[1], "9999.0", "--yes")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("9999.0: failed: It is no guest"),
  });
  expect(await fleet.round()).toMatchObject({ status: 0 });
  const [request] = await fleet.requests();
  expect(request).toMatchObject({ count: 5000, owed: 4995, queued: 3, ended: 2, vm: { memoryMiB: 1024 } });
  expect(await fleet.values("PoolkeeperGuestMemory")).toEqual(["1024", "1024", "1024"]);

  const tokens = [...new Set(await fleet.tokens())];
  expect(tokens).toHaveLength(5);
  const expiries = tokens.map((token) => String(claimsOf(token).exp));
  expect(expiries).toEqual(expect.arrayContaining(await fleet.values("PoolkeeperTokenExpires")));
  for (const trace of await fleet.traces()) {
    expect(trace).toContain(request.id);
    for (const token of tokens) expect(trace).not.toContain(token.split(".")[2]);
  }

  await fleet.ageSeeds();
  await fleet.round();
  expect(await fleet.seeds()).toEqual((await fleet.values("PoolkeeperGuest")).map((name) => `${name}.iso`).sort());

  expect(await fleet.vm("cancel", request.id, "--yes")).toMatchObject({
    status: 0,
    stdout: `Request ${request.id} is cancelled.\n`,
  });
  expect(await fleet.seeds()).toEqual([]);
  await gone(fleet);
});

test.concurrent(
  "killed after each change in turn, with no history, the controller serves exactly the count",
  async () => {
    const fleet = await fleetOf(lab, "killed", { caps: { guests: 2, waiting: 2 } });
    await fleet.vm("submit", "--count", "7", "--yes");
    await fleet.round();
    let [served, kills] = [0, 0];
    // A full round counts, removes a job whose token is old, writes the launcher and the seeds, and submits.
    for (let turn = 1; (await fleet.requests()).length > 0; turn++) {
      const [ending, expiring, extra] = await fleet.waiting();
      expect(extra).toBeUndefined();
      await fleet.asPilot("condor_rm", ending);
      served++;
      if (expiring && turn <= 5) await fleet.asPilot("condor_qedit", expiring, "PoolkeeperTokenExpires", "1");
      if ((await fleet.round({ after: turn })).status === KILLED) kills++;
      await lab.output("sh", ["-c", ': >"$(condor_config_val HISTORY)"'], { user: "root" });
      await fleet.round();
    }
    expect({ served, kills }).toEqual({ served: 7, kills: 5 });
    await gone(fleet);
    await fleet.ageSeeds();
    await fleet.round();
    expect(await fleet.seeds()).toEqual([]);
  },
);

test.concurrent("a plan shows the file and the hosts, and mints and writes nothing", async () => {
  const fleet = await fleetOf(lab, "dry", { caps });
  const [plan] = JSON.parse((await fleet.vm("submit", "--count", "5000", "--dry-run", "--format", "json")).stdout);
  expect(plan).toMatchObject({
    ...{ target: "5000 guests", result: "planned", hosts: { able: 0 } },
    submitFile: expect.stringContaining("universe = vanilla"),
    consequences: expect.arrayContaining([expect.stringContaining("The other 4997 need a controller")]),
    commands: expect.arrayContaining([expect.stringMatching(/^sudo -n \S+ 3 86400$/)]),
  });
  const unasked = await fleet.vm("submit");
  expect(unasked).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/queue guest[^]*could run it[^]*Add --yes/),
  });
  expect(await fleet.queued()).toEqual([]);
  await fleet.shell(`test ! -e ${fleet.folder}`);
});

test.concurrent(
  "a command that is killed before its record leaves one batch, which is reported and can be cancelled",
  async () => {
    const fleet = await fleetOf(lab, "cut", { caps });
    expect(await fleet.run(["vm", "submit", "--count", "9", "--yes"], { after: 3 })).toMatchObject({ status: KILLED });
    const [id, ...others] = await fleet.values("PoolkeeperRequest");
    expect(others).toEqual([id, id]);
    expect((await fleet.vm("requests")).stderr).toContain(`Request ${id} has VM jobs and no record`);
    expect(await fleet.vm("cancel", id, "--yes")).toMatchObject({ status: 0 });
    expect(await fleet.seeds()).toEqual([]);
    await gone(fleet);
  },
);

test.concurrent("a request that is cancelled while its batch is being seeded gets no more guests", async () => {
  const fleet = await fleetOf(lab, "raced", { caps });
  await fleet.vm("submit", "--count", "9", "--yes");
  await fleet.round();
  await fleet.asPilot("condor_rm", ...(await fleet.waiting()));
  const then = `condor_rm -constraint 'PoolkeeperKind == "request" && PoolkeeperName == "vms/raced"' >/dev/null`;
  expect((await fleet.round({ after: 3, then })).stdout).toMatch(/The queue has changed.*No VM job was submitted/);
  await gone(fleet);
});

test.concurrent("a bad image, or a lifetime that will not do, leaves nothing behind", async () => {
  const fleet = await fleetOf(lab, "bad", { caps });
  expect(await fleet.vm("submit", "--image", fleet.settings, "--yes")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`The image ${fleet.settings}`),
  });
  const greedy = await fleetOf(lab, "bad", { caps, tokenHours: 10_000 });
  expect(await greedy.vm("submit", "--yes")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /failed: .*No token was minted on .*Give a lifetime from 1 to.*lower the fleet's tokenHours/,
    ),
  });
  const brief = await fleetOf(lab, "bad", { caps, tokenHours: 0.25 });
  expect((await brief.vm("submit", "--yes")).stderr).toContain("Raise its tokenHours above its joinMinutes");
  await fleet.shell(`test ! -e ${fleet.folder}`);
  expect(await fleet.queued()).toEqual([]);
});

test.concurrent("an interruption before the submission is a failure, and leaves no doubt", async () => {
  const fleet = await fleetOf(lab, "early", { caps });
  const then = "kill -INT $PPID; exec sleep 100";
  const { stdout } = await fleet.run(["vm", "submit", "--yes", "--format", "json"], { after: 1, then });
  expect(JSON.parse(stdout)).toMatchObject([{ result: "failed" }]);
  expect(await fleet.queued()).toEqual([]);
});

test.concurrent("a batch that the schedd refuses has failed, and leaves no request", async () => {
  const fleet = await fleetOf(lab, "refused", { caps });
  expect(await fleet.vm("submit", "--cores", "64", "--yes")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/1 guest: failed: [^]*Too many cores[^]*No VM job was submitted/),
  });
  expect(await fleet.queued()).toEqual([]);
});

test.concurrent("a guest that runs and never joins is owed again", async () => {
  const fleet = await fleetOf(lab, "silent", { caps, requirements: undefined, joinMinutes: 0.02 });
  await fleet.vm("submit", "--yes");
  await until("a second guest", async () => (await fleet.round()) && (await fleet.seeds()).length === 2);
  expect(await fleet.requests()).toMatchObject([{ count: 1, owed: 0, queued: 1, ended: 0 }]);
});

test.concurrent("a guest that joined, and is silent with an expired token, has counted", async () => {
  const fleet = await fleetOf(lab, "served", { caps, requirements: undefined, joinMinutes: 0.02 });
  await fleet.vm("submit", "--yes");
  const running = ["-constraint", 'PoolkeeperName =?= "served" && JobStatus == 2'];
  await until("it to run", () => fleet.asPilot("condor_q", ...running, "-af", "ClusterId"));
  await fleet.asPilot("condor_qedit", ...running, `PoolkeeperJoined=${2 ** 31}`, "PoolkeeperTokenExpires=1");
  await until("the request to be finished", async () => (await fleet.round()) && (await fleet.requests()).length === 0);
  expect(await fleet.seeds()).toHaveLength(1);
});

test.concurrent("plain VM jobs are anyone's, and get no seed and no tag", async () => {
  const settings = await lab.writeSettings();
  const args = ["vm", "submit", "--no-fleet", "--pool", "lab", "--image", lab.entry.image, "--count", "2"];
  const more = ["--requirements", "false", "--settings", settings, "--yes"];
  expect(await lab.run("node", [lab.bundle, ...args, ...more], { user: "alice" })).toMatchObject({ status: 0 });
  const ads = await lab.output("condor_q", ["alice", "-af", "PoolkeeperKind", "TransferInput"]);
  expect(ads).toBe(`undefined ${lab.entry.image}\n`.repeat(2));
});

test("over ssh, from a machine with no HTCondor, the seeds reach the access point whole", async () => {
  const fleet = await fleetOf(lab, "afar", { caps });
  const settings = JSON.parse(readFileSync(fleet.settings, "utf8"));
  const pools = settings.pools.map((pool) => ({ ssh: "ap.lab.test", ...pool }));
  const file = join(temporaryFolder({ "s.jsonc": JSON.stringify({ ...settings, pools }) }), "s.jsonc");
  const user = userWith(await lab.laptop("pilot"));
  const { value, stderr } = await user.json("vm", "submit", "--count", "2", "--yes", "--settings", file);
  expect(value, stderr).toMatchObject([{ result: "done", message: expect.stringContaining("of which 2 went") }]);
  const tokens = [...new Set(await fleet.tokens())];
  expect([await fleet.waiting(), tokens]).toMatchObject([{ length: 2 }, { length: 2 }]);
  for (const token of tokens) expect(JSON.stringify(user.actionLog())).not.toContain(token.split(".")[2]);
});
