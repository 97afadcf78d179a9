import { expect, test } from "vitest";
import { nearMiss, SpellingIndex } from "../../../server/src/text/spelling";

const NAMES = ["START", "KILL", "DAEMON_LIST", "NEGOTIATOR_INTERVAL"];

test.each([
  ["deamon_list", "DAEMON_LIST"],
  ["DAEMON_LISTS", "DAEMON_LIST"],
  ["NEGOCIATOR_INTERVALL", "NEGOTIATOR_INTERVAL"],
  ["daemon_list", undefined],
  ["DEMON_LISTS", undefined],
  ["START2", undefined],
  ["KILN", undefined],
])("%s is a slip for %s", (word, meant) => {
  expect(nearMiss(word, NAMES)).toBe(meant);
  expect(new SpellingIndex(NAMES).nearMiss(word)).toBe(meant);
});

test("the index finds a name after any two deletions", () => {
  const index = new SpellingIndex(NAMES);
  const deletions = (word) => [...word].map((_, at) => word.slice(0, at) + word.slice(at + 1));
  const slips = deletions("NEGOTIATOR_INTERVAL").flatMap(deletions);
  expect(slips.filter((word) => index.nearMiss(word) !== "NEGOTIATOR_INTERVAL")).toEqual([]);
});
