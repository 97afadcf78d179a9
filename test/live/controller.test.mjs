/** The built command, with a real Slurm guest as its duty. The tests run in order, on one lab. */
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startSlurmLab } from "../lab/slurm.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { userWith } from "./pool-user.mjs";

const HEAD = "head.lab.test";
const FOLDER = ".local/share/poolkeeper/controller/slurm-guest";
const UNIT = ".config/systemd/user/poolkeeper-slurm-guest.service";

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(
    context,
    (starting ??= startSlurmLab({ hosts: { head: { sshd: true, config: ["MASTER_BACKOFF_CONSTANT = 1"] } } })),
  );
});
afterAll(() => lab?.stop());

const onHead = (script, user = "pilot", input) => lab.output("sh", ["-ec", `cd; ${script}`], { user, input });
const jobsOf = async (kind) => {
  const query = ["-allusers", "-constraint", `PoolkeeperKind == "${kind}"`, "-af", "ClusterId"];
  return (await lab.output("condor_q", query)).split("\n").slice(0, -1);
};

function userOf(env, pool) {
  const user = userWith(env, []);
  const file = join(user.home, "config/poolkeeper/poolkeeper.jsonc");
  const configure = (changes) => {
    const settings = { version: 1, controller: { interval: 1 }, pools: [{ name: "lab", ...pool }], slurm: [lab.entry] };
    writeFileSync(file, JSON.stringify({ ...settings, ...changes }));
  };
  configure();
  const status = async () => (await user.json("controller", "status")).value[0];
  return { ...user, configure, status, change: (...args) => user.run("controller", ...args, "--yes") };
}

function startCopy(user) {
  const child = user.start("run", "--format", "json");
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGCONT");
    child.kill();
    await exited;
  });
  const lines = [];
  createInterface(child.stdout).on("line", (line) => lines.push(JSON.parse(line)));
  const said = (code) => lines.filter((line) => line.code === code);
  return { child, exited, said, says: (code) => waitFor(`"${code}" in the log`, () => said(code)[0]) };
}

describe("run", () => {
  test("--dry-run prints the plan, and leaves no lease, job or line in the action log", async () => {
    const user = userOf(lab.envFor("pilot"));
    const job = await lab.sbatch("alice", "true");
    onTestFinished(() => lab.slurm("scancel", [job]));
    const { status, stdout } = await user.run("run", "--dry-run");
    expect(stdout).toMatch(/slurm\/guest: .*\n(.*\n)* {2}\$ condor_submit /);
    expect([status, await jobsOf("lease"), await jobsOf("slurm"), user.actionLog()]).toEqual([0, [], [], []]);
    expect(await user.status()).toMatchObject({ state: "stopped", installed: [] });
  });

  test("--once exits 1 when it cannot see, and the status tells why", async () => {
    const user = userOf(lab.envFor("pilot"));
    expect((await user.run("run", "--once")).status).toBe(0);
    await lab.stopSlurmctld();
    onTestFinished(() => lab.startSlurmctld());
    expect(await user.run("run", "--once")).toMatchObject({ status: 1, stdout: expect.stringContaining("error") });
    expect((await user.run("controller", "status")).stdout).toMatch(/not running.*\n.*was not finished: .*slurmctld/i);
  });

  test("a killed copy is replaced at once, and one that is asked to stop gives way and exits 0", async () => {
    const user = userOf(lab.envFor("pilot"), { deadline: 600 });
    const first = startCopy(user);
    await first.says("summary");
    const second = startCopy(user);
    expect(await second.says("standing-by")).toMatchObject({ version: 1, level: "info", duty: "slurm/guest" });
    expect((await user.status()).running.pid).toBe(first.child.pid);
    expect((await user.change("stop")).stderr).toContain("started by hand");

    first.child.kill("SIGKILL");
    await second.says("summary");
    expect(second.said("standing-by")).toHaveLength(1);
    second.child.kill("SIGINT");
    expect(await second.exited).toEqual([0, null]);
    expect(await user.status()).toMatchObject({ state: "stopped", lastDecision: { finished: true } });
  });

  test("a stopped holder is replaced, over ssh, when its lease runs out, and wakes to do nothing", async () => {
    const [near, far] = [
      userOf(lab.envFor("pilot"), { deadline: 4 }),
      userOf(await lab.laptop("pilot"), { ssh: HEAD }),
    ];
    const holder = startCopy(near);
    await holder.says("summary");
    holder.child.kill("SIGSTOP");
    const job = await lab.sbatch("alice", "true");
    const other = startCopy(far);
    await other.says("move-done");
    holder.child.kill("SIGCONT");
    await holder.says("standing-by");
    expect(near.actionLog()).toEqual([]);
    expect(await jobsOf("slurm")).toHaveLength(1);
    await lab.slurm("scancel", [job]);
  });

  test("broken settings stop the work until they are mended", async () => {
    const user = userOf(lab.envFor("pilot"));
    const copy = startCopy(user);
    await copy.says("summary");
    user.configure({ controller: { intervall: 1 } });
    expect((await copy.says("bad-settings")).message).toContain("intervall");
    expect(await user.run("run", "--once")).toMatchObject({ status: 1, stderr: expect.stringContaining("intervall") });
    await waitFor("the lease to be given back", async () => {
      return (await userOf(lab.envFor("pilot")).status()).state === "stopped";
    });
    user.configure();
    await waitFor("the work to go on", () => copy.said("leading").length === 2);
  });
});

describe("install over ssh", () => {
  const laptop = async (user = "pilot") => userOf(await lab.laptop(user), { ssh: HEAD });
  const runsAnew = (user, { pid }) =>
    waitFor("a new process to make a round", async () => {
      const { running } = await user.status();
      return running?.pid !== pid && running;
    });

  test("another account, a missing or old Node, a dry run and a missing --yes each leave nothing behind", async () => {
    expect((await (await laptop("admin")).change("install")).stderr).toContain("must be pilot's");
    const user = await laptop();
    expect((await user.change("install", "--node", "/no/node")).stderr).toContain("Install Node 20 or later");
    await onHead(
      `cat >old-node; chmod +x old-node`,
      "pilot",
      `#!/bin/sh\nnode "$@" | sed 's/"version":"[0-9]*/"version":"18/'`,
    );
    expect((await user.change("install", "--node", "./old-node")).stderr).toContain("Node 20");
    expect((await user.run("controller", "install", "--dry-run")).stdout).toContain("$ condor_submit");
    await onHead(`ln -s "$(command -v node)" my-node`);
    expect((await user.change("install", "--node", "./my-node")).stderr).toContain("absolute path");
    const unasked = await user.run("controller", "install");
    expect(unasked).toMatchObject({ status: 2, stderr: expect.stringMatching(/\$ # write .*poolkeeper.cjs\n/) });
    expect(unasked.stderr).not.toContain("sh -c");
    expect(await onHead("ls -A")).not.toContain(".local");
  });

  test("as a job, it comes back after a crash and a restart of the schedd, upgrades, and stops", async () => {
    const user = await laptop();
    expect(await user.change("install")).toMatchObject({ status: 0, stdout: expect.stringContaining("runs as job") });
    const { running } = await user.status();
    expect(running).toMatchObject({ host: HEAD, as: "job" });
    expect(await onHead(`cat ${FOLDER}/poolkeeper.jsonc`)).not.toContain("ssh");

    expect((await user.status()).differs).toBeUndefined();
    user.configure({ controller: { interval: 2 }, slurm: [{ ...lab.entry, idleMinutes: 7 }] });
    expect((await user.status()).message).toContain("Its settings differ from yours in: idleMinutes, interval.");
    user.configure();

    // As when the home folder is not mounted yet.
    await onHead(`mv ${FOLDER}/start .; kill -KILL ${running.pid}`);
    await waitFor("the job to be held", async () => (await user.status()).installed[0].state === "held");
    await onHead(`mv start ${FOLDER}`);
    const second = await runsAnew(user, running);
    await lab.stopDaemon("schedd");
    await lab.startDaemon("schedd");
    const third = await runsAnew(user, second);
    await lab.signal("schedd", "SIGKILL");
    await runsAnew(user, third);
    await waitFor(
      "one copy to be left",
      async () => (await lab.run("pgrep", ["-cf", "poolkeeper.cjs"])).stdout === "1\n",
    );
    const job = await lab.sbatch("bob", "true");
    await waitFor("the Slurm job to end", async () => {
      return (await lab.slurm("squeue", ["-h", "-t", "all", "-j", job, "-o", "%T"])).trim() === "COMPLETED";
    });

    const [old] = await jobsOf("controller");
    await onHead(`echo // Mine. >>${FOLDER}/poolkeeper.jsonc`);
    expect(await user.change("install")).toMatchObject({ status: 0, stderr: expect.stringContaining("and kept as") });
    expect(await onHead(`cat ${FOLDER}/*.old`)).toContain("// Mine.");
    await waitFor("the old job to leave", async () => !(await jobsOf("controller")).includes(old));
    expect(await jobsOf("controller")).toHaveLength(1);

    expect((await user.change("stop")).status).toBe(0);
    expect(await jobsOf("controller")).toEqual([]);
    await waitFor("its process to end", async () => (await lab.run("pgrep", ["-f", "poolkeeper.cjs"])).status === 1);
    expect(await user.status()).toMatchObject({ state: "stopped", installed: [] });
    expect(await onHead(`cat ${FOLDER}/errors.txt; tail -n 1 ${FOLDER}/log.jsonl`)).toMatch(/^{.*"code":"stopped"/);
  });

  test("as a unit, it needs lingering and systemd, spares the user's own unit, replaces a job, and is uninstalled", async () => {
    const user = await laptop();
    const install = () => user.change("install", "--as", "systemd");
    const standIn = readFileSync(new URL("controller-systemctl.sh", import.meta.url));
    expect((await install()).stderr).toContain('Have root run "loginctl enable-linger pilot"');
    await onHead("mkdir -p /var/lib/systemd/linger; touch /var/lib/systemd/linger/pilot", "root");
    await onHead(`mkdir -p .config/systemd/user; echo '[Unit]' >${UNIT}`);
    expect((await install()).stderr).toContain("was not written by Poolkeeper");
    expect(await onHead(`cat ${UNIT}; rm ${UNIT}`)).toBe("[Unit]\n");

    expect((await install()).stderr).toContain("Could not run systemctl --user daemon-reload");
    expect(await user.change("install", "--as", "job")).toMatchObject({ status: 0 });

    await onHead("cat >/usr/local/bin/systemctl; chmod 755 /usr/local/bin/systemctl", "root", standIn);
    const { status, stderr } = await install();
    expect(status, stderr).toBe(0);
    expect(stderr).toContain("It replaces job");
    await waitFor("the job to leave", async () => (await jobsOf("controller")).length === 0);
    expect(await user.status()).toMatchObject({ running: { as: "systemd" }, installed: [{ state: "active" }] });
    expect(await onHead(`XDG_RUNTIME_DIR=$HOME systemd-analyze --user verify ${UNIT} 2>&1`)).toBe("");
    expect((await (await laptop("admin")).change("stop")).stderr).toContain("logs in there as pilot");

    expect(await user.change("uninstall")).toMatchObject({ status: 0 });
    expect(await user.status()).toMatchObject({ state: "stopped", installed: [] });
    expect(await onHead(`ls .config/systemd/user ${FOLDER}`)).not.toMatch(/service|start|cjs/);
  });
});
