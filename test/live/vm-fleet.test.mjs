// The whole chain, with real guests under emulation. Each test has a fleet of its own, so that the boots can overlap.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startVmLab } from "../lab/vm.mjs";
import { shareImage } from "../lab/vm-emulated.mjs";
import { ensureGuestImage } from "../setup/guest-image.mjs";
import { fleetOf, until } from "./vm-fleet-support.mjs";

const PATIENT = { timeout: 40 * 60_000 };
const IDLE = "1";
const RUNNING = "2";

let lab;
let cloudImage;
beforeAll(async () => {
  const built = await ensureGuestImage({ cloudInit: true });
  lab = await startVmLab({ boot: true, config: ["MEMORY = 8192", "MAXJOBRETIREMENTTIME = 0"] });
  cloudImage = await shareImage(lab, built, "cloud.qcow2");
}, PATIENT.timeout);
afterAll(() => lab?.stop());

const LAUNCHERS = {
  qemu: { launcher: "qemu" },
  vm: { launcher: "vm", emulate: false },
};

test.each(["qemu", "vm"])("%s: a corrupt image is refused before submission", async (launcher) => {
  const image = join(lab.shared, "corrupt.qcow2");
  await writeFile(image, (await readFile(lab.entry.image)).subarray(0, 2 ** 20), { mode: 0o644 });
  const fleet = await fleetOf(lab, "corrupt", { ...LAUNCHERS[launcher], image });
  const { status, stderr } = await fleet.run("vm", "submit", "--yes");
  expect(stderr).toContain("corrupt.qcow2");
  expect(status).toBe(1);
  expect(await lab.output("condor_q", ["-allusers", "-af", "ClusterId"])).toBe("");
});

test("a host that a bad launch took out of VM service is shown, and cured", PATIENT, async () => {
  const fleet = await fleetOf(lab, "cure", LAUNCHERS.vm);
  const hasVm = async () => (await lab.output("condor_status", ["-af", "HasVM"])).trim();
  await until("the host to offer VMs", async () => (await hasVm()) === "true");
  // HTCondor takes any disk with "iso" in its name for a CD.
  await lab.output("truncate", ["--size=1M", "bison.img"], { user: "alice" });
  const lines = ["universe = vm", "executable = bad", "vm_type = kvm", "vm_memory = 256"];
  const disk = ["vm_disk = bison.img:vda:w:raw", "transfer_input_files = bison.img", "queue"];
  await lab.output("condor_submit", ["-"], { user: "alice", input: [...lines, ...disk, ""].join("\n") });
  await until("the host to go offline", async () => (await hasVm()).includes("false"));
  await lab.output("condor_rm", ["alice"], { user: "alice" });

  const shown = await fleet.run("vm", "hosts", "--pool", "lab", "--format", "json");
  expect(JSON.parse(shown.stdout)).toMatchObject([{ machine: lab.machine, offline: { reason: expect.any(String) } }]);
  const cure = ["vm", "cure", "--pool", "lab", "--all", "--yes"];
  expect(await fleet.runAs("admin", ...cure)).toMatchObject({ status: 0 });
  await until("the host to offer VMs again", async () => (await hasVm()) === "true");
});

describe.concurrent("a real guest", PATIENT, () => {
  test.for(["qemu", "vm"])("%s: runs a flocked job, is evicted, returns and powers off", async (kind, { expect }) => {
    const image = kind === "vm" ? cloudImage : lab.entry.image;
    const fleet = await fleetOf(lab, `work${kind}`, { ...LAUNCHERS[kind], image, idleMinutes: 1 });
    const payload = await fleet.submitPayload();
    const job = await until("the controller to submit a guest", async () => {
      await fleet.round();
      return fleet.job();
    });
    await until("the payload to run", async () => (await payload.status()) === RUNNING);
    const [slot] = await fleet.slots();
    expect(slot.MyAddress).toMatch(/^<(10\.0\.2|192\.168\.122)\.\d+:.*CCBID=10\.77\.0\.2/);
    const { guests } = await until("the guest to be shown busy", async () => {
      const status = await fleet.status();
      return status.guests[0].standing === "busy" && status;
    });
    expect(guests).toMatchObject([{ job: { id: job.id, host: lab.machine }, payloads: [{ id: payload.id }] }]);

    const [first] = await job.qemus();
    expect(first).toMatch(/^\d+$/);
    await lab.output("condor_vacate_job", [job.id], { user: "pilot" });
    await until("the first QEMU to end", async () => !(await job.qemus()).includes(first));
    // A guest that was cut off would leave its slot listed and its payload running, for many minutes.
    expect((await fleet.slots()).map(({ Machine }) => Machine)).not.toContain(slot.Machine);
    await until("the payload to wait again", async () => (await payload.status()) === IDLE, 60_000);

    const ranOn = await payload.finish();
    expect(ranOn).toMatch(new RegExp(`^${job.name}-[0-9a-f]{8}$`));
    expect(ranOn).not.toBe(slot.Machine);
    expect(await job.ending()).toMatchObject({ JobStatus: 4, ExitCode: 0, NumJobStarts: 2 });
    expect(await job.qemus()).toEqual([]);
    expect(await fleet.slots()).toEqual([]);
  });

  test("vm: removal powers it down, and leaves no QEMU", async ({ expect }) => {
    const fleet = await fleetOf(lab, "removed", LAUNCHERS.vm);
    expect(await fleet.run("vm", "submit", "--yes")).toMatchObject({ status: 0 });
    const job = await fleet.job();
    await until("the guest to join", async () => (await fleet.slots()).length > 0);
    expect(await job.qemus()).toHaveLength(1);

    expect(await fleet.run("vm", "remove", job.name, "--yes")).toMatchObject({ status: 0 });
    await until("its QEMU to end", async () => (await job.qemus()).length === 0);
    expect(await fleet.slots()).toEqual([]);
  });

  test("qemu: one whose token has expired is reported and removed, and leaves no QEMU", async ({ expect }) => {
    const fleet = await fleetOf(lab, "expired", { ...LAUNCHERS.qemu, joinMinutes: 0.5, tokenHours: 1 / 60 });
    expect(await fleet.run("vm", "submit", "--requirements", "MY.MayStart =?= true", "--yes")).toMatchObject({
      status: 0,
    });
    const job = await fleet.job();
    await until("the token to expire", () => Date.now() / 1000 > job.tokenExpires);
    // Left alone, such a job would never start.
    await lab.output("condor_qedit", [job.id, "Requirements", "TARGET.PoolkeeperQemu =!= undefined"], {
      user: "pilot",
    });
    const refusal = /authentication of 10\.77\.0\.3 failed/;
    await until("the collector to refuse it", () => refusal.test(lab.log("collector", { host: "manager" })));
    expect(await job.qemus()).toHaveLength(1);

    const note = await until("the report", async () =>
      (await fleet.round()).find(({ code }) => code === "never-joined"),
    );
    expect(note.message).toMatch(new RegExp(`${job.id} on ${lab.machine}: .*token had expired`));
    await until("its QEMU to end", async () => (await job.qemus()).length === 0);
    expect(await job.field("JobStatus")).toBe("3");
    await until(
      "the launcher's word on a clean power-down",
      async () => (await job.field("ChirpVmStatus")) === "75",
      60_000,
    );
  });
});
