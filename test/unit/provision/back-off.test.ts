import { expect, test } from "vitest";
import { backOff } from "../../../server/src/provision/back-off";

const NOW = 1_000_000;
const failed = (cluster, ago) => ({ cluster, at: NOW - ago, failure: `Cluster ${cluster} broke.` });
const waitAfter = (...endings) => (backOff(endings, NOW)?.until ?? NOW) - NOW;

test("one failed submission costs nothing, however many jobs it had", () => {
  expect(waitAfter(failed(1, 0), failed(1, 1), failed(1, 2))).toBe(0);
});

test("the wait doubles from a minute to half an hour", () => {
  const after = (length) => waitAfter(...Array.from({ length }, (_, cluster) => failed(cluster, 0)));
  expect([2, 3, 4, 7, 2000].map(after)).toEqual([60, 120, 240, 1800, 1800]);
});

test("it runs from the last failure, which the note names", () => {
  expect(waitAfter(failed(1, 100), failed(2, 45))).toBe(15);
  expect(waitAfter(failed(1, 100), failed(2, 60))).toBe(0);
  expect(backOff([failed(1, 100), failed(2, 45)], NOW)?.note.message).toMatch(/^2 submissions .* Cluster 2 broke\.$/);
});

test("a success, or two quiet hours, ends a streak", () => {
  expect(waitAfter(failed(1, 30), failed(2, 20), { cluster: 3, at: NOW - 10 }, failed(4, 0))).toBe(0);
  expect(waitAfter(failed(1, 7300), failed(2, 7250), failed(3, 0))).toBe(0);
});
