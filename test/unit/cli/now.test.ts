import { expect, test } from "vitest";
import { poolkeeper } from "../../support/command";

const SUBMITTED = ["now", "--yes", "--submitted"];
const RECEIPT = "Submitting job(s).\n1 job(s) submitted to cluster 7.\n";

test("what condor_submit printed is passed on even if it names no cluster", () => {
  const { status, stdout, stderr } = poolkeeper(SUBMITTED, { input: "7.0 - 7.0\n" });
  expect({ status, stdout }).toEqual({ status: 1, stdout: "7.0 - 7.0\n" });
  expect(stderr).toContain("-terse");
});

test("a queued job's id is told, with status 0, though there is no pool", () => {
  const { status, stdout, stderr } = poolkeeper(SUBMITTED, { input: RECEIPT });
  expect({ status, stdout }).toEqual({ status: 0, stdout: RECEIPT });
  expect(stderr).toContain("There is no pool");
  expect(poolkeeper([...SUBMITTED, "--must-start"], { input: RECEIPT }).status).toBe(1);
});
