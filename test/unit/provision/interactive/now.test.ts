import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NEWEST } from "../../../../server/src/catalog/release";
import type { ClassAd } from "../../../../server/src/classad/ad";
import { readAds } from "../../../../server/src/classad/ad-reader";
import { Evaluator } from "../../../../server/src/classad/evaluator";
import { byCost, cheapestSet, inOrderOfCost } from "../../../../server/src/provision/interactive/now/cheapest";
import { chooseWithin } from "../../../../server/src/provision/interactive/now/choose";
import type { Victim } from "../../../../server/src/provision/interactive/now/model";
import { seat } from "../../../../server/src/provision/interactive/now/slots";
import { placeholdersFor } from "../../../../server/src/provision/interactive/now/victims";
import { verdictOn } from "../../../../server/src/provision/interactive/now/watch";
import { systemHost } from "../../../../server/src/tools/system-host";
import { holds } from "../../../support/properties";

const evaluator = new Evaluator(systemHost(NEWEST));
const NOW = 10_000;

function ad(...lines: string[]): ClassAd {
  const [only] = readAds(Buffer.from(`${lines.join("\n")}\n`));
  if (!only) throw new Error("No ad.");
  return only;
}

function victim(number: number, traits: Partial<Victim> = {}): Victim {
  const job = ad(`GlobalJobId = "ap#${number}"`, `ServerTime = ${NOW}`);
  const size = { cores: 1, memoryMiB: 1024, gpus: 0, ranSeconds: 0 };
  return {
    id: `${number}.0`,
    owner: "alice",
    kind: "own placeholder",
    slot: `slot1_${number}@n`,
    ...size,
    ad: job,
    ...traits,
  };
}

const parent = (id: number, ...lines: string[]) =>
  ad(
    ...[`Name = "slot${id}@n"`, `SlotID = ${id}`, "PartitionableSlot = true", "Requirements = true"],
    ...['MachineResources = "Cpus Memory Disk Swap GPUs"', "Cpus = 64", "Memory = 99999", ...lines],
  );

const slot = (number: number, ...lines: string[]) =>
  ad(
    ...[`Name = "slot1_${number}@n"`, `GlobalJobId = "ap#${number}"`, "SlotID = 1", "DynamicSlot = true"],
    ...[
      'State = "Claimed"',
      `EnteredCurrentState = ${NOW - 600}`,
      "Cpus = 1",
      "Memory = 1024",
      "Disk = 1024",
      ...lines,
    ],
  );

const job = (...lines: string[]) =>
  ad("RequestCpus = 1", "RequestMemory = 1", "RequestDisk = 1", "Requirements = true", ...lines);

/** For each partitionable slot, the ids of those chosen, or why none is. */
function chosen(wanted: ClassAd, ads: readonly ClassAd[]) {
  return seat([victim(1), victim(2)], ads, new Map()).families.map((family) => {
    const choice = chooseWithin(family, wanted, evaluator);
    return typeof choice === "string" ? choice : choice.victims.map(({ id }) => id);
  });
}

describe("which slots can be handed over", () => {
  test.each([
    ["DynamicSlot = false", "static"],
    ['GlobalJobId = "an earlier job"', "does not show"],
    ['Activity = "Retiring"', "drained"],
    ["Draining = true", "drained"],
  ])("not one with %s", (line, reason) => {
    const { families, unusable } = seat([victim(1)], [parent(1), slot(1, line)], new Map());
    expect(families).toEqual([]);
    expect([...unusable.values()]).toEqual([expect.stringContaining(reason)]);
  });

  test("not one whose claim is about to reach its worklife", () => {
    const tenMinutesOld = slot(1);
    const usable = (worklife?: number) =>
      seat([victim(1)], [parent(1), tenMinutesOld], new Map([[tenMinutesOld, worklife]])).families.length;
    expect([usable(605), usable(1200), usable()]).toEqual([0, 1, 1]);
  });

  test("only children of one parent are merged, and what the parent has free does not count", () => {
    const wanted = job("RequestCpus = 2");
    expect(chosen(wanted, [parent(1), slot(1), slot(2)])).toEqual([["1.0", "2.0"]]);
    const short = "the job asks for 2 cores, and would get 1";
    expect(chosen(wanted, [parent(1), parent(2), slot(1), slot(2, "SlotID = 2")])).toEqual([short, short]);
  });

  test("a GPU's properties are those of the victim's own", () => {
    const ads = [
      parent(1, "AvailableGPUs = {}", "GPUs_GPU_a = [Capability = 7.0]", "GPUs_GPU_b = [Capability = 9.0]"),
      slot(1, "GPUs = 1", 'AssignedGPUs = "GPU-a"'),
      slot(2, "GPUs = 1", 'AssignedGPUs = "GPU-b"'),
    ];
    const requirements = "Requirements = countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs";
    expect(chosen(job("RequestGPUs = 1", "RequireGPUs = Capability >= 8", requirements), ads)).toEqual([["2.0"]]);
  });

  test("a request that is no number would make the startd give up", () => {
    expect(chosen(job("RequestMemory = Missing"), [parent(1), slot(1)])).toEqual([
      expect.stringContaining("RequestMemory"),
    ]);
  });
});

test("a job may have its owner's placeholders and the shared ones, if they are free", () => {
  const placeholder = (cluster: number, owner: string, ...lines: string[]) =>
    ad(
      `ClusterId = ${cluster}`,
      "ProcId = 0",
      `Owner = "${owner}"`,
      'PoolkeeperName = "lab"',
      `ServerTime = ${NOW}`,
      ...lines,
    );
  const ads = [
    placeholder(1, "alice"),
    placeholder(2, "bob"),
    placeholder(3, "pilot"),
    placeholder(4, "pilot", 'PoolkeeperName = "private"'),
    placeholder(5, "alice", `PoolkeeperTakenUntil = ${NOW + 1}`),
    placeholder(6, "alice", `PoolkeeperTakenUntil = ${NOW - 1}`),
    placeholder(7, "alice", "PoolkeeperTagVersion = 99"),
  ];
  const shared = [{ kind: "interactive", name: "lab", account: "pilot" }];
  expect(placeholdersFor("alice", ads, { shared }).map(({ id }) => id)).toEqual(["1.0", "3.0", "6.0"]);
});

test("no set of victims that would do is cheaper than the one chosen", () => {
  const traits = fc.record({
    kind: fc.constantFrom<Victim["kind"]>("job", "own placeholder", "shared placeholder"),
    cores: fc.integer({ min: 1, max: 8 }),
    ranSeconds: fc.nat(1000),
  });
  const coresOf = (set: readonly Victim[]) => set.reduce((sum, { cores }) => sum + cores, 0);
  holds(
    fc.tuple(fc.array(traits, { minLength: 1, maxLength: 8 }), fc.nat()),
    ([list, number]: [Partial<Victim>[], number]) => {
      const victims = list.map((each, index) => victim(index, each));
      const isEnough = (set: readonly Victim[]) => coresOf(set) > number % coresOf(victims);
      const subsets = victims.reduce<Victim[][]>((sets, each) => sets.flatMap((set) => [set, [...set, each]]), [[]]);
      const best = cheapestSet(inOrderOfCost(victims, number), isEnough);
      expect(isEnough(best)).toBe(true);
      expect(subsets.filter((set) => isEnough(set) && byCost(set, best) < 0)).toEqual([]);
    },
    200,
  );
});

test.each([
  ["started", ["JobStatus = 2", "JobCurrentStartDate = 5", "JobCurrentStartExecutingDate = 5"]],
  ["unknown", ["JobStatus = 2", "JobCurrentStartDate = 5"]],
  ["unknown", ["JobStatus = 2", "JobCurrentStartDate = 5", "JobCurrentStartExecutingDate = 4"]],
  ["started", ["JobStatus = 4"]],
  ["failed", ["JobStatus = 3"]],
  ["queued", ["JobStatus = 1"]],
])("the outcome is %s for %j", (outcome, lines) => {
  expect(verdictOn("1.0", ad(...lines)).outcome).toBe(outcome);
});
