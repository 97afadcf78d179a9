import { UserError } from "../../../text/errors";
import type { Access } from "../../pool";
import type { Evidence } from "../action";
import { askStartd, type Startd } from "./startd";
import type { Watch } from "./watch";

const COLLECTOR_LAG_MS = 10_000;

/** Whether a startd, as seen after the command, has changed as it should. */
export type DrainJudge = (seen: Startd) => Evidence;

export async function readBackDraining(
  access: Access,
  watch: Watch<readonly Startd[]>,
  startd: Startd,
  judge: DrainJudge,
  signal?: AbortSignal,
): Promise<Evidence> {
  const seen = await askStartd(access, startd, signal);
  if (!seen) return askCollector(watch, startd, judge, signal);

  const evidence = judge(seen);
  if (evidence.verdict !== "changed") return evidence;
  // The startd's word settles it. Waiting for the collector only makes the next listing agree with the outcome.
  await askCollector(watch, startd, judge, signal).catch((error: unknown) => {
    if (!(error instanceof UserError) && !signal?.aborted) throw error;
  });
  return evidence;
}

async function askCollector(
  watch: Watch<readonly Startd[]>,
  { name }: Startd,
  judge: DrainJudge,
  signal?: AbortSignal,
): Promise<Evidence> {
  const giveUpAt = Date.now() + COLLECTOR_LAG_MS;
  for (;;) {
    const seen = (await watch([name], signal)).find((startd) => startd.name === name);
    if (!seen) throw new UserError(`The collector no longer lists ${name}.`);
    const { verdict, observation } = judge(seen);
    if (verdict === "changed") return { verdict, observation };
    if (Date.now() >= giveUpAt)
      return { verdict: "unsure", observation: `By the collector, which lags, ${observation}` };
  }
}
