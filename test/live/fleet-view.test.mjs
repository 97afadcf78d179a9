/** The Virtual Machines view's requests, against two real pools. */
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { orSkip } from "../setup/or-skip.mjs";
import { failALaunch, joinAGuest, startFleetLab, submitPayloads, writeFleet } from "../support/vm-view.mjs";
import { userWith } from "./pool-user.mjs";

let starting, lab, duty;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startFleetLab({ caps: { guests: 2, waiting: 2 } })));
  duty = `vms/${lab.entry.name}`;
});
afterAll(() => lab?.stop());

const soon = (probe) => expect.poll(probe, { timeout: 120_000, interval: 500 });

async function open(changes, env = lab.env) {
  const user = userWith(env);
  const write = (more) => writeFleet(user.home, lab, more);
  await write(changes);
  const sidebar = await user.sidebar();
  const { ask } = sidebar;
  /** After a refresh, which spares the test the wait for the next poll. */
  async function rows() {
    await sidebar.show("vms");
    await ask("refresh");
    return sidebar.rows("vms");
  }
  return {
    ...{ ...user, ask, write, rows },
    row: async (label) => (await rows()).find((row) => row.label.match(label)),
    carryOut: async (request, params) => ask("run", await ask(request, params)),
  };
}

test("a request's guest is tied to its host, slot and payload, outlasts a collector, and is removed", async () => {
  const view = await open();
  const answers = { destination: duty, count: "5000" };
  const check = (image, final) => view.ask("checkVmAnswer", { answers: { ...answers, image }, key: "image", final });
  expect(await check("/etc/passwd", false)).toBeNull();
  expect(await check("/etc/passwd", true)).toMatch(/^The image \/etc\/passwd on ap/);
  expect(await view.ask("previewVmJob", { answers })).toMatchObject({
    submitFile: expect.stringContaining("universe = vanilla"),
    hosts: [expect.stringMatching(/^1 of 1 host could run it/)],
  });
  expect(await view.carryOut("planVmJob", { answers })).toMatchObject([{ result: "done" }]);

  const name = await joinAGuest(lab);
  await submitPayloads(lab, 1);
  await soon(async () => (await view.row(name))?.description).toMatch(/^busy · 1 core, 768 MiB · vmhost/);
  const guest = await view.row(name);
  const tied = (await view.rows()).filter(({ id }) => id.startsWith(guest.id.slice(0, -1)));
  const ads = await Promise.all(tied.map(({ documents }) => view.ask("poolDocument", { uri: documents.ad })));
  expect(ads[0]).toContain(`PoolkeeperGuest = "${name}"`);
  expect(ads[1]).toContain(`JobId = "${guest.target}"`);
  expect(ads[2]).toContain(`Machine = "${name}-`);
  expect(ads[tied.findIndex(({ kind }) => kind === "job")]).toContain('Owner = "alice"');

  await lab.stopDaemon("collector", { host: "manager" });
  onTestFinished(() => lab.startDaemon("collector", { host: "manager" }), 120_000);
  await soon(() => view.row("^Guests' slots$")).toMatchObject({ status: "stale" });
  expect(await view.row(`^${name}$`)).toMatchObject({ commands: ["removeGuest"] });

  const [request] = (await view.ask("guestRequests", { duty })).candidates;
  expect(request.description).toContain("2 in the queue, 4998 to submit");
  const done = { result: "done" };
  expect(await view.carryOut("planRequestCancel", { duty, targets: [request.value] })).toMatchObject([done]);
  const targets = (await view.ask("guests", { duty })).candidates.map(({ value }) => value);
  expect(targets).toContain(guest.target);
  expect(await view.carryOut("planGuestRemoval", { duty, targets })).toMatchObject(targets.map(() => done));
  expect((await view.ask("guests", { duty })).candidates).toEqual([]);
});

test("a plan lapses with its fleet's settings, and a read-only pool is offered nothing", async () => {
  const view = await open();
  const plan = await view.ask("planVmJob", { answers: { destination: duty } });
  await view.write({ fleet: { cores: 2 } });
  await expect(view.ask("run", plan)).rejects.toThrow(`The settings of ${lab.entry.name} have changed`);

  await view.write({ pool: { readOnly: true } });
  await failALaunch(lab);
  await soon(() => view.row("^vmhost")).toMatchObject({ description: "VMGAHP_ERR_INTERNAL" });
  expect((await view.rows()).flatMap(({ commands = [] }) => commands)).toEqual([]);
  await expect(view.ask("planVmJob", { answers: { destination: duty } })).rejects.toThrow("read-only");
  await expect(view.ask("planHostReturn", { pool: "campus", targets: [lab.machine] })).rejects.toThrow("read-only");
  expect(view.actionLog()).toEqual([]);
});

test("a host is returned to VM service in a pool with no fleet", async () => {
  const view = await open({ fleet: false }, await lab.laptop("admin"));
  await failALaunch(lab);
  await soon(() => view.row("^vmhost")).toMatchObject({ commands: ["returnHost"], target: lab.machine });
  expect((await view.ask("offlineHosts")).candidates).toMatchObject([{ pool: "campus", value: lab.machine }]);
  // This host has no libvirt, and the outcome says so.
  expect(await view.carryOut("planHostReturn", { pool: "campus", targets: [lab.machine] })).toMatchObject([
    { message: expect.stringContaining("has restarted") },
  ]);
  await soon(view.rows).toEqual([]);
});
