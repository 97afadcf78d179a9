import { toByteString } from "../../text/bytes";
import type { Run } from "../run";
import type { ByteSet } from "./byte-sets";
import { buildMatcher, type Matcher, type State } from "./matcher";
import { parsePattern } from "./parser";
import { InvalidPattern, type Node, unsupported } from "./syntax";

export interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, and the groups up to the last one that took part. */
  readonly groups: readonly string[];
}

/** PCRE too refuses a pattern of about this size. */
const MAX_LENGTH = 32_000;
/** A pool's ads have few different values for the attributes that patterns are tried on. */
const ANSWERS_KEPT = 1000;
const LONGEST_KEPT = 200;

/** Nothing, if PCRE would refuse the pattern. */
export function compilePattern(source: string, flags: string): Pattern | undefined {
  if (source.length > MAX_LENGTH) unsupported(`more than ${MAX_LENGTH} characters`);
  try {
    const parsed = parsePattern(toByteString(source), flags);
    return new Pattern(buildMatcher(parsed.root, parsed), parsed.groupCount, leadingRun(parsed.root));
  } catch (error) {
    if (error instanceof InvalidPattern) return undefined;
    throw error;
  }
}

/** The bytes of an endless repeat at the very start, as in `.*gpu`. */
function leadingRun(root: Node): ByteSet | undefined {
  const first = root.kind === "sequence" ? root.items[0] : undefined;
  return first?.kind === "repeat" && first.max === Infinity && first.body.kind === "byte" ? first.body.set : undefined;
}

export class Pattern {
  private readonly answers = new Map<string, boolean>();

  constructor(
    private readonly matcher: Matcher,
    private readonly groupCount: number,
    private readonly leading: ByteSet | undefined,
  ) {}

  test(text: string, run: Run): boolean {
    let answer = this.answers.get(text);
    if (answer === undefined) {
      answer = this.find(toByteString(text), 0, run) !== undefined;
      if (this.answers.size < ANSWERS_KEPT && text.length <= LONGEST_KEPT) this.answers.set(text, answer);
    }
    return answer;
  }

  /** The first match at or after `from`. */
  find(bytes: string, from: number, run: Run): Match | undefined {
    const state = this.begin(bytes, from, run);
    for (let start = from; start <= bytes.length; start++) {
      const match = this.attempt(state, start, start);
      if (match) return match;
      // A later start within the leading repeat would fail in the same ways.
      while (this.leading?.[bytes.charCodeAt(start)]) start++;
    }
    return undefined;
  }

  /** As `test`, but an empty match does not count. */
  matchesSomeOf(text: string, run: Run): boolean {
    const state = this.begin(toByteString(text), 0, run);
    for (let start = 0; start < state.text.length; start++) if (this.attempt(state, start, start + 1)) return true;
    return false;
  }

  nonEmptyAt(bytes: string, start: number, run: Run): Match | undefined {
    return this.attempt(this.begin(bytes, start, run), start, start + 1);
  }

  private begin(text: string, from: number, run: Run): State {
    run.spend(this.groupCount);
    return { text, from, run, marks: new Array<number>(2 * (this.groupCount + 1)).fill(-1) };
  }

  private attempt(state: State, at: number, earliestEnd: number): Match | undefined {
    let end = -1;
    state.run.spend(1);
    if (!this.matcher(state, at, (reached) => (end = reached) >= earliestEnd)) return undefined;
    const { text, marks } = state;
    const start = Math.max(at, marks[0] ?? at);
    const groups = [text.slice(start, end)];
    const last = marks.findLastIndex((mark) => mark >= 0);
    for (let mark = 2; mark < last; mark += 2) groups.push(text.slice(marks[mark], marks[mark + 1]));
    return { start, end, groups };
  }
}
