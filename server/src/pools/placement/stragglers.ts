import { UserError } from "../../text/errors";
import { readerOf } from "../federation/neighbours";
import type { Pool } from "../pool";

const GRACE_SECONDS = 5;

/**
 * Asks each pool one small question first. Once one has answered, the rest have a few seconds to, so that a pool that is
 * cut off does not cost the others its whole deadline.
 */
export class Stragglers {
  private readonly answers = new Map<Pool, Promise<void>>();
  private readonly patience = new AbortController();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly signal: AbortSignal) {}

  /** Rejects if the pool does not answer. */
  reach(pool: Pool): Promise<void> {
    const answer = this.answers.get(pool) ?? this.ask(pool);
    this.answers.set(pool, answer);
    return answer;
  }

  end(): void {
    clearTimeout(this.timer);
  }

  private async ask(pool: Pool): Promise<void> {
    const { source, access, settings } = readerOf(pool);
    if (!access) return;
    // ssh may be waiting for a password, and a deadline in the settings says that the pool is slow.
    const isHurried = access.ssh === undefined && settings.deadline === undefined;
    try {
      await source.scheddNames(isHurried ? AbortSignal.any([this.signal, this.patience.signal]) : this.signal);
    } catch (error) {
      if (!isHurried || !this.patience.signal.aborted || this.signal.aborted) throw error;
      throw new UserError(
        `Its collector was still silent ${GRACE_SECONDS} s after another pool's had answered. If it is only slow, give it a "deadline" in the settings.`,
      );
    }
    this.timer ??= setTimeout(() => this.patience.abort(), GRACE_SECONDS * 1000);
  }
}
