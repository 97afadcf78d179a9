import fc from "fast-check";

/** Seeded, so that a failure repeats. Set POOLKEEPER_RUNS and POOLKEEPER_SEED to search further. */
export function holds(arbitrary, predicate, runs = 1000) {
  const { POOLKEEPER_RUNS = runs, POOLKEEPER_SEED = 1 } = process.env;
  fc.assert(fc.property(arbitrary, predicate), { seed: Number(POOLKEEPER_SEED), numRuns: Number(POOLKEEPER_RUNS) });
}

/** Text glued together from the given fragments and a little noise. */
export function soup(fragments) {
  const fragment = fc.oneof(
    { arbitrary: fc.constantFrom(...fragments), weight: 20 },
    { arbitrary: fc.string({ unit: "binary", maxLength: 2 }), weight: 1 },
  );
  return fc.array(fragment, { maxLength: 40, size: "max" }).map((parts) => parts.join(""));
}

export const isWithin = ({ start, end }, text) => start >= 0 && start <= end && end <= text.length;
