import type { Knob } from "./knob";
import { isFree, regexFor, removalOf, wordsFor } from "./name-parts";

const PLACEHOLDER = /<[^>]+>/g;

export function isComposed(name: string): boolean {
  return name.includes("<");
}

/** The names that one composed knob, such as `SEC_<level>_ENCRYPTION`, stands for. */
export class NamePattern {
  readonly knob: Knob;
  readonly freeParts: number;
  readonly #placeholders: readonly string[];
  readonly #fixedLength: number;
  readonly #prefix: string;
  readonly #suffix: string;
  #regex: RegExp | undefined;

  constructor(knob: Knob) {
    const fixedParts = knob.name.toUpperCase().split(PLACEHOLDER);
    this.knob = knob;
    this.#placeholders = knob.name.match(PLACEHOLDER) ?? [];
    this.freeParts = this.#placeholders.filter(isFree).length;
    this.#fixedLength = fixedParts.join("").length;
    this.#prefix = fixedParts.at(0) ?? "";
    this.#suffix = fixedParts.at(-1) ?? "";
  }

  /** Sorts the pattern that says most about a name first. */
  static bySpecificity(a: NamePattern, b: NamePattern): number {
    const looseness = Number(a.knob.loose ?? false) - Number(b.knob.loose ?? false);
    return looseness || a.freeParts - b.freeParts || b.#fixedLength - a.#fixedLength;
  }

  /** The knob as it applies to a name in upper case, if that fits. */
  match(name: string): Knob | undefined {
    // Nearly every pattern fails here, and so is never compiled.
    if (!name.startsWith(this.#prefix) || !name.endsWith(this.#suffix)) return undefined;
    this.#regex ??= new RegExp(`^${this.knob.name.replace(PLACEHOLDER, (part) => `(${regexFor(part)})`)}$`, "i");
    const words = this.#regex.exec(name)?.slice(1);
    return words && this.#applyTo(words);
  }

  /** Every name of a pattern whose one part is a closed set. Two such parts would give thousands. */
  names(): string[] {
    const [only, ...others] = this.#placeholders;
    if (only === undefined || others.length > 0) return [];
    return (wordsFor(only) ?? []).map((word) => this.knob.name.replace(only, word));
  }

  #applyTo(words: readonly string[]): Knob {
    const { replacedBy, removed } = this.knob;
    const wordOf = (placeholder: string) => words[this.#placeholders.indexOf(placeholder)] ?? placeholder;
    const removal = this.#placeholders.map((part) => removalOf(part, wordOf(part))).find(Boolean);
    // The new name would have the same removed part, so renaming is no fix.
    if (removal) return { ...this.knob, ...removal, removed: removed ?? removal.removed, replacedBy: undefined };
    return replacedBy ? { ...this.knob, replacedBy: replacedBy.replace(PLACEHOLDER, wordOf) } : this.knob;
  }
}
