import { expect, test } from "vitest";
import { checkMessage } from "../../../../client/src/dashboard/messages";
import { gridFor, indexAt, placeOf, step } from "../../../../client/src/dashboard/webview/grid";

const link = { view: "slots", filter: 'Machine == "n"' };
const rows = { view: "slots", pool: "a" };
const diagram = { pools: [{ slots: rows, queues: { ...rows, view: "queues" } }], links: [{ name: "flock-b" }] };
const shown = { diagram, choices: [null, "a"], tiles: [{}], panels: [{ lines: [{}] }], map: { cells: [{ link }] } };

test.for([
  { type: "ready" },
  { type: "choose", pool: null },
  { type: "choose", pool: "a" },
  { type: "follow", link },
  { type: "follow", link: rows },
  { type: "verify", link: "flock-b" },
])("the page may send %j", (message) => expect(checkMessage(message, shown)).toEqual(message));

test.for([
  null,
  "ready",
  { type: "run" },
  { type: "choose" },
  { type: "choose", pool: "b" },
  { type: "follow" },
  { type: "follow", link: { ...rows, pool: "b" } },
  { type: "verify", link: "flock-c" },
  { type: "follow", link: { ...link, filter: "true" } },
  { type: "follow", link: { ...link, view: "queues" } },
])("the page may not send %j", (message) => expect(checkMessage(message, shown)).toBeUndefined());

test.for([1, 37, 20_000])("each of %i machines is found where it is drawn, and no other is", (count) => {
  const grid = gridFor(count, 1501, 1.5);
  const all = Array.from({ length: count }, (_, index) => index);
  expect(all.map((index) => indexAt(grid, ...placeOf(grid, index)))).toEqual(all);
  expect(indexAt(grid, ...placeOf(grid, count))).toBeUndefined();
  expect(indexAt(grid, grid.columns * grid.pitch, 0)).toBeUndefined();
});

test("keys move within the map", () => {
  const grid = { count: 7, columns: 3 };
  const keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "Tab"];
  expect(keys.map((key) => step(grid, 4, key))).toEqual([3, 5, 1, 4, 0, 6, undefined]);
});
