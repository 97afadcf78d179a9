import { BeyondLimits } from "../run";
import type { ByteSet } from "./byte-sets";

export type Anchor = "start" | "end" | "endOrFinalNewline" | "lineStart" | "lineEnd" | "boundary" | "inside" | "resume";

export type Node = Readonly<
  | { kind: "byte"; set: ByteSet }
  | { kind: "anchor"; anchor: Anchor }
  | { kind: "sequence"; items: readonly Node[] }
  | { kind: "choice"; options: readonly Node[] }
  | { kind: "capture"; group: number; body: Node }
  | { kind: "repeat"; body: Node; min: number; max: number; lazy: boolean }
  | { kind: "atomic"; body: Node }
  | { kind: "look"; behind: boolean; negated: boolean; body: Node }
  | { kind: "backreference"; group: number | string; caseless: boolean }
  /** `\K` */
  | { kind: "restart" }
>;

/** PCRE would refuse the pattern. HTCondor does not say why, so neither does this. */
export class InvalidPattern extends Error {}

export function unsupported(feature: string): never {
  throw new BeyondLimits(`Poolkeeper cannot evaluate a pattern that uses ${feature}. Write it without.`);
}

/** A place in a pattern's text. */
export class Cursor {
  at = 0;

  constructor(private readonly text: string) {}

  get done(): boolean {
    return this.at >= this.text.length;
  }

  sees(text: string): boolean {
    return this.text.startsWith(text, this.at);
  }

  accept(text: string): boolean {
    if (!this.sees(text)) return false;
    this.at += text.length;
    return true;
  }

  /** `token` must be sticky. */
  take(token: RegExp): (string | undefined)[] | undefined {
    token.lastIndex = this.at;
    const match = token.exec(this.text);
    if (match) this.at = token.lastIndex;
    return match ?? undefined;
  }

  next(): string {
    if (this.done) throw new InvalidPattern();
    return this.text.charAt(this.at++);
  }
}
