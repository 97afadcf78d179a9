import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startSlurmLab } from "../lab/slurm.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { IDS, linesOf, siteOf, until } from "./slurm-controller-support.mjs";

const ROOM = { cap: "100%", afterMinutes: 0.02 };
const SMALL_JOBS =
  "executable = /bin/sleep\narguments = 3000\ntransfer_executable = false\nrequest_memory = 128\nqueue 100\n";
const BIG = ["--cpus-per-task=4", "--mem=512"];

// Each test leaves the pool as the next one needs it.
describe("a full, fragmented pool", { timeout: 300_000 }, () => {
  let starting, lab;
  const query = async (program, ...args) => linesOf(await lab.output(program, args));
  const small = () => query("condor_q", "-allusers", "-constraint", 'Owner == "alice" && JobStatus == 2', ...IDS);
  const draining = async () =>
    (
      await query(
        "condor_status",
        "-constraint",
        "PartitionableSlot && Draining =?= true",
        "-af",
        "Machine",
        "DrainReason",
      )
    ).sort();
  const drains = (amount) =>
    until(`${amount} machines to be draining`, async () => (await draining()).length === amount);
  const drainsBegun = (controller) => controller.log().filter(({ reason }) => reason?.startsWith("Drain "));

  async function startFull() {
    lab = await startSlurmLab({ settings: { idleMinutes: 0.05, waitMinutes: 2, makeRoom: ROOM } });
    await lab.output("condor_submit", [], { user: "alice", input: SMALL_JOBS });
    await until("the pool to fill", async () => (await small()).length === 8);
    await lab.output("condor_userprio", ["-setfactor", "alice@lab.test", "1"]);
    await lab.output("condor_userprio", ["-setfactor", "pilot@lab.test", "1000000"]);
  }
  beforeEach((context) => orSkip(context, (starting ??= startFull())));
  afterAll(() => lab?.stop());

  test("nothing is drained without leave, nor for a gang that the cap allows only in part", async () => {
    const forbidden = await siteOf(lab, { makeRoom: undefined });
    const job = await forbidden.hold("bob", "--nodes=2", ...BIG);
    await forbidden.round();
    const capped = await siteOf(lab, { makeRoom: { ...ROOM, cap: "4" } });
    const controller = capped.start();
    await controller.says("drain-cap", /A makeRoom.cap of 8 would do/);
    await controller.stop();
    await forbidden.round();
    expect(await draining()).toEqual([]);

    await lab.slurm("scancel", [job.id]);
    capped.start();
    await until("the pilots to be withdrawn", async () => (await capped.pilots()).length === 0);
  });

  test("the controller cancels its drain when the pilot is no longer wanted, and nobody else's", async () => {
    const site = await siteOf(lab, { makeRoom: ROOM });
    const before = await small();
    await lab.output("condor_drain", ["-reason", "new disks", "ep1.lab.test"]);
    await drains(1);
    const job = await site.hold("bob", ...BIG);
    site.start();
    await drains(2);
    const [pilot] = await site.pilots();
    expect((await draining())[1]).toBe(`ep2.lab.test poolkeeper controller ${lab.entry.name}: room for pilot ${pilot}`);

    await lab.slurm("scancel", [job.id]);
    await drains(1);
    expect(await draining()).toEqual(["ep1.lab.test new disks"]);
    expect(await small()).toEqual(before);
    await lab.output("condor_drain", ["-cancel", "ep1.lab.test"]);
    await drains(0);
  });

  test("a two-node job gets both machines, ahead of a long queue with better priority, though the controller is killed", async () => {
    const site = await siteOf(lab, { makeRoom: ROOM, waitMinutes: 0.5 });
    const job = await site.hold("bob", "--nodes=2", ...BIG);
    await site.killAt("after", "condor_drain");
    const gang = await site.launched();
    expect(gang).toHaveLength(2);
    const controller = site.start();
    await drains(2);
    await until(
      "the pilots to outstay waitMinutes",
      async () => (await site.pilots("time() - QDate > 35")).length === 2,
    );

    // The small jobs end, and both drains end by themselves.
    await lab.output("condor_rm", await small(), { user: "alice" });
    await job.started();
    await drains(0);
    await until("the small jobs to be shut out", async () => (await small()).length === 0);
    await job.finish();
    await until("the pilots to leave", async () => (await site.pilots()).length === 0);
    expect(await site.launched()).toEqual(gang);
    expect(drainsBegun(controller)).toHaveLength(1);
  });
});
