import { expect, test } from "vitest";
import { NEWEST } from "../../../../../server/src/catalog/release";
import { readAds } from "../../../../../server/src/classad/ad-reader";
import { Evaluator } from "../../../../../server/src/classad/evaluator";
import { Matcher } from "../../../../../server/src/match/matcher";
import { slotsOf } from "../../../../../server/src/match/slots";
import { guestSlot } from "../../../../../server/src/provision/vm/guest/slot";
import { systemHost } from "../../../../../server/src/tools/system-host";

const JOB = ["Requirements = TARGET.HasFileTransfer", "JobUniverse = 5", "RequestCpus = 2", "RequestMemory = 1792"];

function takes(jobLine: string, slotLine = "Rank = 0"): boolean {
  const [job, more] = readAds([...JOB, jobLine, "", slotLine, "\n"].join("\n"));
  if (!job || !more) throw new Error("The ads were not read.");
  const slot = guestSlot({ cores: 2, memoryMiB: 2048 }, "desks").with(more.entries());
  return new Matcher(slotsOf([slot]), new Evaluator(systemHost(NEWEST))).tally(job).matching === 1;
}

test("a guest takes a job that just fits", () => {
  expect(takes("RequestDisk = 1000000")).toBe(true);
});

test.each(["RequestCpus = 3", "RequestMemory = 1793", "RequestDisk = 4000000", "RequestGPUs = 1"])(
  "a guest has no room for %s",
  (line) => expect(takes(line)).toBe(false),
);

test.each(["JobUniverse = 13", 'PoolkeeperLauncher = "qemu"'])("a guest refuses the VM job with %s", (line) => {
  expect(takes(line)).toBe(false);
});

test("a guest takes jobs only until its work ends", () => {
  expect(takes("Rank = 0", "PoolkeeperWorkEnds = time() + 60")).toBe(true);
  expect(takes("Rank = 0", "PoolkeeperWorkEnds = time() - 1")).toBe(false);
});
