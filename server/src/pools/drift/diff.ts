/** A comparison as text. Both forms list only the knobs that do not agree. */
import type { Difference, Drift, Kind, Side } from "./model";

const SECTIONS: readonly (readonly [title: string, holds: (difference: Difference) => boolean])[] = [
  ["Changes that need a restart", ({ needs }) => needs === "restart"],
  ["Changes that need a reconfig", ({ needs }) => needs === "reconfig"],
  ["Overridden in the daemon", ofKind("overridden")],
  ["Cannot tell", ofKind("unknown")],
  ["Only in the daemon, and not counted as drift", ofKind("outside")],
];

/** Half of an editor is narrow. */
const SHORT_LINE = /\S.{0,58}(?=\s|$)|\S+/g;

type Line = readonly [mark: " " | "-" | "+", text: string];

/** For a terminal: `-` is the daemon and `+` the tree. */
export function unifiedDiff(drift: Drift): string {
  const lines = linesOf(drift).map(([mark, text]) => `${mark}${text}`.trimEnd());
  return [`--- ${drift.target}, HTCondor ${drift.release}`, "+++ the tree", ...lines].join("\n");
}

/** For a diff editor. */
export function sidesOf(drift: Drift): { running: string; tree: string } {
  const lines = linesOf(drift);
  const without = (other: string) => lines.flatMap(([mark, text]) => (mark === other ? [] : `${text}\n`)).join("");
  return { running: without("+"), tree: without("-") };
}

function linesOf({ summary, notes, differences }: Drift): Line[] {
  const sections = SECTIONS.flatMap(([title, holds]) => {
    const members = differences.filter(holds);
    return members.length === 0 ? [] : [BLANK, comment(`==== ${title} ====`), ...members.flatMap(entryFor)];
  });
  return [...[summary, ...notes].flatMap((text) => text.match(SHORT_LINE) ?? []).map(comment), ...sections];
}

const BLANK: Line = [" ", ""];

function entryFor({ name, kind, running, tree, remark }: Difference): Line[] {
  const marked = (mark: Line[0], side: Side) => assignment(name, side).map((text): Line => [mark, text]);
  const sides = kind === "outside" ? marked(" ", running) : [...marked("-", running), ...marked("+", tree)];
  return [BLANK, comment(remark), ...sides];
}

function assignment(name: string, { value, origin }: Side): string[] {
  const from = origin === null ? [] : [comment(`From ${origin}`)[1]];
  if (value === null) return [...from, origin === null ? `# ${name} is not set` : `${name} =`];
  const lines = value.split("\n");
  return [
    ...from,
    ...(lines.length > 1 ? [`${name} @=end`, ...lines.map((line) => `  ${line}`), "@end"] : [`${name} = ${value}`]),
  ];
}

function comment(text: string): Line {
  return [" ", `# ${text.replace(/\s+/g, " ")}`];
}

function ofKind(wanted: Kind): (difference: Difference) => boolean {
  return ({ kind }) => kind === wanted;
}
