import fc from "fast-check";
import { expect, test } from "vitest";
import { lanesOf, pathOf, wiresOf } from "../../../../client/src/dashboard/webview/wiring";
import { holds } from "../../../support/properties";
import { times } from "./support";

const ROOM = { left: 600, right: 680 };

/** As the style sheet places them: labels beside their pool, or in a narrow tab below it. */
function place(names, ends, narrow) {
  const [pools, links] = [new Map(), []];
  let top = 0;
  for (const name of names) {
    let y = top + (narrow ? 64 : 26);
    for (const link of ends.filter(({ from }) => from === name)) {
      links.push({ ...link, label: { left: narrow ? 22 : 274, top: y, right: ROOM.left, bottom: y + 26 } });
      y += 30;
    }
    const bottom = Math.max(y, top + 60);
    pools.set(name, { left: 0, top, ...(narrow ? { right: ROOM.left, bottom: top + 60 } : { right: 250, bottom }) });
    top = bottom + 10;
  }
  return { pools, links };
}

const pairs = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40, size: "max" });
const diagrams = fc.tuple(fc.integer({ min: 2, max: 15 }), pairs, fc.boolean()).map(([count, picks, narrow]) => {
  const names = times(count, (index) => `p${index}`);
  const ends = picks.map(([a, b]) => ({ from: names[a % count], to: names[(a + 1 + (b % (count - 1))) % count] }));
  const { pools, links } = place(names, ends, narrow);
  return { pools, links, wires: wiresOf(pools, links, ROOM) };
});

const stretchesOf = ({ stem, route }) =>
  [stem, route].flatMap((points) =>
    points.slice(1).map(([x, y], index) => {
      const [fromX, fromY] = points[index];
      return {
        left: Math.min(x, fromX),
        right: Math.max(x, fromX),
        top: Math.min(y, fromY),
        bottom: Math.max(y, fromY),
      };
    }),
  );
const enters = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const touches = (box, [x, y]) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

test("each wire leaves its pool, passes its label and points at the other pool", () => {
  holds(
    diagrams,
    ({ pools, links, wires }) =>
      wires.length === links.length &&
      wires.every(
        ({ from, to, label, stem, route, head }) =>
          touches(pools.get(from), stem[0]) &&
          touches(label, stem.at(-1)) &&
          touches(label, route[0]) &&
          touches(pools.get(to), head[0]) &&
          route.at(-1)[1] === head[0][1],
      ),
    200,
  );
});

test("no wire crosses a box, or leaves the room", () => {
  holds(
    diagrams,
    ({ pools, links, wires }) => {
      const boxes = [...pools.values(), ...links.map(({ label }) => label)];
      return wires
        .flatMap(stretchesOf)
        .every((stretch) => stretch.right < ROOM.right && !boxes.some((box) => enters(stretch, box)));
    },
    200,
  );
});

test("wires to different pools never run together", () => {
  holds(
    diagrams,
    ({ wires }) => {
      const uprights = wires.map((wire) => ({ to: wire.to, ...stretchesOf(wire).at(-2) }));
      return uprights.every((a) =>
        uprights.every((b) => a.to === b.to || a.left !== b.left || a.bottom < b.top || b.bottom < a.top),
      );
    },
    200,
  );
});

test("short lanes lie inside, and those that do not meet share one", () => {
  const links = ["ad", "ab", "ab", "cd", "ef"].map(([from, to]) => ({ from, to }));
  expect(Object.fromEntries(lanesOf([..."abcdef"], links))).toEqual({ b: 0, d: 1, f: 0 });
});

test("a corner is rounded by no more than half of a stretch", () => {
  expect(
    pathOf([
      [0, 0],
      [40, 0],
      [40, 6],
    ]),
  ).toBe("M0,0 L33,0 Q40,0 40,3 L40,6");
});
