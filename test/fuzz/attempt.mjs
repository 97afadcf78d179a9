import { createContext, Script } from "node:vm";
import { Dice } from "../support/dice.mjs";
import { mutate } from "./mutate.mjs";

const HANG_MS = 30_000;

// Only a script's time-out can stop code that never yields, such as a regular expression.
const [script, context] = [new Script("work()"), createContext()];

/**
 * Makes the input of one seed, and gives it to the target.
 * A target's `sample(dice)` gives texts by name. Its `read(input, dice)` gets them as bytes, one of them damaged, and
 * throws if a promise of the product is broken.
 */
export function attempt(target, seed) {
  const dice = new Dice(seed);
  const sample = () => Object.entries(target.sample(dice)).map(([name, text]) => [name, Buffer.from(text)]);
  const [own, donors] = [sample(), sample()];
  const [name, bytes] = dice.pick(own);
  const damaged = mutate(dice, bytes.toString("latin1"), dice.pick(donors)[1].toString("latin1"));
  const input = { ...Object.fromEntries(own), [name]: Buffer.from(damaged, "latin1") };
  context.work = () => target.read(input, dice);
  try {
    return { input, outcome: script.runInContext(context, { timeout: HANG_MS }) };
  } catch (error) {
    return { input, error };
  }
}
