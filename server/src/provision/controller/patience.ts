import { delayAfter, MEMORY_SECONDS } from "../back-off";

interface Streak {
  readonly failures: number;
  readonly at: number;
  readonly cause: string;
}

/**
 * Back-off for failures that leave no job history, such as a submission that the schedd refuses. It lives in memory,
 * so a restart costs two more tries.
 */
export class Patience {
  private readonly streaks = new Map<string, Streak>();

  /** Why this is not to be tried now, if so. */
  objection(key: string, now: number): string | undefined {
    const streak = this.streaks.get(key);
    if (!streak) return undefined;
    const until = streak.at + delayAfter(streak.failures);
    if (until <= now) return undefined;
    return `It was tried ${streak.failures} times, and waits until ${new Date(until * 1000).toISOString()}. ${streak.cause}`;
  }

  failed(key: string, cause: string, now: number): void {
    for (const [each, { at }] of this.streaks) if (now - at > MEMORY_SECONDS) this.streaks.delete(each);
    this.streaks.set(key, { failures: (this.streaks.get(key)?.failures ?? 0) + 1, at: now, cause });
  }

  succeeded(key: string): void {
    this.streaks.delete(key);
  }
}
