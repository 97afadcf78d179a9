import { describe, expect, test } from "vitest";
import { stockNode } from "../../../../server/src/lsp/pools/interactive/stock-rows";
import { single } from "../../../../server/src/lsp/pools/views/branch";
import { pageOf } from "../../../../server/src/lsp/pools/views/tree";
import { stockSchema } from "../../../../server/src/pools/settings/interactive";
import { costOf } from "../../../../server/src/provision/interactive/cost";
import { tally } from "../../../../server/src/provision/interactive/tally";

const NOW = 1_800_000_000;
const settings = stockSchema.parse({ name: "nb", account: "pilot", users: ["alice", "bob"], sizes: [{ count: 2 }] });
const [{ shape, size }] = tally({ settings, now: NOW, placeholders: [], newer: [] });

const placeholder = (id, owner, state, more = {}) => ({
  ...{ id, owner, state, shape, size, since: NOW - 1800, until: NOW + 600, secondsRun: 0 },
  ...(state === "ready" && { slot: "slot1_1@n1", secondsRun: 1800 }),
  ...more,
});
const read = (data) => ({ last: { data, at: new Date(NOW * 1000) } });

function viewOf(placeholders, { newer = [], notes = [], controller = { state: "stopped" }, failing = {} } = {}) {
  const lines = tally({ settings, now: NOW, placeholders, newer });
  const readings = {
    seen: { ...read({ now: NOW, schedd: "ap", lines, placeholders, newer }), failure: failing.seen },
    report: { ...read({ cost: costOf(settings, placeholders, []), notes }), failure: failing.report },
    controller: read({ message: "", installed: [], ...controller }),
  };
  const top = single(stockNode({ settings, pool: { name: "campus", settings: {} } }, readings));
  const below = (parent) =>
    pageOf(top, { parent, offset: 0, limit: 100 }).rows.flatMap((row) => [row, ...below(row.id)]);
  const rows = below(undefined);
  return {
    rows,
    row: (label) => rows.find((each) => each.label === label),
    outline: rows.map(({ status, label, description }) => [status, label, description].filter(Boolean).join(" | ")),
  };
}

const SOME = [placeholder("1.0", "alice", "ready"), placeholder("1.1", "alice", "waiting")];

test("wanted stands against ready for each owner and size, above the placeholders and their cost", () => {
  expect(viewOf(SOME).outline).toEqual([
    "ok | nb | 1 of 4 ready, 1 waiting · 2 users · campus",
    "idle | Controller | not running",
    "ok | 1 core, 2 GiB | alice · 1 of 2 ready, 1 waiting",
    "busy | 1.0 | ready · n1 · 30 min",
    "idle | 1.1 | waiting · 30 min",
    "warning | 1 core, 2 GiB | bob · 0 of 2 ready",
    "ok | Idle core-hours | 0.5 so far · 672 a week as configured",
  ]);
});

test("one that the settings no longer list is still shown", () => {
  const { outline } = viewOf([placeholder("3.0", "carol", "ready")]);
  expect(outline.slice(-3, -1)).toEqual(["ok | Not in the settings", "busy | 3.0 | ready · n1 · 30 min"]);
});

test("only what is missing is offered for submitting, and nothing in use or newer for removal", () => {
  const full = [...SOME, placeholder("2.0", "bob", "ready"), placeholder("2.1", "bob", "taken")];
  const { row } = viewOf(full, { newer: [placeholder("4.0", "bob", "ready")] });
  expect([viewOf(SOME).row("nb").commands, row("nb").commands]).toEqual([["fillPlaceholders"], []]);
  expect(["1.0", "2.1", "4.0"].map((id) => row(id).target)).toEqual(["1.0", undefined, undefined]);
  expect(row("1.1")).toMatchObject({ waiting: "ap#1.1", commands: ["removePlaceholder"] });
});

test("a missing user record stays a warning where the controller only mentions it", () => {
  const note = { level: "warning", code: "no-user-record", message: "You have no user record." };
  const lastDecision = { time: NOW, summary: "Fine.", finished: true, moves: [], notes: [{ ...note, level: "info" }] };
  const controller = { state: "running", running: { host: "ap" }, lastDecision };
  expect(viewOf(SOME, { notes: [note], controller }).outline).toContain("warning | You have no user record.");
});

describe("when a query fails", () => {
  test("the placeholders are stale, and offer nothing", () => {
    const { rows, row } = viewOf(SOME, { failing: { seen: "The schedd is down." } });
    expect([row("The schedd is down.").status, row("1.0").status]).toEqual(["failed", "stale"]);
    expect(rows.flatMap(({ commands = [] }) => commands)).toEqual(["startController"]);
  });

  test("of the history alone, only the cost is stale", () => {
    const { row } = viewOf(SOME, { failing: { report: "No answer." } });
    expect(["No answer.", "1.0", "Idle core-hours"].map((label) => row(label).status)).toEqual([
      "failed",
      "busy",
      "stale",
    ]);
  });
});
