let collator: Intl.Collator | undefined;

export type Members<Item> = readonly [Item, ...Item[]];

/** Orders node2 before node10, and job 9.0 before 10.0. */
export function naturalOrder(a: string, b: string): number {
  // Making one takes a fifth of the command's start-up, so it waits until it is needed.
  return (collator ??= new Intl.Collator("en", { numeric: true })).compare(a, b);
}

/** The items that share each key, in the order in which they came. */
export function partition<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Members<Item>> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const members = groups.get(key);
    if (members) members.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** One value for each key, made from the items that share it, in the keys' natural order. */
export function groupBy<Item, Group>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
  toGroup: (members: Members<Item>, key: string) => Group,
): ReadonlyMap<string, Group> {
  const sorted = [...partition(items, keyOf)].sort(([a], [b]) => naturalOrder(a, b));
  return new Map(sorted.map(([key, members]) => [key, toGroup(members, key)]));
}

/** The items by key, in the keys' natural order. */
export function indexBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): ReadonlyMap<string, Item> {
  return groupBy(items, keyOf, ([first]) => first);
}

/** What several lists have counts once, as the first has it. An item with no key is like no other. */
export function distinct<Item>(
  lists: readonly (readonly Item[])[],
  keyOf: (item: Item) => string | undefined,
): readonly Item[] {
  if (lists.length < 2) return lists[0] ?? [];
  const seen = new Set<string>();
  return lists.flat().filter((item) => {
    const key = keyOf(item);
    if (key === undefined) return true;
    const isNew = !seen.has(key);
    seen.add(key);
    return isNew;
  });
}

export function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
