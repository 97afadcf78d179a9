/**
 * Gives a placeholder's slot to its successor, which starts a new claim: see worklife.ts. The controller takes it as any
 * caller would, so the count holds at every point, and a relay that breaks off mends itself when the mark expires.
 */
import { randomBytes } from "node:crypto";
import { unparseValue } from "../../classad/unparse";
import type { Step } from "../../pools/actions/action";
import { changed, unchanged } from "../../pools/actions/jobs/evidence";
import { isOnMachine } from "../../pools/jobs/states";
import { reassignSlots } from "../../tools/condor-now";
import type { Move } from "../duty";
import { orFail } from "../submit-own";
import { type Change, planSteps } from "./actions";
import { launchStep } from "./launch";
import { lineKey, type Relay } from "./model";
import { watchJob } from "./now/watch";
import { readShelf, type Sight } from "./observe";
import { editPlaceholders, removeStep } from "./steps";
import type { Stock } from "./stock";
import { NOT_TAKEN, TAKEN_BY, TAKEN_SECONDS, TAKEN_UNTIL } from "./taken";

/** Each of the three looks anew, and has no step unless those before it did their part. */
export function relayMoves(stock: Stock, sight: Sight, { id, successor }: Relay): Move[] {
  const { shelf } = sight;
  const token = randomBytes(8).toString("hex");
  const isMine = `${TAKEN_BY} =?= ${unparseValue(token)}`;
  let known = new Set<string>();

  async function look(signal?: AbortSignal) {
    const { now, placeholders } = await readShelf(shelf, signal);
    const old = placeholders.find((each) => each.id === id && each.state !== "leaving");
    const next = placeholders.find((each) => !known.has(each.id) && lineKey(each) === lineKey(successor));
    return { now, placeholders, old, next: old?.takenBy === token ? next : undefined };
  }
  const move = (
    change: Change,
    reason: string,
    stepFor: (seen: Awaited<ReturnType<typeof look>>) => Step | undefined,
  ): Move => ({
    reason,
    async plan(signal) {
      const step = stepFor(await look(signal));
      return planSteps(stock, shelf, change, { steps: step ? [step] : [], refusals: new Map() }, signal);
    },
  });

  return [
    move(
      "launch",
      `Submit a successor to ${id}, whose claim is halfway to CLAIM_WORKLIFE.`,
      ({ now, placeholders, old }) => {
        if (old?.state !== "ready") return undefined;
        known = new Set(placeholders.map((each) => each.id));
        const values = { [TAKEN_BY]: unparseValue(token), [TAKEN_UNTIL]: String(now + TAKEN_SECONDS) };
        const mark = orFail(editPlaceholders(shelf, [id], values, `JobStatus == 2 && ${NOT_TAKEN}`));
        const launch = launchStep(sight, successor);
        return { ...launch, calls: [mark, ...launch.calls] };
      },
    ),
    move("hand-over", `Give the slot of ${id} to its successor.`, ({ old, next }) =>
      old?.slot !== undefined && next?.state === "waiting" ? handOverStep(stock, sight, id, next.id) : undefined,
    ),
    move("remove", `Remove ${id}: its successor has taken over.`, ({ next }) =>
      next?.state === "ready" ? removeStep(shelf, [id], "relieved", isMine) : undefined,
    ),
  ];
}

function handOverStep({ pool }: Stock, { shelf }: Sight, old: string, next: string): Step {
  const { access, schedd } = shelf;
  const call = reassignSlots({ collector: access.collector, schedd: schedd.name, job: next, victims: [old] });
  return {
    targets: [next],
    consequences: [`Placeholder ${old} is evicted.`],
    // The negotiator may have found the successor a slot meanwhile, which is as good.
    calls: [
      {
        ...call,
        parseFailure: (exit) => (exit.stderr.includes("must be idle") ? new Map() : call.parseFailure?.(exit)),
      },
    ],
    async readBack(_targets, signal) {
      const seen = await watchJob({ pool, access, schedd, shared: [] }, next, isOnMachine, signal);
      const failure = unchanged(`placeholder ${next} did not start. Look for "now job" in the SchedLog.`);
      return new Map([[next, seen && isOnMachine(seen) ? changed(`Placeholder ${next} is running.`) : failure]]);
    },
  };
}
