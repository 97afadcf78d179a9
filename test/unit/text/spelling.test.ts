import { expect, test } from "vitest";
import { nearMiss } from "../../../server/src/text/spelling";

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
});
