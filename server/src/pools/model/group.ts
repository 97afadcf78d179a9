let collator: Intl.Collator | undefined;

/** Orders node2 before node10, and job 9.0 before 10.0. */
export function naturalOrder(a: string, b: string): number {
  // Making one takes a fifth of the command's start-up, so it waits until it is needed.
  return (collator ??= new Intl.Collator("en", { numeric: true })).compare(a, b);
}

/** One value for each key, made from the items that share it, in the keys' natural order. */
export function groupBy<Item, Group>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  toGroup: (members: readonly [Item, ...Item[]], key: string) => Group,
): ReadonlyMap<string, Group> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const members = groups.get(key);
    if (members) members.push(item);
    else groups.set(key, [item]);
  }
  const sorted = [...groups].sort(([a], [b]) => naturalOrder(a, b));
  return new Map(sorted.map(([key, members]) => [key, toGroup(members, key)]));
}

/** The items by key, in the keys' natural order. */
export function indexBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): ReadonlyMap<string, Item> {
  return groupBy(items, keyOf, ([first]) => first);
}
