import { describe, expect, it } from "vitest";
import facts from "../../../server/src/catalog/data/submit-facts.json";
import notes from "../../../server/src/catalog/data/submit-notes.json";
import { NEWEST, OLDEST, release } from "../../../server/src/catalog/release";
import { findSubmitCommand, SUBMIT_MACROS, submitCommandsOf } from "../../../server/src/catalog/submit-commands";

const namesOf = (version) => submitCommandsOf(version).map(({ name }) => name);
const everyCommand = Object.keys(facts).map((name) => findSubmitCommand(name)!);

describe("findSubmitCommand", () => {
  it.each([
    ["Executable", "executable"],
    ["stdout", "output"],
    ["RequestMemory", "request_memory"],
    ["ShouldTransferFiles", "should_transfer_files"],
    ["WhenToTransferOutput", "when_to_transfer_output"],
    ["coresize", "core_size"],
    ["job_iwd", "initialdir"],
    ["request_GPUs", "request_gpus"],
    ["request_fpgas", "request_<name>"],
    ["http_container_port", "<service>_container_port"],
    ["box_oauth_permissions", "<service>_oauth_permissions"],
    ["box_oauth_resource_mine", "<service>_oauth_resource_<handle>"],
    ["ec2_tag_names", "ec2_tag_names"],
    ["ec2_tag_Owner", "ec2_tag_<name>"],
  ])("takes %s for %s", (written, name) => {
    expect(findSubmitCommand(written)?.name).toBe(name);
  });

  it.each(["", "exectuable", "request_", "request_<name>", "queue", "Process", "constructor"])(
    "knows no %j",
    (name) => {
      expect(findSubmitCommand(name)).toBeUndefined();
    },
  );

  it("joins what the source says to what was written", () => {
    expect(findSubmitCommand("request_memory")).toMatchObject({
      type: "size",
      unit: "MiB",
      attribute: "RequestMemory",
      scope: { my: "job", target: "machine" },
      since: OLDEST,
      manual: "https://htcondor.readthedocs.io/en/latest/man-pages/condor_submit.html#request_memory",
    });
  });

  it("VMware's vm_type was refused before its commands went", () => {
    const { removed, instead } = findSubmitCommand("vmware_dir")!;
    expect(removed).toBe(release(10, 2));
    expect(instead).toContain("kvm");
    expect(findSubmitCommand("vm_type")?.removedValues?.vmware).toEqual({ removed: release(9, 12), instead });
  });
});

describe("submitCommandsOf", () => {
  it("follows the release", () => {
    expect(namesOf(release(9, 0))).toEqual(expect.arrayContaining(["vmware_dir", "request_gpus"]));
    expect(namesOf(release(9, 0))).not.toContain("container_image");
    expect(namesOf(NEWEST)).toContain("container_image");
    expect(namesOf(NEWEST)).not.toContain("vmware_dir");
  });

  it("has each command once, and no pattern", () => {
    expect(namesOf(NEWEST).filter((name) => /^(?:output|stdout|Out)$|</.test(name))).toEqual(["output"]);
  });
});

describe("the data", () => {
  const failing = (test) => everyCommand.filter(test).map(({ name }) => name);

  it("explains every command that the manual has", () => {
    expect(failing(({ manual, summary }) => manual && !summary)).toEqual([]);
  });

  it("removes no command that the manual has", () => {
    expect(failing(({ manual, removed }) => manual && removed)).toEqual([]);
  });

  it("says what to do about every removed command", () => {
    expect(failing(({ removed, instead, replacedBy }) => removed && !instead && !replacedBy)).toEqual([]);
  });

  it("has notes only on names that the source has, unless they carry their own date", () => {
    expect(Object.entries(notes).filter(([name, note]) => !(name in facts) && !("since" in note))).toEqual([]);
  });

  it("offers no removed value as a choice", () => {
    expect(failing(({ choices = [], removedValues = {} }) => choices.some((each) => each in removedValues))).toEqual(
      [],
    );
  });

  it("has the macros of a queue statement and of DAGMan", () => {
    expect(SUBMIT_MACROS.map(({ name }) => name)).toEqual(expect.arrayContaining(["Process", "Item", "Step", "RETRY"]));
  });
});
