import { join } from "node:path";
import { expect, test } from "vitest";
import { output } from "../setup/command.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { betterAnalyze, countsIn } from "../support/better-analyze.mjs";
import { poolkeeper } from "../support/command.ts";
import { jobAd, slotAds, USUAL_CLAUSES } from "../support/generated-pool.mjs";

const MIXED = [...slotAds(400, { mixed: true })];
const GPU_CLAUSE = "countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs";

test.each([
  ["an ordinary job", {}, MIXED],
  ["a job of a project that some slots refuse", { ProjectName: undefined, Requirements: USUAL_CLAUSES }, MIXED],
  ["a job that needs a whole machine", { RequestCpus: 64, RequestMemory: 250_000 }, MIXED],
  ["a job that is too large", { RequestMemory: 300_000 }, MIXED],
  [
    "a job that asks for a kind of GPU",
    { RequestGPUs: 2, RequireGPUs: "Capability > 8", Requirements: GPU_CLAUSE },
    MIXED,
  ],
  ["bare names and alternatives", { Requirements: 'Cpus > 4 && (HasScratchSSD || OpSys != "linux")' }, MIXED],
  ["dynamic slots without their parents", { RequestCpus: 1 }, MIXED.filter((ad) => !/^PartitionableSlot/m.test(ad))],
])("counts %s as condor_q does", async (_, changes, slots) => {
  const files = { job: jobAd(changes), slots: slots.join("") };
  const { stdout, cwd } = poolkeeper(["match", "--job", "job", "--slots", "slots", "--format", "json"], { files });
  const ours = JSON.parse(stdout);
  const report = await output(...betterAnalyze(await ensureReferenceTools(), join(cwd, "job"), join(cwd, "slots")));
  expect(ours).toMatchObject(countsIn(report));

  // It leaves out the clauses that change nothing, and prints the others with other spaces.
  const tight = (text) => text.replace(/\s/g, "");
  const theirs = new Map(
    [...report.matchAll(/^\[\d+\] +(\d+) +(?:\d+ +)?(.*)/gm)].map(([, n, text]) => [tight(text), Number(n)]),
  );
  const shared = ours.clauses.filter(({ text }) => theirs.has(tight(text)));
  expect(shared.length).toBeGreaterThan(0);
  for (const { text, matching } of shared) expect([text, matching]).toEqual([text, theirs.get(tight(text))]);
});
