/** What the dashboard asks a pool. The parts are read apart, so that a hung schedd does not hold up the map. */
import { UserError } from "../../text/errors";
import { type Daemon, DAEMON_ATTRIBUTES, toDaemons } from "../model/daemon";
import type { Reading } from "../monitor/feed";
import type { Pool } from "../pool";
import { NotRecorded } from "../sources/source";
import { type Market, marketReader } from "./market";
import { type Node, NODE_ATTRIBUTES, toNodes } from "./nodes";
import { ENDED_ATTRIBUTES, QUEUED_ATTRIBUTES, type QueuedJob, type Run, toEndedRun, toQueuedJob } from "./runs";
import { type Answer, askSchedds } from "./schedds";
import { sourcesOf } from "./sources";

/** Of each schedd. */
const HISTORY_LENGTH = 1000;

export const PARTS = ["machines", "daemons", "queues", "market", "history"] as const;

export type Part = (typeof PARTS)[number];

export interface Findings {
  readonly machines: readonly Node[];
  readonly daemons: readonly Daemon[];
  readonly queues: readonly QueuedJob[];
  readonly market: Market;
  readonly history: readonly Run[];
}

export type Query<Each extends Part> = (signal: AbortSignal) => Promise<Answer<Findings[Each]>>;

export type PartReading<Each extends Part> = Reading<Answer<Findings[Each]>>;

export interface Survey {
  readonly pool: string;
  readonly settings: Pool["settings"];
  readonly readings: { readonly [Each in Part]: PartReading<Each> };
}

/** With `alone`, no other pool is shown beside it. */
export function queriesOf(pool: Pool, alone: boolean): { readonly [Each in Part]: Query<Each> } {
  const { own: source, market } = sourcesOf(pool, alone);
  return {
    machines: async (signal) => ({ found: toNodes(await source.slots({ attributes: NODE_ATTRIBUTES }, signal)) }),
    daemons: async (signal) => ({ found: toDaemons(await source.daemons({ attributes: DAEMON_ATTRIBUTES }, signal)) }),
    async queues(signal) {
      // Evaluated, since the memory that a job asks for and the memory that it uses are both formulas.
      const selection = { attributes: QUEUED_ATTRIBUTES, evaluated: true };
      const ask = (name: string) => source.jobs(name, selection, signal);
      const { found, missing } = await askSchedds(source, "queue", ask, signal);
      return { found: found.map(toQueuedJob), missing };
    },
    market: marketReader(market),
    async history(signal) {
      const ask = (name: string) => source.history(name, { attributes: ENDED_ATTRIBUTES }, HISTORY_LENGTH, signal);
      const { found, missing } = await askSchedds(source, "history", ask, signal);
      return { found: found.flatMap((ad) => toEndedRun(ad) ?? []), missing };
    },
  };
}

/** Asks everything once. */
export async function surveyOnce(pool: Pool, alone: boolean, signal: AbortSignal): Promise<Survey> {
  const queries = queriesOf(pool, alone);
  async function read<Each extends Part>(part: Each): Promise<PartReading<Each>> {
    try {
      return { last: { data: await queries[part](signal), at: new Date() } };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return error instanceof NotRecorded ? { absence: error.message } : { failure: error.message };
    }
  }
  const [machines, daemons, queues, market, history] = await Promise.all([
    read("machines"),
    read("daemons"),
    read("queues"),
    read("market"),
    read("history"),
  ]);
  signal.throwIfAborted();
  return { pool: pool.name, settings: pool.settings, readings: { machines, daemons, queues, market, history } };
}
