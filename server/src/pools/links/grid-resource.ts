import { isSameName, itemsOf, type Listing } from "./listing";

/** The schedd of `condor SCHEDD COLLECTOR`, if that is in the pool. */
export function scheddAimedAt(resource: string | undefined, pool: Listing): string | undefined {
  const [type, schedd, ...collectors] = itemsOf(resource);
  return isSameName(type, "condor") && pool.isNamedIn(collectors.join()) ? schedd : undefined;
}
