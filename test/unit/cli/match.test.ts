import { expect, test } from "vitest";
import { poolkeeper } from "../../support/command";
import { jobAd, slotAds } from "../../support/generated-pool.mjs";

const slots = [...slotAds(60)].join("");
const match = (files) => poolkeeper(["match", "--job", "job", "--slots", "slots"], { files });

test("gives the answer, the advice and then the clauses", () => {
  const { status, stdout } = match({ job: jobAd({ RequestMemory: 300_000 }), slots });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^The job matches 0 of 60 slots\.[^]*request_memory of 250 GB or less matches \d+ slots? once/,
  );
  expect(stdout).toMatch(/\n +0 +0 +TARGET.Memory >= RequestMemory\n/);
  expect(stdout).toMatch(/undefined for \d+ slots, for want of HasScratchSSD/);
});

test.each([
  [{ job: jobAd(), slots: slots.slice(0, -2000) }, /slots:\d+:\d+: The dump ends in the middle of an ad/],
  [{ job: jobAd(), slots: "" }, /slots holds no ad/],
  [{ job: "RequestCpus = 1\n", slots }, /job has no Requirements/],
  [{ job: "Requirements = a &&\n", slots }, /job:1:19: Requirements: Expected a value/],
  [{ job: jobAd() }, /Cannot read slots: no such file/],
])("refuses bad input, and counts nothing (%#)", (files, complaint) => {
  expect(match(files)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(complaint) });
});

test("takes a submit file, with the clauses that condor_submit would add", () => {
  const { stdout } = match({ job: "executable = /bin/true\nrequest_memory = 300 GB\nqueue\n", slots });
  expect(stdout).toMatch(/request_memory of 250 GB or less matches[^]*TARGET.Memory >= RequestMemory/);
});
