import { expect, test } from "vitest";
import { parseRelease } from "../../../../server/src/catalog/release.ts";
import { readAds } from "../../../../server/src/classad/ad-reader.ts";
import { vmSchema } from "../../../../server/src/pools/settings/vm.ts";
import { countHosts } from "../../../../server/src/provision/vm/launch/count-hosts.ts";
import { toVmJob, vmEnding } from "../../../../server/src/provision/vm/launch/vm-job.ts";
import { checkSubmit } from "../../../../server/src/rules/submit/index.ts";
import { SubmitDescription } from "../../../../server/src/submit/description.ts";
import { systemHost } from "../../../../server/src/tools/system-host.ts";
import { IMAGE, submitText, VM_KINDS } from "../../../support/vm-submissions.mjs";

const adOf = (text) => readAds(text.replaceAll("; ", "\n"))[0];

function findings(fields, seeded, version) {
  const source = { path: "/vm.sub", text: submitText("/vms", fields, seeded, version) };
  const description = new SubmitDescription(source, { host: systemHost(parseRelease(version)), files: undefined });
  return checkSubmit(description).map(({ message }) => message);
}

test.each(VM_KINDS)("our checker finds nothing in %j, seeded: %s", (fields, seeded) => {
  for (const version of ["8.8.0", "10.1.0", "23.9.6", "25.7.2"]) expect(findings(fields, seeded, version)).toEqual([]);
});

test.each(["linux", "windows"])("nor in the VMware form for %s", (platform) => {
  for (const version of ["8.8.0", "9.11.2"]) {
    expect(findings({ launcher: "vmware", platform, image: "/vms/guest" }, false, version)).toEqual([]);
  }
});

test.each([
  [{ network: "bridge" }, "may not join a bridge"],
  [{ network: "none" }, "cannot join a pool"],
  [{ launcher: "vm", platform: "windows" }, "Windows has no vm universe"],
  [{ launcher: "vm", emulate: true }, "cannot emulate"],
  [{ launcher: "vmware" }, "cannot be given a seed disk"],
  [{ launcher: "vm", image: "/vms/bison.qcow2" }, "take it for a CD"],
  [{ image: "/vms/-guest" }, "starts with a letter or a digit"],
  [{ image: "/vms/.job.ad" }, "starts with a letter or a digit"],
  [{ image: "/vms/" }, "ends in a slash"],
  [{ image: "/vms/console.txt" }, "the name of another file"],
  [{ image: "/images/g-1.iso" }, "both called g-1.iso"],
  [{ platform: "windows", image: "/vms/aux.qcow2" }, "Windows allows no file"],
])("%j is refused", (fields, words) => {
  expect(() => submitText("/vms", fields, true, "9.0.0")).toThrow(words);
});

test("a folder that a list of files cannot hold is refused", () => {
  expect(() => submitText("/home/a,b", { image: "/guest" }, false, "25.7.2")).toThrow('cannot name "/home/a,b"');
});

test("a suspended job keeps its host", () => {
  const ad = adOf('ClusterId = 3; ProcId = 1; JobStatus = 7; EnteredCurrentStatus = 9; RemoteHost = "slot1_2@pc"');
  expect(toVmJob(ad)).toMatchObject({ id: "3.1", state: "suspended", since: 9, host: "pc" });
});

test.each([
  ["JobStatus = 4; ExitCode = 0; ChirpVmStatus = 75", "off"],
  ["JobStatus = 4; ExitCode = 66", "failed"],
  ["JobStatus = 4; ExitCode = 127", "failed"],
  ["JobStatus = 4; ExitBySignal = true", "failed"],
  ["JobStatus = 3; NumJobStarts = 1; ExitCode = 0; ChirpVmStatus = 76", "evicted"],
  ["JobStatus = 3; NumJobStarts = 1", "evicted"],
  ["JobStatus = 3; NumJobStarts = 0", "withdrawn"],
])("%s in the history is %s", (text, kind) => expect(vmEnding(adOf(text)).kind).toBe(kind));

const USUAL = 'OpSys = "LINUX"; Arch = "X86_64"; Cpus = 2; Memory = 8000; Disk = 9000000; HasFileTransfer = true';
const KVM = 'PoolkeeperQemu = "/qemu"; PoolkeeperQemuAccelerator = "kvm"';

test("hosts are counted, not slots, and the others are explained", async () => {
  const slots = [
    ["free", KVM],
    ["free", KVM],
    ["busy", `${KVM}; RemoteUser = "bob"`],
    ["typing", `${KVM}; KeyboardIdle = 0; START = KeyboardIdle > 900`],
    ["slow", 'PoolkeeperQemu = "/qemu"; PoolkeeperQemuAccelerator = "tcg"'],
    ["guest", `${KVM}; PoolkeeperGuest = "g-1"`],
    ["bare", "HasVM = false"],
  ].map(([host, own]) => adOf(`Name = "slot@${host}"; ${USUAL}; Requirements = START; START = true; ${own}`));
  const count = (fields) =>
    countHosts({ source: { slots: async () => slots } }, vmSchema.parse({ image: "/guest", ...fields }), IMAGE);
  expect(await count({})).toMatchObject({
    summary: "2 of 6 hosts could run it, 1 of them now. Another 1 could, but for their own policy at present.",
    reasons: ["PoolkeeperQemu ", "Accelerator", "PoolkeeperGuest", "KeyboardIdle"].map((word) =>
      expect.stringContaining(word),
    ),
  });
  expect(await count({ emulate: true })).toMatchObject({ able: 3, now: 2 });
  expect(await count({ memoryMiB: 8000 })).toMatchObject({ able: 0, refusing: 0 });
});

test("a host whose only slot is broken could run no guest", async () => {
  const slot = adOf(`Name = "slot@a"; ${USUAL}; ${KVM}; Requirements = true; SlotBrokenReason = "Hung process"`);
  expect(
    await countHosts({ source: { slots: async () => [slot] } }, vmSchema.parse({ image: "/guest" }), IMAGE),
  ).toMatchObject({ hosts: 1, able: 0, reasons: ["What is held by 1 broken slot is not counted."] });
});
