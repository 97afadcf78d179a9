// What the rule reference shows is what the rules do.
import { describe, expect, test } from "vitest";
import { SUBMIT_RULES } from "../../../../server/src/rules/submit";
import { findingsIn } from "./check";

describe.each(SUBMIT_RULES)("$code", ({ code, severity, example: { wrong, right, release } }) => {
  test("finds its wrong example", () => {
    expect(findingsIn(wrong, { release })).toContainEqual(expect.objectContaining({ code, severity }));
  });

  test("its right example draws nothing from it, and no warning from any rule", () => {
    const complaints = findingsIn(right, { release }).filter(
      (each) => each.code === code || /error|warning/.test(each.severity),
    );
    expect(complaints.map(({ message }) => message)).toEqual([]);
  });
});

test("no two rules have one code", () => {
  expect(new Set(SUBMIT_RULES.map(({ code }) => code)).size).toBe(SUBMIT_RULES.length);
});
