/** What the comparison with condor_submit cannot show. */
import { expect, test } from "vitest";
import { release } from "../../../server/src/catalog/release";
import { printExpression } from "../../../server/src/classad/printer";
import { SubmitDescription } from "../../../server/src/submit/description";
import { jobAdOf } from "../../../server/src/submit/job-ad";
import { UserError } from "../../../server/src/text/errors";
import { read } from "./read";

const adOf = (text, index?, submitter?) => jobAdOf(read(`executable = run\n${text}`), index, submitter);

test("the submitting machine and user can be chosen", () => {
  const ad = adOf("accounting_group = lab\narguments = $(ARCH)\nqueue", 0, { arch: "aarch64", owner: "ann" });
  expect(printExpression(ad.lookup("Requirements"))).toContain(
    '(TARGET.Arch == "aarch64") && (TARGET.OpSys == "LINUX")',
  );
  expect(["Owner", "AccountingGroup", "Args"].map((name) => ad.string(name))).toEqual(["ann", "lab.ann", "aarch64"]);
});

test.each([
  [release(25, 1), "ifthenelse(MemoryUsage =!= undefined, MemoryUsage, (ImageSize + 1023) / 1024)", "DiskUsage"],
  [release(25, 2), "128", "MAX({1024, (TransferInputSizeMB + 1) * 1.25}) * 1024"],
])("the default requests are those of release %s", (release, memory, disk) => {
  const host = { release, now: () => 0, utcOffset: () => 0, random: () => 0 };
  const ad = jobAdOf(new SubmitDescription({ path: "/job.sub", text: "executable = run\nqueue\n" }, { host }));
  expect(["RequestMemory", "RequestDisk"].map((name) => printExpression(ad.lookup(name)))).toEqual([memory, disk]);
});

test("each queue line has its own ad", () => {
  const text = "request_memory = 1G\nqueue 3\nrequest_memory = 2G\nqueue";
  expect([0, 1].map((index) => adOf(text, index).number("RequestMemory"))).toEqual([1024, 2048]);
  expect([0, 1].map((index) => adOf(text, index).number("ProcId"))).toEqual([0, 3]);
});

test("an if is decided as from a bare command line", () => {
  expect(adOf("if defined big\nrequest_cpus = 8\nelse\nrequest_cpus = 2\nendif\nqueue").number("RequestCpus")).toBe(2);
});

test("a virtual machine without vm_memory takes request_memory", () => {
  expect(adOf("universe = vm\nvm_type = kvm\nrequest_memory = 2G\nqueue").number("JobVMMemory")).toBe(2048);
});

test("something unknown is shown in a string", () => {
  const ad = adOf('arguments = $(file)\n+Node = "$(name)"\nqueue file matching *.dat');
  expect([ad.string("Args"), ad.string("Node")]).toEqual(["<file>", "<name>"]);
});

test.each([
  ["", /no queue line/],
  ["stray\nqueue", /^Line 2 of job.sub: Expected/],
  ["request_memory = $(size)\nqueue", /request_memory is <size>/],
  ["request_memory = $(size) GB\nqueue", /request_memory is <size> GB/],
  ["universe = $(kind)\nqueue", /universe is <kind>/],
  ["universe = standard\nqueue", /universe must be one of vanilla/],
  ["universe = docker\nqueue", /needs docker_image/],
  ["rank = 1 +\nqueue", /rank is no expression/],
  ["requirements = Requirements && true\nqueue", /refers to itself/],
  ["should_transfer_files = no\ntransfer_input_files = a\nqueue", /should_transfer_files is NO/],
])("%j has no ad", (text, cause) => {
  expect(() => adOf(text)).toThrow(UserError);
  expect(() => adOf(text)).toThrow(cause);
});
