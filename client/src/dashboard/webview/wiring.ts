/**
 * Where the diagram's wires run. The pools stand one below the other, each with the labels of the links that leave it.
 * A wire goes from its pool through its label to a lane at the right, along that, and back to the top of the pool that
 * it leads to. So it crosses no text, however many there are. Wires to one pool join in one lane.
 */
const WIDEST_LANE = 16;
const CORNER = 7;
const ARROW = { length: 9, width: 5 };
/** From the top of a box to the middle of its first line. */
const PORT = 13;
/** From a pool's left edge to the wire that drops to labels below it. */
const INDENT = 9;

export type Point = readonly [x: number, y: number];

export type Box = Readonly<Record<"left" | "top" | "right" | "bottom", number>>;

export interface Ends {
  readonly from: string;
  readonly to: string;
}

export interface Wire {
  /** From the pool to the label. */
  readonly stem: readonly Point[];
  /** From the label to the arrowhead. */
  readonly route: readonly Point[];
  /** Its tip first. */
  readonly head: readonly Point[];
}

/** The lane of each pool that a link leads to, counted from the left. Short ones lie inside, and cross less. */
export function lanesOf(pools: readonly string[], links: readonly Ends[]): ReadonlyMap<string, number> {
  const spans = pools.flatMap((pool, index) => {
    // A pool's labels lie below the place where wires come in.
    const rows = links.filter(({ to }) => to === pool).map(({ from }) => pools.indexOf(from) + 0.5);
    return rows.length > 0 ? { pool, top: Math.min(index, ...rows), bottom: Math.max(index, ...rows) } : [];
  });
  const placed: ((typeof spans)[number] & { lane: number })[] = [];
  for (const span of spans.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
    const beside = placed.filter(({ top, bottom }) => top <= span.bottom && span.top <= bottom);
    let lane = 0;
    while (beside.some((other) => other.lane === lane)) lane++;
    placed.push({ ...span, lane });
  }
  return new Map(placed.map(({ pool, lane }) => [pool, lane]));
}

/** The wire of each link, given where the page has put the boxes and the room that it has left for lanes. */
export function wiresOf<Link extends Ends & { readonly label: Box }>(
  pools: ReadonlyMap<string, Box>,
  links: readonly Link[],
  room: Pick<Box, "left" | "right">,
): (Link & Wire)[] {
  const lanes = lanesOf([...pools.keys()], links);
  const pitch = Math.min(WIDEST_LANE, (room.right - room.left) / (new Set(lanes.values()).size + 1));
  return links.flatMap((link) => {
    const [from, to, lane] = [pools.get(link.from), pools.get(link.to), lanes.get(link.to)];
    if (!from || !to || lane === undefined) return [];
    const { label } = link;
    const [x, leaves, enters] = [room.left + (lane + 1.5) * pitch, label.top + PORT, to.top + PORT];
    const base = to.right + ARROW.length;
    const start = label.left >= from.right ? [at(from.right, leaves)] : drop(from, leaves);
    return {
      ...link,
      stem: [...start, at(label.left, leaves)],
      route: [at(label.right, leaves), at(x, leaves), at(x, enters), at(base, enters)],
      head: [at(to.right, enters), at(base, enters - ARROW.width), at(base, enters + ARROW.width)],
    };
  });
}

/** SVG's path through level and upright stretches. Its corners are round, which tells a wire that joins from one that crosses. */
export function pathOf(points: readonly Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.join()}`;
    return `L${towards(point, before).join()} Q${point.join()} ${towards(point, after).join()}`;
  });
  return steps.join(" ");
}

function towards([x, y]: Point, [otherX, otherY]: Point): Point {
  const step = (distance: number) => Math.sign(distance) * Math.min(CORNER, Math.abs(distance) / 2);
  return [x + step(otherX - x), y + step(otherY - y)];
}

function drop({ left, bottom }: Box, y: number): Point[] {
  return [at(left + INDENT, bottom), at(left + INDENT, y)];
}

function at(x: number, y: number): Point {
  return [x, y];
}
