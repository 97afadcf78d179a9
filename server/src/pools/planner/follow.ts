import { setTimeout as pause } from "node:timers/promises";
import { UserError } from "../../text/errors";
import type { Startd } from "../actions/daemons/startd";
import type { Eyes } from "./look";
import { type Standing, standingOf } from "./standing";

/** A drain can take seconds or days, so the pauses grow. */
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS, GROWTH] = [1000, 15_000, 1.2];
/** A collector that has restarted hears from each startd within five minutes. */
const LOST_AFTER_MS = 660_000;

export interface Progress {
  readonly machines: readonly Standing[];
  /** Why the last look failed. The machines are then as they were last seen. */
  readonly problem?: string;
}

export interface Following {
  readonly eyes: Eyes;
  readonly resumes: boolean;
  readonly onProgress: (progress: Progress) => void;
  readonly signal?: AbortSignal;
  readonly clock?: { now(): number; pause(milliseconds: number): Promise<void> };
}

export function isPending({ state }: Standing): boolean {
  return state === "unknown" || state === "draining";
}

/** Looks until no machine is pending, or until the signal stops it, and gives what it saw last. It changes nothing. */
export async function followDrains(names: readonly string[], following: Following): Promise<Progress> {
  const { eyes, onProgress, signal } = following;
  const { clock = { now: Date.now, pause: (ms: number) => pause(ms, undefined, { signal }) } } = following;
  const trackers = names.map((name) => new Tracker(name, following));
  let progress: Progress = { machines: trackers.map(({ standing }) => standing) };

  async function look(): Promise<string | undefined> {
    try {
      const listed = new Map((await eyes.listed(names)).map((startd) => [startd.name, startd]));
      await Promise.all(trackers.map((each) => each.update(listed.get(each.standing.machine), clock.now())));
      return undefined;
    } catch (error) {
      if (!(error instanceof UserError) || signal?.aborted) throw error;
      return error.message;
    }
  }

  try {
    for (let wait = FIRST_PAUSE_MS; ; wait = Math.min(wait * GROWTH, LONGEST_PAUSE_MS)) {
      const problem = await look();
      progress = { machines: trackers.map(({ standing }) => standing), problem };
      if (problem === undefined && !progress.machines.some(isPending)) return progress;
      onProgress(progress);
      await clock.pause(wait);
    }
  } catch (error) {
    if (signal?.aborted) return progress;
    throw error;
  }
}

/** One machine. Its startd is asked only when the collector has news of it, so a long wait costs one query a round. */
class Tracker {
  standing: Standing;
  private firstHeard: number | undefined;
  private missingSince: number | undefined;

  constructor(
    machine: string,
    private readonly following: Following,
  ) {
    this.standing = { machine, state: "unknown", jobs: 0 };
  }

  async update(copy: Startd | undefined, now: number): Promise<void> {
    const { machine, state } = this.standing;
    // Whatever it does from then on has nothing to do with this drain.
    if (state === "resumed" || state === "cancelled") return;
    if (copy) {
      this.missingSince = undefined;
      this.standing = await this.judge(copy);
    } else {
      this.missingSince ??= now;
      this.standing = { machine, state: now - this.missingSince >= LOST_AFTER_MS ? "lost" : "unknown", jobs: 0 };
    }
  }

  private async judge(copy: Startd): Promise<Standing> {
    const { eyes, resumes } = this.following;
    const heard = copy.anchor.number("LastHeardFrom");
    this.firstHeard ??= heard;
    const reported = standingOf(copy, resumes);
    if (reported.state === this.standing.state) return reported;
    const own = await eyes.ask(copy);
    if (own) return standingOf(own, resumes);
    // A copy that shows no drain may be from before it began.
    return copy.draining || heard !== this.firstHeard ? reported : this.standing;
  }
}
