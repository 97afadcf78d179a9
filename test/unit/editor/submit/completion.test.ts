import { describe, expect, it } from "vitest";
import { release } from "../../../../server/src/catalog/release";
import { complete, signatureHelp } from "../../../../server/src/editor/submit";
import { at } from "./support";

const labels = (text, options?) => complete(...at(text, options)).map(({ label }) => label);

describe("complete", () => {
  it.each([
    ["‸", "executable"],
    ["executable = a\nreq‸\nqueue", "request_memory"],
    ["queue‸", "queue"],
    ["universe = vm\n‸", "vm_disk"],
    ["‸\nuniverse = Grid", "grid_resource"],
    ["universe = $(kind)\n‸", "vm_disk"],
    ["queue x in (\n a\n)\n‸", "executable"],
    ["+‸", "AccountingGroup"],
    ["MY.Acc‸", "AccountingGroup"],
    ["include ‸", "ifexist"],
    ["if ‸", "defined"],
    ["size = 1\nif defined ‸", "size"],
    ["output = $(‸", "Process"],
    ["arguments = $(‸)\nqueue sample, seed from list.txt", "seed"],
    ["arguments = $Fn(‸)\nsize = 1", "size"],
    ["+Site = 1\narguments = $(‸", "MY.Site"],
    ["n = 2\nqueue $(‸", "n"],
    ["arguments = $‸", "INT"],
    ["arguments = $$(‸", "OpSys"],
    ["requirements = ‸", "Memory"],
    ["requirements = Cpus > 1 && \\\n  TARGET.‸", "Memory"],
    ["requirements = ‸", "regexp"],
    ['requirements = OpSys == "‸', "LINUX"],
    ["request_memory = max({‸", "MemoryUsage"],
    ["+Site = 1\nperiodic_hold = MY.‸", "Site"],
    ["+Wanted = ‸", "RequestCpus"],
  ])("offers in %j: %s", (text, label) => {
    expect(labels(text)).toContain(label);
  });

  it.each([
    ["universe = vanilla\n‸", "vm_disk"],
    ["‸", "vmware_dir"],
    ["‸", "stdout"],
    ["‸", "dagman_job_id"],
    ["periodic_hold = ‸", "TotalSlots"],
    ["periodic_hold = ‸", "TARGET"],
  ])("leaves out of %j: %s", (text, label) => {
    expect(labels(text)).not.toHaveLength(0);
    expect(labels(text)).not.toContain(label);
  });

  it.each([
    ["should_transfer_files = ‸", ["YES", "NO", "IF_NEEDED"]],
    ["Stream_Output = t‸", ["true", "false"]],
    ["vm_type = ‸", ["kvm", "xen"]],
    ["queue ‸", ["in", "from", "matching"]],
    ["queue 2 name fr‸", ["in", "from", "matching"]],
    ["queue name matching ‸", ["files", "dirs", "any"]],
    ["queue name matching files ‸", []],
    ["queue name in (a, ‸", []],
    ["queue name from (\n  ‸\n)", []],
    ["grid_resource = batch ‸", []],
    ["executable = ‸", []],
    ["# ‸", []],
  ])("offers in %j exactly %j", (text, expected) => {
    expect(labels(text)).toEqual(expected);
  });

  it("follows the release, in commands and in values", () => {
    const old = { release: release(9, 0) };
    expect(labels("‸", old)).not.toContain("container_image");
    expect(labels("universe = ‸", old)).toContain("docker");
    expect(labels("universe = ‸", old)).not.toContain("container");
    expect(labels("universe = ‸")).toContain("container");
  });

  it("puts a special universe's commands last until the file names one", () => {
    const sortText = (text) => complete(...at(text)).find(({ label }) => label === "ec2_ami_id")?.sortText;
    expect(sortText("‸")).toBe("~ec2_ami_id");
    expect(sortText("universe = grid\n‸")).toBeUndefined();
  });
});

describe("signatureHelp", () => {
  it("follows the arguments of a ClassAd function", () => {
    const help = signatureHelp(...at("request_memory = ifThenElse(MemoryUsage > 1, ‸"));
    expect(help?.signatures[0]?.label).toMatch(/^ifThenElse\(/);
    expect(help?.activeParameter).toBe(1);
  });

  it("knows only macro functions outside an expression", () => {
    expect(signatureHelp(...at("arguments = $INT(n, ‸"))?.signatures[0]?.label).toMatch(/^\$INT\(/);
    expect(signatureHelp(...at("arguments = ifThenElse(‸"))).toBeUndefined();
  });
});
