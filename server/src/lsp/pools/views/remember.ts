/**
 * Keeps the latest result for as long as `data` lives and the other arguments stay the same, so that a pool is sorted
 * into groups once a refresh, and not once a page.
 */
export function remember<Data extends object, Rest extends unknown[], Result>(
  compute: (data: Data, ...rest: Rest) => Result,
): (data: Data, ...rest: Rest) => Result {
  const latest = new WeakMap<Data, { rest: Rest; result: Result }>();
  return (data, ...rest) => {
    const known = latest.get(data);
    if (known && same(known.rest, rest)) return known.result;
    const result = compute(data, ...rest);
    latest.set(data, { rest, result });
    return result;
  };
}

/** Arrays by their items, and all else by identity. */
function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => same(item, b[at]));
}
