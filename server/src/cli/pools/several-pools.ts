/** `--all-pools`: one listing of several pools, in which each slot and job is once. */
import { type Command, Option } from "commander";
import type { ClassAd } from "../../classad/ad";
import { markOf, withMarks } from "../../pools/federation/marks";
import { OwnSource } from "../../pools/federation/own-source";
import { UserError } from "../../text/errors";
import { choosePool, choosePools } from "./choose-pool";
import type { QueryOptions } from "./selection";

export interface ListOptions extends QueryOptions {
  readonly allPools?: boolean;
}

export function withAllPools(command: Command): Command {
  return command.addOption(new Option("--all-pools", "those of every live pool, each once").conflicts("pool"));
}

/** `ask` passes each ad through `mark`. A pool that fails does not cost the others' answers. */
export async function askPools<Answer>(
  options: ListOptions,
  ask: (source: OwnSource, mark: (ad: ClassAd) => ClassAd) => Promise<Answer>,
  signal: AbortSignal,
): Promise<{ answers: Answer[]; failures: string[] }> {
  if (!options.allPools)
    return { answers: [await ask(new OwnSource(choosePool(options), true), (ad) => ad)], failures: [] };
  const pools = choosePools(options).filter(({ access }) => access);
  if (pools.length === 0) throw new UserError("The settings list only snapshots. Name one with --pool.");
  const failures: string[] = [];
  const answers = await Promise.all(
    pools.map(async (pool) => {
      const mark = (ad: ClassAd) => withMarks(ad, { pool: markOf(ad, "pool") ?? pool.name });
      try {
        return [await ask(new OwnSource(pool), mark)];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        failures.push(`Pool ${pool.name} is missing. ${error.message}`);
        return [];
      }
    }),
  );
  signal.throwIfAborted();
  return { answers: answers.flat(1), failures: failures.sort() };
}

/** The first column of a table, if any ad has a pool to tell. */
export function poolColumn(ads: readonly ClassAd[]): { header: string[]; cells: (ad: ClassAd) => string[] } {
  return ads.some((ad) => markOf(ad, "pool") !== undefined)
    ? { header: ["POOL"], cells: (ad) => [markOf(ad, "pool") ?? ""] }
    : { header: [], cells: () => [] };
}
