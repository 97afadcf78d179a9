import { expect, test } from "vitest";
import { findReferences } from "../../../server/src/macro/references";

const bodies = (text) => findReferences(text).map(({ body }) => body);

test.each([
  ["$(A:$(B)) $INT(C,%d) $$(D) $NO(E)", ["A:$(B)", "C,%d"]],
  ["$(A_$(B))", ["B"]],
  ["$(A:$(B:x) + $(C:(y))", ["B:x", "C:(y)"]],
])("%s", (text, expected) => {
  expect(bodies(text)).toEqual(expected);
});

test("defaults that are never closed are read once", () => {
  expect(bodies(`${"$(A:".repeat(500_000)})`)).toEqual(["A:"]);
  expect(bodies("$(A:$(B)".repeat(100_000))).toHaveLength(100_000);
});
