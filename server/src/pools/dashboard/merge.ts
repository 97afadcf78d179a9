/** An item, and which of the lists have it. */
export interface Shared<Item> {
  readonly item: Item;
  readonly lists: readonly number[];
}

/** What several pools list counts once. An item with no key is like no other. */
export function merge<Item>(
  lists: readonly (readonly Item[])[],
  keyOf: (item: Item) => string | undefined,
): Shared<Item>[] {
  const merged: Shared<Item>[] = [];
  const places = new Map<string, number>();
  for (const [index, list] of lists.entries()) {
    const only = [index];
    for (const item of list) {
      const key = lists.length > 1 ? keyOf(item) : undefined;
      const place = (key === undefined ? undefined : places.get(key)) ?? merged.length;
      const known = merged[place];
      merged[place] = known ? { item: known.item, lists: [...known.lists, index] } : { item, lists: only };
      if (key !== undefined) places.set(key, place);
    }
  }
  return merged;
}
