import path from "node:path";
import { expect } from "vitest";
import { NEWEST, parseRelease } from "../../../../server/src/catalog/release";
import { checkSubmit } from "../../../../server/src/rules/submit";
import { SubmitDescription } from "../../../../server/src/submit/description";
import { HOME, memoryFiles } from "../../../support/configuration";
import { mark, unmark } from "../../../support/marks";

const filesOf = (example) => (typeof example === "string" ? { "job.sub": example } : example);

/** One text is judged alone. Of several, `job.sub` is judged among the others. */
export function findingsIn(example, { release, ...settings } = {}) {
  const texts = filesOf(example);
  const files = memoryFiles({ ...texts, "job.sub": unmark(texts["job.sub"]), "/bin/true": "" });
  const host = { release: release ? parseRelease(release) : NEWEST, now: () => 0, utcOffset: () => 0, random: () => 0 };
  const surroundings = { host, files: typeof example === "string" ? undefined : files };
  return checkSubmit(new SubmitDescription(files.read(path.resolve(HOME, "job.sub")), surroundings), settings);
}

/** Asserts that the «marked» stretches are all that any rule finds, each as "severity code". Returns the findings. */
export function expectFindings(marked, expected, options) {
  const found = findingsIn(marked, options);
  const text = filesOf(marked)["job.sub"];
  expect(found.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
  expect(mark(unmark(text), ...found.map(({ span }) => span))).toBe(text);
  return found;
}
