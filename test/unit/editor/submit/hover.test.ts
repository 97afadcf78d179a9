import { describe, expect, it } from "vitest";
import { hover } from "../../../../server/src/editor/submit";
import { at, withRanges } from "./support";

const markdown = (text, options?) => (hover(...at(text, options))?.contents as { value: string } | undefined)?.value;
const shown = (text, options?) => markdown(text, options)?.replace(/\\(.)/g, "$1");

describe("hover", () => {
  it.each([
    ["request_mem‸ory = 2G", "**request_memory** · size, MiB · [Manual]("],
    ["request_mem‸ory = 2G", "Sets the job's RequestMemory."],
    ["std‸out = a", "**output**"],
    ["vmware_d‸ir = a", "Removed in HTCondor 10.2.0. VMware guests are no longer supported."],
    ["vm_t‸ype = kvm", "Choose from kvm, xen. Only for the vm universe."],
    ["out‸put = $(dir)/$(Process).out\ndir = results\nqueue 3", "output = results/0.out\n```\n\nFor the first job"],
    ["out‸put = $(Cluster).out\nqueue", "output = <Cluster>.out"],
    ["if false\nout‸put = a\nendif", "This line is skipped"],
    ["if defined x\nout‸put = a\nendif\nqueue", "output = a\n```\n\nOnly if its condition holds."],
    ['+Si‸te = "a"', "**Site** · custom job attribute"],
    ["MY.JobPr‸io = 1", "**JobPrio** · job attribute"],
    ["a = 1\nb = $(a)2\narguments = $(‸b)\nqueue", "b = 12"],
    ["a = 1\narguments = $(‸a)\nqueue", "Set at [job.sub:1](file:///jobs/job.sub#L1)."],
    ["a = 1\na = $(‸a)2\nqueue", "a = 1\n"],
    ["arguments = $(‸x)\nqueue x in (p, q)", "**x** · queue variable\n\n---\n\n```condor-config\nx = p"],
    ["arguments = $(proc‸ess)\nqueue", "**Process** · built-in macro"],
    ["arguments = $(‸x)\nqueue", "not set at this point"],
    ["arguments = $IN‸T(x)", "**$INT("],
    ["arguments = $$(Op‸Sys)", "**OpSys** · machine attribute"],
    ["requirements = Mem‸ory > 1", "**Memory** · machine attribute"],
    ["periodic_hold = ti‸me() > 1", "**time()**"],
    ["qu‸eue", "Submits 1 job."],
    ["qu‸eue 3 x in (p, q)", "Submits 6 jobs.\n\nThe first has:\n\n```condor-config\nx = p"],
    ["qu‸eue x from elsewhere.txt", "cannot be known"],
    ["if defined x\nqu‸eue 2\nendif", "Submits 2 jobs, if its condition holds."],
  ])("on %j says %j", (text, expected) => {
    expect(shown(text)).toContain(expected);
  });

  it.each(["arguments = Mem‸ory", "# exec‸utable = a", "requirements = Nonsen‸se", "a = 1\n‸\nb = 2"])(
    "says nothing on %j",
    (text) => {
      expect(markdown(text)).toBeUndefined();
    },
  );

  it("counts the lines of a list beside the file", () => {
    expect(shown("qu‸eue x from list.txt", { beside: { "/jobs/list.txt": "a\nb\nc\n" } })).toContain("Submits 3 jobs.");
  });

  it.each(["«exec‸utable» = a", "arguments = -n $(«Proc‸ess»)", "rank = TARGET.«Mem‸ory»"])("covers %j", (text) => {
    expect(withRanges(text, [hover(...at(text))?.range])).toBe(text.replace("‸", ""));
  });

  it("keeps a value from closing its fence", () => {
    expect(markdown("‸a = ``` ![x](y)")).toContain("````condor-config\na = ``` ![x](y)\n````");
  });
});
