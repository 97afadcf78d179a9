import { expect } from "vitest";
import { Configuration } from "../../../../server/src/config/configuration";
import { checkConfiguration } from "../../../../server/src/rules/config";
import { mark, unmark } from "../../../support/marks";

/** Asserts that the rule finds exactly the «marked» stretches, and returns its findings. */
export function expectFindings(code, marked) {
  const text = unmark(marked);
  const found = checkConfiguration(new Configuration({ path: "file", text })).filter((each) => each.code === code);
  expect(mark(text, ...found.map(({ span }) => span))).toBe(marked);
  return found;
}
