import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { output } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { betterAnalyze, countsIn } from "../support/better-analyze.mjs";
import { jobAd, USUAL_CLAUSES, writeSlotAds } from "../support/generated-pool.mjs";
import { importServer, measureProcesses, median, python } from "./measure.mjs";

const SLOTS = 20_000;
const GROWTH = 10;

/** Each job is timed on its own, after the ads are loaded. */
const SYMMETRIC_MATCH = `
import json, sys, time, htcondor2, classad2
slots = [classad2.parseOne(text, classad2.ParserType.Old) for text in open(sys.argv[1]).read().split("\\n\\n") if text]
results = []
for text in json.load(sys.stdin):
    job = classad2.parseOne(text)
    start = time.perf_counter()
    matches = sum(1 for slot in slots if job.symmetricMatch(slot))
    results.append({"ms": (time.perf_counter() - start) * 1000, "matches": matches})
print(json.dumps(results))
`;

export async function* benchMatch({ reference, scratch }) {
  const [job, slots, moreSlots] = ["job.ad", "slots.ads", "more-slots.ads"].map((name) => join(scratch, name));
  writeFileSync(job, jobAd());
  writeSlotAds(slots, SLOTS);
  const match = (ads) => [
    process.execPath,
    [join(PROJECT, "dist/poolkeeper.js"), "match", "--job", job, "--slots", ads, "--format", "json"],
  ];

  const [ours, theirs] = await measureProcesses(reference, [match(slots), betterAnalyze(reference, job, slots)]);
  for (const [name, count] of Object.entries(countsIn(theirs.stdout)))
    assert.equal(JSON.parse(ours.stdout)[name], count);
  const what = `match on ${SLOTS} slots, against condor_q -better-analyze`;
  yield { what: `${what}: time`, ours: ours.ms, peer: theirs.ms, unit: "ms", atMost: 1 / 5 };
  yield { what: `${what}: memory`, ours: ours.mib, peer: theirs.mib, unit: "MiB", atMost: 1 / 2 };

  yield* rematch(reference, scratch, slots);

  writeSlotAds(moreSlots, GROWTH * SLOTS);
  const [many, few] = await measureProcesses(reference, [match(moreSlots), match(slots)], 3);
  yield {
    what: `match on ${GROWTH} times the slots, against itself`,
    ours: many.ms,
    peer: few.ms,
    unit: "ms",
    atMost: GROWTH,
  };
}

/** As an editor would, while someone changes two clauses of a job's requirements at a time. */
async function* rematch(reference, scratch, file) {
  const edits = Array.from({ length: 21 }, (_, n) =>
    jobAd({
      Requirements: `(TARGET.KeyboardIdle > ${n * 100} && regexp("^R.{${n % 4}}", TARGET.OpSysAndVer)) && ${USUAL_CLAUSES}`,
    }),
  );
  const peerOptions = { input: JSON.stringify(edits), env: { CONDOR_CONFIG: "ONLY_ENV" } };
  const theirs = JSON.parse(await output(python(reference), ["-c", SYMMETRIC_MATCH, file], peerOptions));

  const { Evaluator, Matcher, NEWEST, readAdFile, readAds, slotsOf, systemHost } = await importServer(scratch, [
    ...["catalog/release", "classad/ad-reader", "classad/evaluator", "match/slots", "match/matcher"],
    ...["tools/ad-file", "tools/system-host"],
  ]);
  const matcher = new Matcher(slotsOf(await readAdFile(file)), new Evaluator(systemHost(NEWEST)));
  const times = edits.map((text, index) => {
    const start = performance.now();
    const { fitsNow } = matcher.tally(readAds(text)[0]);
    const ms = performance.now() - start;
    assert.equal(fitsNow, theirs[index].matches);
    return ms;
  });
  const what = `a changed job on ${SLOTS} loaded slots, against the bindings' symmetricMatch`;
  const peer = median(theirs.map(({ ms }) => ms));
  yield { what, ours: median(times), peer, unit: "ms", atMost: 1 / 10 };
  yield { what: "the first job on those slots, against the same", ours: times[0], peer, unit: "ms" };
}
