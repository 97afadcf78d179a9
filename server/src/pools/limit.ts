export type Limit = <Result>(task: () => Promise<Result>) => Promise<Result>;

/** Runs at most `width` tasks at once, in the order given, so that a large pool does not mean hundreds of processes. */
export function limitTo(width: number): Limit {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (task) => {
    if (running < width) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}
