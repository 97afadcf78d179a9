import type { Key } from "../classad/ad";
import type { Expr } from "../classad/ast";
import type { Slot } from "./slots";

const UNREAD = 0;
/** An expression, whose value may depend on anything. */
export const FORMULA = 1;

/**
 * Numbers the values that the slots have for one attribute. They lie side by side, where each ad is somewhere else in
 * memory, and fetching it is most of what a simple clause costs.
 */
export class ValueColumn {
  private readonly numbers: Uint32Array;
  private readonly known = new Map<Expr | undefined, number>();

  constructor(
    private readonly slots: readonly Slot[],
    private readonly key: Key,
  ) {
    this.numbers = new Uint32Array(2 * slots.length);
  }

  /** No number is this high. */
  get limit(): number {
    return this.numbers.length + FORMULA + 1;
  }

  at(index: number, vacated: boolean): number {
    const place = 2 * index + Number(vacated);
    const number = this.numbers[place] ?? UNREAD;
    if (number !== UNREAD) return number;
    const slot = this.slots[index];
    return (this.numbers[place] = this.numberOf((vacated ? slot?.vacated : slot?.ad)?.get(this.key)));
  }

  /** The ads of one dump share equal literals, so identity finds them. */
  private numberOf(expr: Expr | undefined): number {
    if (expr && expr.kind !== "literal") return FORMULA;
    let number = this.known.get(expr);
    if (number === undefined) this.known.set(expr, (number = this.known.size + FORMULA + 1));
    return number;
  }
}
