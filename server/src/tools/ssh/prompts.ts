import { ToolError } from "../tool-error";

/** Puts ssh's prompt to the user. Undefined if they decline. Once `signal` aborts, the answer is no longer wanted. */
export type Ask = (question: { host: string; prompt: string }, signal: AbortSignal) => Promise<string | undefined>;

type Answer = (prompt: string, signal: AbortSignal) => Promise<string>;

/** The prompts of one host. Polling must neither nag the user, nor lock their account with a wrong password. */
export class Prompts {
  /** Why the last login that involved the user failed. */
  private refusal: ToolError | undefined;
  private readonly accepted = new Map<string, string>();

  /** @param remembers Whether answers that worked are kept in memory, for a client that logs in for every call. */
  constructor(
    private readonly host: string,
    private readonly ask: Ask | undefined,
    private readonly remembers: boolean,
  ) {}

  async during<Result>(login: (answer: Answer) => Promise<Result>): Promise<Result> {
    if (this.refusal) throw this.refusal;
    const given = new Map<string, string>();
    let prompted = false as boolean;
    try {
      const result = await login(async (prompt, signal) => {
        prompted = true;
        // The same prompt again means that the answer was wrong.
        if (given.has(prompt)) this.accepted.delete(prompt);
        const answer = this.accepted.get(prompt) ?? (await this.askUser(prompt, signal));
        given.set(prompt, answer);
        return answer;
      });
      if (this.remembers) for (const [prompt, answer] of given) this.accepted.set(prompt, answer);
      return result;
    } catch (error) {
      if (prompted && error instanceof ToolError && error.kind === "no-login") this.refusal = error;
      throw error;
    }
  }

  allowAgain(): void {
    this.refusal = undefined;
  }

  private async askUser(prompt: string, signal: AbortSignal): Promise<string> {
    const { host, ask } = this;
    const answer = await ask?.({ host, prompt }, signal);
    if (answer !== undefined) return answer;
    const cause = ask
      ? `The ssh login to ${host} was cancelled at its prompt. Refresh, or run the command again, to be asked anew.`
      : `The ssh login to ${host} needs an answer, and there is no terminal to ask on. Add a key to ssh-agent, or set SSH_ASKPASS.`;
    throw new ToolError("no-login", `${cause}\nssh asked: ${prompt.trim()}`);
  }
}
