import { Turns } from "../tools/turns";

export type Limit = <Result>(task: () => Promise<Result>) => Promise<Result>;

/** Runs at most `width` tasks at once, in the order given, so that a large pool does not mean hundreds of processes. */
export function limitTo(width: number): Limit {
  const turns = new Turns(width);
  return (task) => turns.run(task);
}
