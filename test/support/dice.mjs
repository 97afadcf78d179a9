/** Seeded choices. Grammars are easier to write with these than with fast-check's combinators, and run faster. */
export class Dice {
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
  }

  /** From 0 up to `limit`. */
  below(limit) {
    let mixed = (this.state = (this.state + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % limit;
  }

  oneIn(times) {
    return this.below(times) === 0;
  }

  /** One of the options. If that is a function, its result. */
  pick(options) {
    const option = options[this.below(options.length)];
    return typeof option === "function" ? option() : option;
  }

  upTo(most, make) {
    return Array.from({ length: this.below(most + 1) }, make);
  }
}

/** The parts of a template between blanks, with backslashes as written. */
export const words = (template) => template.raw[0].trim().split(/\s+/);
