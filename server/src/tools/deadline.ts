export const DEFAULT_DEADLINE_SECONDS = 15;

/** The time that the other side has to answer. It runs from the moment that it is made. */
export class Deadline {
  private timer: NodeJS.Timeout | undefined;
  private ended = false;

  constructor(
    readonly seconds: number,
    private readonly onExpiry: () => void,
  ) {
    this.start();
  }

  /** For a wait that is not the other side's fault, such as the user's typing. */
  async restartAfter<Result>(wait: Promise<Result>): Promise<Result> {
    clearTimeout(this.timer);
    try {
      return await wait;
    } finally {
      this.start();
    }
  }

  end(): void {
    this.ended = true;
    clearTimeout(this.timer);
  }

  private start(): void {
    clearTimeout(this.timer);
    if (!this.ended) this.timer = setTimeout(this.onExpiry, this.seconds * 1000);
  }
}
