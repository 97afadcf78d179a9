/**
 * A backtracking matcher that counts its steps. JavaScript's own cannot be stopped, and those that need no
 * backtracking lack look-arounds and back-references.
 */
import { lowerAscii } from "../../text/bytes";
import type { Run } from "../run";
import type { ParsedPattern } from "./parser";
import { type Anchor, InvalidPattern, type Node } from "./syntax";

export interface State {
  readonly text: string;
  /** Where the search began. */
  readonly from: number;
  /** The start and the end of each group, or -1. */
  marks: number[];
  readonly run: Run;
}

/** Whether the node matches at `at`, in a way after which `next` does too. */
export type Matcher = (state: State, at: number, next: (at: number) => boolean) => boolean;

type NodeOf<Kind extends Node["kind"]> = Extract<Node, { kind: Kind }>;

const LONGEST_LOOKBEHIND = 255;

const isWord = (text: string, at: number) => /\w/.test(text.charAt(at));

const ANCHORS: Readonly<Record<Anchor, (state: State, at: number) => boolean>> = {
  start: (_, at) => at === 0,
  resume: ({ from }, at) => at === from,
  end: ({ text }, at) => at === text.length,
  endOrFinalNewline: ({ text }, at) => at === text.length || (at === text.length - 1 && text[at] === "\n"),
  lineStart: ({ text }, at) => at === 0 || (text[at - 1] === "\n" && at < text.length),
  lineEnd: ({ text }, at) => at === text.length || text[at] === "\n",
  boundary: ({ text }, at) => isWord(text, at - 1) !== isWord(text, at),
  inside: ({ text }, at) => isWord(text, at - 1) === isWord(text, at),
};

/** Throws `InvalidPattern` for the faults that show only once all groups are known. */
export function buildMatcher(node: Node, pattern: ParsedPattern): Matcher {
  const build = (child: Node) => buildMatcher(child, pattern);
  switch (node.kind) {
    case "byte":
      return (state, at, next) => takesByte(node, state, at) && next(at + 1);
    case "anchor":
      return (state, at, next) => {
        state.run.spend(1);
        return ANCHORS[node.anchor](state, at) && next(at);
      };
    case "sequence":
      return sequence(node.items.map(build));
    case "choice": {
      const options = node.options.map(build);
      return (state, at, next) =>
        options.some((option) => {
          state.run.spend(1);
          return option(state, at, next);
        });
    }
    case "capture": {
      const body = build(node.body);
      return (state, at, next) => body(state, at, (end) => marking(state, node.group, at, end, next));
    }
    case "restart":
      return (state, at, next) => marking(state, 0, at, at, next);
    case "repeat":
      return node.body.kind === "byte" ? repeatByte(node, node.body) : repeat(node, build(node.body));
    case "atomic":
      return atomic(build(node.body));
    case "look":
      return look(node, node.behind ? endingAt(node.body, build) : build(node.body));
    case "backreference":
      return backreference(node, pattern);
  }
}

function takesByte({ set }: NodeOf<"byte">, { text, run }: State, at: number): boolean {
  run.spend(1);
  return at < text.length && set[text.charCodeAt(at)] === 1;
}

function sequence(items: readonly Matcher[]): Matcher {
  return (state, start, next) => {
    state.run.spend(1);
    const from = (index: number, at: number): boolean => {
      const item = items[index];
      return item ? item(state, at, (end) => from(index + 1, end)) : next(at);
    };
    return from(0, start);
  };
}

/** Sets a group for the rest of the match, and takes that back if the rest fails. */
function marking(state: State, group: number, start: number, end: number, next: (at: number) => boolean): boolean {
  const before = state.marks;
  state.run.spend(1 + (before.length >> 3));
  state.marks = before.with(2 * group, start).with(2 * group + 1, end);
  if (next(end)) return true;
  state.marks = before;
  return false;
}

/** The usual repeat, as in `.*`. It needs no recursion, so it works on text of any length. */
function repeatByte({ min, max, lazy }: NodeOf<"repeat">, byte: NodeOf<"byte">): Matcher {
  return (state, at, next) => {
    let count = 0;
    while (count < (lazy ? min : max) && takesByte(byte, state, at + count)) count++;
    for (; count >= min; count += lazy ? 1 : -1) {
      if (next(at + count)) return true;
      state.run.spend(1);
      if (lazy && (count === max || !takesByte(byte, state, at + count))) break;
    }
    return false;
  };
}

function repeat({ min, max, lazy }: NodeOf<"repeat">, body: Matcher): Matcher {
  return (state, start, next) => {
    const after = (count: number, at: number): boolean => {
      state.run.spend(1);
      // A turn that took nothing ends an endless repeat.
      const again = (end: number) =>
        end === at && max === Infinity && count + 1 >= min ? next(end) : after(count + 1, end);
      const more = () => count < max && body(state, at, again);
      return count < min ? more() : lazy ? next(at) || more() : more() || next(at);
    };
    return after(0, start);
  };
}

/** Takes the body's first match and never another. */
function atomic(body: Matcher): Matcher {
  return (state, at, next) => {
    const before = state.marks;
    let end = at;
    const stop = (reached: number) => (end = reached) >= 0;
    if (body(state, at, stop) && next(end)) return true;
    state.marks = before;
    return false;
  };
}

function look({ negated }: NodeOf<"look">, body: Matcher): Matcher {
  return (state, at, next) => {
    const before = state.marks;
    if (body(state, at, () => true) !== negated && next(at)) return true;
    state.marks = before;
    return false;
  };
}

function endingAt(node: Node, build: (node: Node) => Matcher): Matcher {
  const longest = longestMatch(node);
  if (longest > LONGEST_LOOKBEHIND) throw new InvalidPattern();
  const body = build(node);
  return (state, at, next) => {
    for (let start = Math.max(0, at - longest); start <= at; start++) {
      if (body(state, start, (end) => end === at && next(at))) return true;
    }
    return false;
  };
}

function longestMatch(node: Node): number {
  switch (node.kind) {
    case "byte":
      return 1;
    case "sequence":
      return node.items.reduce((sum, item) => sum + longestMatch(item), 0);
    case "choice":
      return node.options.reduce((most, option) => Math.max(most, longestMatch(option)), 0);
    case "capture":
    case "atomic":
      return longestMatch(node.body);
    case "repeat":
      return node.max * longestMatch(node.body) || 0;
    case "backreference":
      return LONGEST_LOOKBEHIND;
    default:
      return 0;
  }
}

function backreference({ group, caseless }: NodeOf<"backreference">, pattern: ParsedPattern): Matcher {
  const number = typeof group === "string" ? (pattern.groupNames.get(group) ?? 0) : group;
  if (number < 1 || number > pattern.groupCount) throw new InvalidPattern();
  const fold = caseless ? lowerAscii : (text: string) => text;
  return ({ text, marks, run }, at, next) => {
    const [start = -1, end = -1] = marks.slice(2 * number, 2 * number + 2);
    const stop = at + end - start;
    run.spend(end - start + 1);
    return start >= 0 && fold(text.slice(at, stop)) === fold(text.slice(start, end)) && next(stop);
  };
}
