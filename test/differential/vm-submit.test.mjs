import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { capture } from "../setup/command.mjs";
import { ensureOldTools, ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { submitText, VM_FILES, VM_KINDS } from "../support/vm-submissions.mjs";

const env = { CONDOR_CONFIG: "ONLY_ENV", _CONDOR_ARCH: "X86_64", _CONDOR_OPSYS: "LINUX" };

async function dryRun(ensureTools, text) {
  const cwd = temporaryFolder({ "vm.sub": text });
  return capture(join(await ensureTools(), "bin/condor_submit"), ["-dry-run", "-", "vm.sub"], { cwd, env });
}

describe.each([
  ["10.1.0", ensureOldTools],
  ["25.7.2", ensureReferenceTools],
])("condor_submit %s", (version, ensureTools) => {
  test.each(VM_KINDS)("takes %j with no warning, seeded: %s", async (fields, seeded) => {
    const folder = temporaryFolder(VM_FILES);
    const { status, stdout, stderr } = await dryRun(ensureTools, submitText(folder, fields, seeded, version));
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).toContain("2 job(s) dry-run");
    expect(stdout).toContain('ShouldTransferFiles="YES"');
    expect(stdout).toMatch(new RegExp(`^TransferInput=".*${folder}/guest.qcow2${seeded ? ",.*/g-1.iso" : ""}"$`, "m"));
    expect(stdout).toMatch(/^(?:TransferOutput=""|VMPARAM_No_Output_VM=true)$/m);
    if (fields.platform === "windows") expect(stdout).toMatch(/^Cmd="C:\\Windows\\.*\\powershell.exe"$/m);
    if (fields.launcher === "vm" && seeded) expect(stdout).toMatch(/g-1.iso:hdc:r:raw[^]*g-2.img:vdb:r:raw/);
  });
});

test("10.1.0 still has the VMware code, but refuses its jobs, and so none is written for it", async () => {
  const fields = { launcher: "vmware", image: temporaryFolder({ "a.vmx": "", "a.vmdk": "" }) };
  const { status, stderr } = await dryRun(ensureOldTools, submitText("/vms", fields, false, "9.11.2"));
  expect([status, stderr.trim()]).toEqual([1, "ERROR: A vm_type of 'vmware' is no longer supported"]);
  expect(() => submitText("/vms", fields, false, "10.1.0")).toThrow("has refused VMware jobs since 9.12.0");
});
