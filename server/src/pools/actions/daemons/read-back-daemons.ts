import { setTimeout as pause } from "node:timers/promises";
import { capitalised } from "../../../text/wording";
import { ToolError } from "../../../tools/tool-error";
import type { Evidence } from "../action";
import type { Census } from "./census";
import type { Watch } from "./watch";

/** A master waits 10 s before it starts a daemon again, and longer each time that it has to. */
const PATIENCE_SECONDS = 60;
const LONGEST_PAUSE_MS = 5000;

/** One thing that must come to pass. */
export interface Expectation {
  /** What to say if it never shows, as a clause: "the startd x has not started". */
  readonly otherwise: string;
  /** Undefined while there is nothing to see. The census is absent while the collector does not answer. */
  check(census: Census | undefined, signal?: AbortSignal): Promise<Evidence | undefined>;
}

/** A daemon acts on a command some time after it has accepted it, so this looks until each expectation is settled. */
export async function readBackDaemons(
  watch: Watch<Census>,
  host: string,
  expectations: readonly Expectation[],
  signal?: AbortSignal,
): Promise<Evidence> {
  const settled = new Map<Expectation, Evidence>();
  const open = () => expectations.filter((expectation) => !settled.has(expectation));
  const startedAt = Date.now();
  const giveUpAt = startedAt + PATIENCE_SECONDS * 1000;
  let blindness: string | undefined;
  while (open().length > 0 && Date.now() < giveUpAt) {
    // The longer it takes, the more seldom the shared daemons are asked.
    await pause(Math.min(LONGEST_PAUSE_MS, (Date.now() - startedAt) / 3), undefined, { signal });
    blindness = undefined;
    const census = await watch([host], signal).catch((error: unknown) => {
      // The collector may be among those that restart.
      if (!(error instanceof ToolError) || error.kind === "cancelled") throw error;
      blindness = error.message;
      return undefined;
    });
    for (const expectation of open()) {
      const evidence = await expectation.check(census, signal);
      if (evidence) settled.set(expectation, evidence);
    }
    const failures = [...settled.values()].filter(({ verdict }) => verdict === "unchanged");
    if (failures.length > 0) return { verdict: "unchanged", observation: observationsOf(failures) };
  }

  const seen = observationsOf(expectations.flatMap((expectation) => settled.get(expectation) ?? []));
  if (open().length === 0) return { verdict: "changed", observation: seen };
  const unseen = open().map(({ otherwise }) => `After ${PATIENCE_SECONDS} s, ${otherwise}.`);
  return { verdict: "unsure", observation: [...unseen, seen, blindness].filter(Boolean).join(" ") };
}

/** `label` starts the sentence. */
export function changed({ label }: { readonly label: string }, predicate: string): Evidence {
  return { verdict: "changed", observation: `${capitalised(label)} ${predicate}.` };
}

function observationsOf(evidence: readonly Evidence[]): string {
  return evidence.map(({ observation }) => observation).join(" ");
}
