/** A subject for which rules can share work, such as parsing every expression. */
export class SharedWork {
  private readonly results = new Map<unknown, unknown>();

  /** It is worked out once, for all the rules that ask. */
  shared<Result>(derive: (subject: this) => Result): Result {
    if (!this.results.has(derive)) this.results.set(derive, derive(this));
    return this.results.get(derive) as Result;
  }
}
