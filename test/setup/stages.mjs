import { adviseOn, Unavailable } from "./unavailable.mjs";

/**
 * Sets up and runs one stage of the tests, and gives `{name, outcome, notes, packages, seconds}`.
 * Without one of its `needs` the stage is skipped. Without one of its `wants` it runs, and skips some tests itself.
 * `strict` makes either a failure.
 */
export async function runStage({ name, command, needs = [], wants = [] }, { strict, execute }) {
  const start = performance.now();
  const result = (outcome, errors) => ({
    name,
    outcome,
    notes: [...new Set(errors.map(({ message }) => message))],
    packages: errors.flatMap(({ packages = [] }) => packages),
    seconds: (performance.now() - start) / 1000,
  });
  try {
    const unmet = await lacking(needs);
    // Even for a stage that cannot run, or the next run would ask root for more.
    const absent = [...unmet, ...(await lacking(wants))];
    if (absent.length > 0 && strict) return result("failed", absent);
    if (unmet.length > 0) return result("skipped", absent);
    if (!(await execute(command))) return result("failed", absent);
    return result(absent.length > 0 ? "partly skipped" : "passed", absent);
  } catch (error) {
    return result("failed", [error]);
  }
}

export function summarize(results) {
  const width = Math.max(...results.map(({ name }) => name.length));
  const lines = results.flatMap(({ name, outcome, notes, seconds }) => [
    `${name.padEnd(width)}  ${outcome.padEnd(14)} ${seconds.toFixed(0).padStart(4)} s`,
    ...notes.map((note) => note.replace(/^/gm, "    ")),
  ]);
  return lines.join("\n") + adviseOn(results.flatMap(({ packages }) => packages));
}

/** The errors of those that could not be had. */
async function lacking(ensurers) {
  const errors = [];
  for (const ensure of ensurers) {
    try {
      await ensure();
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      errors.push(error);
    }
  }
  return errors;
}
