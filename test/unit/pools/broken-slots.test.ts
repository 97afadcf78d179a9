import { expect, test } from "vitest";
import { NEWEST } from "../../../server/src/catalog/release";
import { readAds } from "../../../server/src/classad/ad-reader";
import { JobMatcher } from "../../../server/src/pools/what-if/matching";
import { systemHost } from "../../../server/src/tools/system-host";
import { machine, rankingOf, snapshot } from "./placement/support";

const BROKEN = { Name: "slot1_1@m", DynamicSlot: true, Cpus: 0, TotalSlotCpus: 3, SlotBrokenReason: "Hung process" };

test("a ranking does not count on what a broken slot holds", async () => {
  const pool = snapshot("a", { slots: [machine("m", 5, 8192, { Name: "slot1@m" }), BROKEN] });
  const roomFor = async (cores) =>
    (await rankingOf(`request_cpus = ${cores}\nrequest_memory = 128\nqueue`, pool)).pools[0].room;
  expect(await roomFor(1)).toMatchObject({ slots: 1, roomEmpty: 5 });
  expect(await roomFor(6)).toMatchObject({ couldFit: 0, misfit: expect.stringContaining("broken slots") });
});

test("nor does a submit file's count of matches", () => {
  const ads = readAds(`
    [Name = "slot1@m"; PartitionableSlot = true; Cpus = 1; TotalSlotCpus = 8; MachineResources = "Cpus";
      WithinResourceLimits = Cpus >= TARGET.RequestCpus; Requirements = WithinResourceLimits]
    [Name = "slot1_1@m"; DynamicSlot = true; Cpus = 0; TotalSlotCpus = 3; SlotBrokenReason = "Hung process"]`);
  const matcher = new JobMatcher(ads, systemHost(NEWEST));
  const matching = (RequestCpus) =>
    matcher.count({ attributes: Object.entries({ RequestCpus, Requirements: "true" }), guessed: [] }, []).matching;
  expect(["5", "6"].map(matching)).toEqual([1, 0]);
});
