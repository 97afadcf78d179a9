// What the rule reference shows is what the rules do.
import { describe, expect, test } from "vitest";
import { CONFIG_RULES } from "../../../../server/src/rules/config";
import { findingsIn } from "./check";

describe.each(CONFIG_RULES)("$code", ({ code, severity, example: { wrong, right, release } }) => {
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
  expect(new Set(CONFIG_RULES.map(({ code }) => code)).size).toBe(CONFIG_RULES.length);
});
