import type { ClassAd } from "../../classad/ad";
import { literal } from "../../classad/ast";
import { UserError } from "../../text/errors";
import { ToolError } from "../../tools/tool-error";
import { limitTo } from "../limit";
import { type AdSource, NotRecorded } from "../sources/source";
import { type Failure, type Part, RECORDED_SCHEDD, scheddOfJob, VERSION } from "./layout";
import { redact } from "./secrets";
import { type Append, staged } from "./stage";

/** Each holds a whole queue in memory until it is written. */
const SCHEDDS_AT_ONCE = 4;

export interface RecordOptions {
  /** How many finished jobs to keep of each schedd. */
  readonly history: number;
  /** Whether the folder may hold files already. */
  readonly replace: boolean;
}

export interface Recorded {
  readonly recordedAt: string;
  /** Of the parts that were recorded. */
  readonly counts: Partial<Record<Part, number>>;
  readonly failures: readonly Failure[];
}

/** Without the collector's answers there is no snapshot. A schedd that fails is noted in it. */
export async function recordSnapshot(
  source: AdSource,
  folder: string,
  { history, replace }: RecordOptions,
  signal: AbortSignal,
): Promise<Recorded> {
  const recordedAt = ((await source.recordedAt?.()) ?? new Date()).toISOString();
  const recording = new Recording(source, signal);
  await staged(folder, replace, async (append) => {
    await recording.run(append, history);
    return { version: VERSION, recordedAt, failures: recording.failures };
  });
  return { recordedAt, counts: recording.counts, failures: recording.failures };
}

class Recording {
  readonly counts: Partial<Record<Part, number>> = {};
  readonly failures: Failure[] = [];
  private readonly writing = limitTo(1);

  constructor(
    private readonly source: AdSource,
    private readonly signal: AbortSignal,
  ) {}

  async run(append: Append, history: number): Promise<void> {
    const { source, signal } = this;
    const write: Append = async (part, ads) => {
      await this.writing(() => append(part, ads));
      this.counts[part] = (this.counts[part] ?? 0) + ads.length;
    };
    for (const part of ["slots", "daemons", "users"] as const) {
      const ads = await source[part]({}, signal).catch(unlessNotRecorded);
      if (ads) await write(part, ads);
    }
    const schedds = await source.scheddNames(signal).catch(unlessNotRecorded);
    if (schedds) {
      await write("jobs", []);
      const inTurn = limitTo(SCHEDDS_AT_ONCE);
      // All must have ended before anything is cleaned up.
      const ends = await Promise.allSettled(schedds.map((name) => inTurn(() => this.schedd(name, write, history))));
      for (const end of ends) if (end.status === "rejected") throw end.reason;
    }
    signal.throwIfAborted();
  }

  private async schedd(schedd: string, write: Append, history: number): Promise<void> {
    const { source, signal } = this;
    let silence: ToolError | undefined;
    const attempt = async (part: Part, query: () => Promise<readonly ClassAd[]>) => {
      try {
        if (silence) throw silence;
        const ads = await query().catch(unlessNotRecorded);
        if (ads) await write(part, marked(ads, schedd));
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof UserError)) throw error;
        // A schedd that is hung is waited for only once.
        if (error instanceof ToolError && error.kind === "timed-out") silence = error;
        this.failures.push({ part, schedd, message: redact(error.message) });
      }
    };
    await attempt("jobs", () => source.jobs(schedd, {}, signal));
    if (history > 0) await attempt("history", () => source.history(schedd, {}, history, signal));
  }
}

/** A copy of a snapshot lacks what that one lacks. */
function unlessNotRecorded(error: unknown): undefined {
  if (!(error instanceof NotRecorded)) throw error;
}

function marked(ads: readonly ClassAd[], schedd: string): ClassAd[] {
  return ads.map((ad) => (scheddOfJob(ad) === schedd ? ad : ad.with([[RECORDED_SCHEDD, literal(schedd)]])));
}
