// VM jobs on real daemons, with the machine's QEMU and guests of one sector. The vm universe has a stand-in for its gahp.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { readAds } from "../../server/src/classad/ad-reader.ts";
import { openPool } from "../../server/src/pools/pool.ts";
import { vmSchema } from "../../server/src/pools/settings/vm.ts";
import { countHosts } from "../../server/src/provision/vm/launch/count-hosts.ts";
import { toVmJob, vmEnding } from "../../server/src/provision/vm/launch/vm-job.ts";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureQemu } from "../setup/qemu.mjs";
import { TINY_WORDS, tinyGuest } from "../support/tiny-guest.mjs";
import { IMAGE, submitText, VM_FILES, VM_KINDS } from "../support/vm-submissions.mjs";
import { userWith } from "./pool-user.mjs";

/** It passes the startd's test, unless there is a file called broken beside it. */
const GAHP = `#!/bin/sh
[ -e "\${0%/*}/broken" ] || printf '%s\\n' 'VM_Type = "kvm"' 'VM_Memory = 4096'
`;
const RAW = { image: { ...IMAGE, format: "raw" } };

let lab, tools, folder;

async function start() {
  const qemu = await ensureQemu();
  tools = await mkdtemp(join(tmpdir(), "poolkeeper-test-"));
  chmodSync(tools, 0o755);
  writeFileSync(join(tools, "gahp"), GAHP, { mode: 0o755 });
  const config = [
    ...[`PoolkeeperQemu = "${qemu}"`, 'PoolkeeperQemuAccelerator = "tcg"'],
    "STARTD_ATTRS = $(STARTD_ATTRS) PoolkeeperQemu PoolkeeperQemuAccelerator",
    ...["VM_TYPE = kvm", `VM_GAHP_SERVER = ${tools}/gahp`, "MASTER_BACKOFF_CONSTANT = 1"],
  ];
  lab = await startLab("pool", { mode: "loopback", jobs: false, config });
  folder = join(lab.shared, "vms");
  mkdirSync(folder);
  const files = { ...VM_FILES, "brief.img": tinyGuest("brief"), "polite.img": tinyGuest("polite") };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content, { mode: 0o644 });
  await lab.output("sh", ["-c", "umask 077; head -c 2048 /dev/zero >seed.iso"]);
}

beforeEach(async (context) => {
  if (!lab) await orSkip(context, start());
});
afterAll(async () => {
  await lab?.stop();
  if (tools) await rm(tools, { recursive: true });
});

const submit = async (input) => (await lab.output("condor_submit", ["-terse", "-"], { input })).split(" ")[0];
const adOf = async (program, id) => readAds(await lab.output(program, ["-long", id]))[0];
const ending = async (id) => vmEnding(await waitFor(`${id} to leave`, () => adOf("condor_history", id)));
const seeded = (tokenExpires) => ({ jobs: [{ name: "g-1", seedFile: join(lab.shared, "seed.iso"), tokenExpires }] });
const emulated = (name, rest) =>
  submitText(folder, { image: join(folder, name), emulate: true }, false, "23.9.6", { ...RAW, ...rest });
const openLab = () => openPool({ name: "lab" }, lab.env);

test("the schedd takes every kind of VM job, with no warning", async () => {
  for (const [fields, isSeeded] of VM_KINDS) {
    const input = `hold = true\n${submitText(folder, fields, isSeeded, "23.9.6")}`;
    expect(await lab.run("condor_submit", ["-"], { input }), input).toMatchObject({ status: 0, stderr: "" });
  }
  await lab.output("condor_rm", ["-all"]);
});

test("a guest writes to a copy, nothing comes back, and its last words are in the history", async () => {
  const before = readdirSync(folder);
  const id = await submit(emulated("brief.img", { jobs: 1 }));
  expect(await ending(id)).toMatchObject({ kind: "off", words: TINY_WORDS });
  expect(readFileSync(join(folder, "brief.img")).equals(tinyGuest("brief"))).toBe(true);
  expect(readdirSync(folder)).toEqual(before);
});

test("eviction and removal power a guest down, its seed stays private, and a stale token does not start", async () => {
  const stale = await submit(emulated("polite.img", seeded(Math.floor(Date.now() / 1000) + 30)));
  const id = await submit(emulated("polite.img", { ...seeded(4e9), request: "r1" }));
  const isUp = async () => (await lab.run("condor_tail", [id])).stdout.includes(TINY_WORDS);
  await waitFor("the console to show", isUp);
  expect(toVmJob(await adOf("condor_q", id))).toMatchObject({
    ...{ id, name: "g-1", state: "running", host: lab.machine },
    ...{ cores: 2, memoryMiB: 512, tokenExpires: 4e9, request: "r1" },
  });
  const execute = (await lab.output("condor_config_val", ["EXECUTE"])).trim();
  const seeds = readdirSync(execute).map((scratch) => statSync(join(execute, scratch, "seed.iso")).mode & 0o777);
  expect(seeds).toEqual([0o600]);
  const inScratch = async () => (await lab.run("sh", ["-c", 'readlink /proc/*/cwd | grep "^$0/"', execute])).stdout;
  expect(await inScratch()).not.toBe("");

  await lab.output("condor_vacate_job", [id]);
  await waitFor("a second start", async () => (await adOf("condor_q", id)).number("NumShadowStarts") === 2);
  await waitFor("the console to show again", isUp);
  await lab.output("condor_rm", [id, stale]);
  expect(await ending(id)).toEqual({ kind: "evicted", cause: expect.stringMatching(/powered off/), words: TINY_WORDS });
  expect(await ending(stale)).toMatchObject({ kind: "withdrawn" });
  await expect.poll(inScratch, { timeout: 60_000 }).toBe("");
});

/** Sends the startd what a starter sends it. The tests that have libvirt fail a launch for real. */
async function failALaunch(admin) {
  writeFileSync(join(folder, "update.ad"), 'HasVM = false\nVMOfflineReason = "VMGAHP_ERR_INTERNAL"\n');
  await lab.output("condor_update_machine_ad", [join(folder, "update.ad")], { user: "root" });
  await waitFor("the host to go offline", async () => (await admin.json("vm", "hosts")).value[0]?.offline);
}

test("a failed launch takes a host out of service, and the cure names its jobs and brings it back", async () => {
  const admin = userWith(lab.env);
  const vm = vmSchema.parse({ image: "/guest", launcher: "vm", network: "none" });
  expect(await countHosts(openLab(), vm, IMAGE)).toMatchObject({ hosts: 1, able: 1, reasons: [] });
  const healthy = await admin.run("vm", "cure", "--yes", lab.machine);
  expect(healthy).toMatchObject({ status: 1, stderr: expect.stringContaining("it is left alone") });
  expect(await admin.json("vm", "cure", "--all")).toMatchObject({ status: 0, value: [] });
  expect(await admin.run("vm", "cure")).toMatchObject({ status: 2 });

  await failALaunch(admin);
  expect((await admin.run("vm", "hosts")).stdout).toMatch(/LINUX +tcg +out of service for .*: \w+/);
  const counted = await countHosts(openLab(), vm, IMAGE);
  expect(counted).toMatchObject({ able: 0, reasons: expect.arrayContaining([expect.stringMatching(/failed launch/)]) });
  const id = await submit("executable = /bin/sleep\narguments = 1000\nqueue\n");
  const plan = async () => (await admin.run("vm", "cure", "--all", "--dry-run")).stdout;
  await expect.poll(plan, { timeout: 60_000 }).toContain(`will be evicted at once: ${id} (admin@`);

  expect((await admin.json("vm", "cure", "--all", "--yes")).value).toMatchObject([{ result: "done" }]);
  expect(JSON.stringify(admin.actionLog())).toContain("vm-cure");
  await expect
    .poll(async () => (await admin.json("vm", "hosts")).value, { timeout: 60_000 })
    .toEqual([{ machine: lab.machine, system: "LINUX", qemu: "tcg", vmType: "kvm" }]);
});

test("a cure fails if the hypervisor is still broken", async () => {
  const admin = userWith(lab.env);
  await failALaunch(admin);
  writeFileSync(join(tools, "broken"), "");
  const { value } = await admin.json("vm", "cure", "--yes", lab.machine);
  expect(value).toMatchObject([{ result: "failed", message: expect.stringContaining("failed the startd's test") }]);
  rmSync(join(tools, "broken"));
});
