import { Feed, type Reading } from "../../../pools/monitor/feed";

type Query<Data> = (signal: AbortSignal) => Promise<Data>;

/**
 * What two systems say, read together as the controller reads them: two answers of different ages would show every
 * new node as an orphan. Only while that fails is each asked alone, so that the one that answers is still shown.
 */
export class PartedFeed<Whole extends Left & Right, Left, Right> {
  private readonly whole: Feed<Whole>;
  private apart: readonly [Feed<Left>, Feed<Right>] | undefined;
  private watched = false;

  constructor(
    whole: Query<Whole>,
    private readonly parts: readonly [Query<Left>, Query<Right>],
    private readonly onChange: () => void,
  ) {
    this.whole = new Feed(whole, () => this.onWhole());
  }

  get reading(): Reading<Whole> {
    return this.whole.reading;
  }

  get left(): Reading<Left> {
    return this.readingOf(this.apart?.[0]);
  }

  get right(): Reading<Right> {
    return this.readingOf(this.apart?.[1]);
  }

  watch(watched: boolean): void {
    this.watched = watched;
    for (const feed of this.feeds) feed.watch(watched);
  }

  async invalidate(): Promise<void> {
    await Promise.all(this.feeds.map((feed) => feed.invalidate()));
  }

  dispose(): void {
    for (const feed of this.feeds) feed.dispose();
  }

  private get feeds(): Feed<unknown>[] {
    return [this.whole, ...(this.apart ?? [])];
  }

  private readingOf<Part>(this: { reading: Reading<Part> }, feed: Feed<Part> | undefined): Reading<Part> {
    const { last, failure } = feed?.reading ?? {};
    if (feed && last) return feed.reading;
    return { ...this.reading, failure: failure ?? this.reading.failure };
  }

  private onWhole(): void {
    if (this.reading.failure === undefined) {
      for (const feed of this.apart ?? []) feed.dispose();
      this.apart = undefined;
    } else if (!this.apart) {
      const [left, right] = this.parts;
      this.apart = [new Feed(left, () => this.onPart()), new Feed(right, () => this.onPart())];
      this.watch(this.watched);
    }
    this.onChange();
  }

  private onPart(): void {
    // Both answer again, so the whole need not sit out its pause after failures.
    if (this.apart?.every(({ reading }) => reading.last && reading.failure === undefined)) void this.whole.invalidate();
    this.onChange();
  }
}
