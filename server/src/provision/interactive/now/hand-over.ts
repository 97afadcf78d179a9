/** One attempt: take the victims, give their slots to the job, and see what becomes of it. */
import type { Step } from "../../../pools/actions/action";
import type { ActionLog } from "../../../pools/actions/log";
import type { Outcome } from "../../../pools/actions/plan";
import { runPlan } from "../../../pools/actions/run";
import { UserError } from "../../../text/errors";
import { isPlaceholder, type NowResult, type Victim } from "./model";
import { type Deed, planOf } from "./plan";
import { type Attempt, giveBackStep, handOverStep, removeStep, takeStep } from "./steps";
import { PATIENCE_SECONDS, verdictOn, watchStart } from "./watch";

export type Report = Omit<NowResult, "job" | "schedd">;

/** The schedd accepted nothing. */
export interface Setback {
  readonly setback: string;
}

const WHERE_TO_LOOK = 'Look for "now job" in the SchedLog, and for "coalesce" in the StartLog.';

export async function handOver(attempt: Attempt, log: ActionLog, signal?: AbortSignal): Promise<Report | Setback> {
  const { venue, id, choice } = attempt;
  // Tidying up is not cancelled, so it gets no signal.
  const run = (deed: Deed, step: Step, signal?: AbortSignal) => runPlan(planOf(venue, deed, step), log, signal);
  const giveBack = () => run("give-back", giveBackStep(attempt));

  const missed = (await run("take", takeStep(attempt), signal)).find(isNotDone);
  const { step, wasWatched } = watched(handOverStep(attempt));
  const [sent] = missed ? [missed] : await run("hand-over", step, signal);
  if (!sent || !wasWatched()) {
    await giveBack();
    return { setback: sent?.message ?? "" };
  }

  const victims = choice.victims.map(({ id, owner, kind }) => ({ id, owner, kind }));
  if (sent.result === "unknown") {
    // The marks stay, since the schedd may still be at it. A placeholder that loses its slot then removes itself.
    return { outcome: "unknown", message: `${sent.message}\n${describeVictims(choice.victims)}`, victims };
  }
  if (sent.result === "failed") await giveBack();
  const used = choice.victims.filter(isPlaceholder).map((victim) => victim.id);
  const left = used.length > 0 ? (await run("remove-placeholder", removeStep(venue, used))).filter(isNotDone) : [];
  const verdict =
    sent.result === "failed"
      ? { outcome: "failed" as const, message: `${id} is still idle after ${PATIENCE_SECONDS} s. ${WHERE_TO_LOOK}` }
      : await follow(attempt, signal);
  const leftovers = left.map(({ target, message }) => `Placeholder ${target} was not removed. ${message}`);
  return { ...verdict, message: [verdict.message, describeVictims(choice.victims), ...leftovers].join("\n"), victims };
}

const isNotDone = ({ result }: Outcome) => result !== "done";

/** A step is read back only if its command was accepted, or may have been. */
function watched(inner: Step) {
  let wasRead = false;
  const readBack: Step["readBack"] = (targets, signal) => {
    wasRead = true;
    return inner.readBack(targets, signal);
  };
  return { step: { ...inner, readBack }, wasWatched: () => wasRead };
}

async function follow({ venue, id, choice }: Attempt, signal?: AbortSignal): Promise<Omit<Report, "victims">> {
  try {
    const verdict = verdictOn(id, await watchStart(venue, id, signal));
    if (verdict.outcome === "queued") {
      return { outcome: "failed", message: `${id} got the slot, but lost it and is idle again. See the ShadowLog.` };
    }
    // The negotiator may have been quicker after all.
    const isElsewhere = verdict.slot !== undefined && verdict.slot.replace(/_\d+@/, "@") !== choice.parent;
    return verdict.outcome === "started" && isElsewhere ? { ...verdict, outcome: "started-by-itself" } : verdict;
  } catch (error) {
    if (!(error instanceof UserError) && !signal?.aborted) throw error;
    const why = error instanceof UserError ? error.message : "Cancelled.";
    return { outcome: "unknown", message: `${id} has stopped waiting, but was not seen to run. ${why}` };
  }
}

function describeVictims(victims: readonly Victim[]): string {
  const names = victims.map(
    (victim) => `${isPlaceholder(victim) ? "placeholder" : "job"} ${victim.id} of ${victim.owner}`,
  );
  return `Evicted for it: ${names.join(", ")}.`;
}
