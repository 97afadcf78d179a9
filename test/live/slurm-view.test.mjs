/** The Slurm view's requests, against real HTCondor and Slurm daemons. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { startSlurmLab } from "../lab/slurm.mjs";
import { output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { userWith } from "./pool-user.mjs";

const HEAD = "head.lab.test";
const duty = "slurm/guest";
const SMALL = { count: 1, cores: 1, memoryMiB: 512, gpus: 0 };

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startSlurmLab({ hosts: { head: { sshd: true } } })));
});
afterAll(() => lab?.stop());

const soon = (probe) => expect.poll(probe, { timeout: 90_000, interval: 500 });

/** The guest is in the workspace's settings. */
async function open({
  env = { ...lab.envFor("pilot"), HOME: temporaryFolder() },
  pool = {},
  guest = {},
  trusted,
} = {}) {
  const user = userWith(env);
  function write(changes) {
    const settings = { version: 1, pools: [{ name: "lab", ...pool }], slurm: [{ ...lab.entry, ...guest, ...changes }] };
    writeFileSync(join(user.home, "poolkeeper.jsonc"), JSON.stringify(settings));
  }
  write();
  const sidebar = await user.sidebar({ trusted });
  const { ask } = sidebar;
  const rows = () => sidebar.rows("slurm");
  return {
    ...{ ...user, ...sidebar, write, rows },
    /** After a refresh, which spares the test the wait for the next poll. */
    async row(label) {
      await sidebar.show("slurm");
      await ask("refresh");
      return (await rows()).find((row) => row.label.match(label));
    },
    carryOut: async (request, params) => ask("run", await ask(request, { duty, ...params })),
  };
}

async function sbatch(user, ...options) {
  const id = await lab.sbatch(user, "sleep 600", "--time=20", ...options);
  onTestFinished(() => lab.slurm("scancel", [id]));
  return id;
}

test("a waiting job gets the pilot that the plan shows, which is joined to it, and retires", async () => {
  const view = await open();
  const job = await sbatch("alice", "--job-name=fit", "--cpus-per-task=2", "--mem=1G");
  await soon(() => view.row(`^${job} fit$`)).toMatchObject({ description: expect.stringMatching(/^alice · without/) });
  expect(await view.row("to launch$")).toMatchObject({ label: "1 pilot to launch", description: "2 cores, 1 GiB" });

  expect(await view.carryOut("planLaunch")).toMatchObject([{ result: "done" }]);
  await soon(async () => (await view.row("^guest-"))?.description).toMatch(
    /^busy · 2 cores, 1 GiB · ep[12].* · job \d/,
  );
  const pilot = await view.row("^guest-");
  expect(await view.row("^guest$")).toMatchObject({ description: expect.stringMatching(/^1 of 8 pilots, 2 of/) });
  expect((await view.ask("rows", { view: "slurm", parent: pilot.id, offset: 0, limit: 9 })).rows).toMatchObject([
    { label: `${job} fit`, description: "running · alice" },
  ]);
  expect(await view.ask("poolDocument", { uri: pilot.documents.ad })).toContain('Owner = "pilot"');
  await soon(() => view.ask("poolDocument", { uri: pilot.documents.errorOutput })).toContain(
    `${pilot.label} has registered`,
  );

  expect((await view.ask("retirable", { duty })).candidates).toMatchObject([{ value: pilot.target }]);
  expect(await view.carryOut("planRetire", { targets: [pilot.target] })).toMatchObject([{ result: "done" }]);
  await soon(() => view.row("^guest-")).toMatchObject({ status: "draining" });
  await lab.slurm("scancel", [job]);
  await soon(() => view.row("^Pilots$")).toMatchObject({ description: "none" });
  expect(view.actionLog().map(({ action, event }) => `${action} ${event}`)).toContain("slurm-retire finished");
});

test("while slurmctld is down the pilots are still read, and Slurm's rows are stale", async () => {
  const view = await open();
  await view.carryOut("planLaunch", { order: SMALL });
  await soon(async () => (await view.row("^guest-"))?.description).toMatch(/^idle/);
  await lab.stopSlurmctld();
  try {
    await view.row("");
    await soon(async () => (await view.rows()).find(({ kind }) => kind === "pilot").status).toBe("ok");
    const rows = await view.rows();
    expect(rows.find(({ status }) => status === "failed").label).toContain("slurmctld");
    expect(rows.find(({ label }) => label === "Waiting jobs").status).toBe("stale");
    expect(rows.flatMap(({ commands = [] }) => commands)).toEqual(["startController"]);
  } finally {
    await lab.startSlurmctld();
  }
  await soon(async () => (await view.row("^guest-"))?.commands).toEqual(["retirePilot"]);
});

test("a killed pilot's node is stale, and is deleted on another host after one login prompt", async () => {
  const near = await open();
  if (!(await near.row("^guest-"))) await near.carryOut("planLaunch", { order: SMALL });
  await soon(async () => (await near.row("^guest-"))?.description).toMatch(/^idle/);
  const { label, target } = await near.row("^guest-");
  await lab.output("condor_vacate_job", ["-fast", target], { user: "pilot" });

  // An execute host's tools are HTCondor's alone.
  const env = await lab.laptop("pilot", { toolsOf: "ep1" });
  await output("ssh-keygen", ["-p", "-a", "1", "-P", "", "-N", "open sesame", "-f", join(env.HOME, ".ssh/head")]);
  const far = await open({ env, guest: { ssh: HEAD } });
  const asked = [];
  far.connection.onRequest("poolkeeper/sshPrompt", ({ host }) => asked.push(host) && "open sesame");
  await soon(() => far.row("^Stale nodes$")).toMatchObject({ status: "warning" });
  expect(await far.carryOut("planRetire", { targets: [label] })).toMatchObject([{ result: "done" }]);
  expect(await lab.slurm("sinfo", ["--Node", "--format=%N"])).not.toContain(label);
  expect(asked).toEqual([HEAD]);
});

test("a plan lapses with its guest's settings, and an order over the caps is refused", async () => {
  const view = await open();
  const plan = await view.ask("planLaunch", { duty, order: SMALL });
  view.write({ caps: { pilots: 0, cores: 0 } });
  await expect(view.ask("run", plan)).rejects.toThrow("The settings of guest have changed");
  await expect(view.ask("planLaunch", { duty, order: SMALL })).rejects.toThrow(/cap/);
  expect(view.actionLog()).toEqual([]);
});

test("a read-only pool's guest is shown, and is offered nothing", async () => {
  const view = await open({ pool: { readOnly: true } });
  const told = [];
  view.connection.onNotification("poolkeeper/dutiesChanged", ({ changeable }) => void told.push(changeable));
  await soon(() => view.row("^Controller$")).toMatchObject({ description: "not running" });
  expect((await view.rows()).flatMap(({ commands }) => commands)).toEqual([]);
  expect(told.at(-1)).toEqual([]);
  expect(await view.ask("dutyCandidates", { command: "launchPilots" })).toEqual({
    candidates: [],
    notes: [expect.stringContaining("read-only")],
  });
  await expect(view.ask("planLaunch", { duty, order: SMALL })).rejects.toThrow("read-only");
  await expect(view.ask("planControllerStart", { duty, as: "job" })).rejects.toThrow("read-only");
});

test("an untrusted workspace's guest does not count", async () => {
  const view = await open({ trusted: false });
  expect(await view.row("")).toBeUndefined();
  await expect(view.ask("planLaunch", { duty, order: SMALL })).rejects.toThrow(`have no ${duty}`);
});
