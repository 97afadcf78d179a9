import { notRead, readRunning } from "../../pools/what-if/running";
import { likelySubmitter } from "../../pools/what-if/submitter";
import { UserError } from "../../text/errors";
import { LensAnswers } from "./lens-answers";
import { AnswerBriefly, AnswerInFull, AwaitDaemons, GetLoadedFacts, type Question } from "./lens-requests";
import type { Loaded } from "./loaded-pool";
import type { Service } from "./service";

const STILL_ASKING = notRead("The daemons have not yet said what they run.");

export function serveLenses({ requests, loaded, env }: Service): void {
  let running = STILL_ASKING;
  let answers: LensAnswers | undefined;
  let reading = new AbortController();
  let asked = Promise.resolve();

  function current(): Loaded {
    if (loaded.current) return loaded.current;
    throw new UserError("No pool is loaded. Load one with Load Pool for Open Files.");
  }

  function answersFor({ release }: Question): LensAnswers {
    if (answers?.release !== release) answers = new LensAnswers(current(), running, release);
    return answers;
  }

  /** The lenses do not wait for this, since a startd behind a firewall takes a whole deadline to fail. */
  async function askDaemons({ pool, ads }: Loaded, signal: AbortSignal): Promise<void> {
    const read = await readRunning(pool, ads, signal).catch((error: unknown) => notRead(String(error)));
    if (!signal.aborted) [running, answers] = [read, undefined];
  }

  loaded.onChange(() => {
    reading.abort();
    [running, answers, reading] = [STILL_ASKING, undefined, new AbortController()];
    if (loaded.current) asked = askDaemons(loaded.current, reading.signal);
  });
  process.once("disconnect", () => reading.abort());

  requests.on(GetLoadedFacts, () => {
    const { pool, ads } = current();
    return { pool: pool.name, snapshot: !pool.access, at: ads.at.getTime(), submitter: likelySubmitter(ads, env) };
  });
  requests.on(AwaitDaemons, () => asked.then(() => null));
  requests.on(AnswerBriefly, (question, signal) => answersFor(question).briefly(question, signal));
  requests.on(AnswerInFull, (question, signal) => answersFor(question).inFull(question, signal));
}
