import { UserError } from "../../text/errors";
import type { ToolCall } from "../../tools/call";
import type { Runner } from "../../tools/runner";
import { limitTo } from "../limit";
import type { Access, Pool } from "../pool";
import type { Offer } from "./offer";

const TARGETS_AT_ONCE = 8;

/** What looking at a target showed, after the command. */
export interface Evidence {
  readonly verdict: "changed" | "unchanged" | "unsure";
  /** A whole sentence that names the target. */
  readonly observation: string;
}

/** Why each of some targets is left as it is, by target, in whole sentences. */
export type Refusals = ReadonlyMap<string, string>;

export type StepCall = (ToolCall<void> | ToolCall<Refusals>) & {
  /** If it runs elsewhere than the rest of its step. */
  readonly runner?: Runner;
  /** Makes its input when its turn comes, from what the calls before it gave. So no plan holds a secret. */
  readonly lateInput?: () => Uint8Array;
  /** It only gets ready for a later call, so the targets are as they were even if it is stopped half-way. */
  readonly preparatory?: boolean;
};

/** The commands for one daemon, which may name many targets. */
export interface Step {
  readonly targets: readonly string[];
  readonly consequences: readonly string[];
  /** Run in order, until one fails. One that tells which targets its daemon refused gives those. */
  readonly calls: readonly StepCall[];
  /** For commands that run elsewhere than the pool's tools, as Slurm's may. */
  readonly runner?: Runner;
  /** By target, for those asked about. Rejects if they could not be seen. */
  readonly readBack: (targets: readonly string[], signal?: AbortSignal) => Promise<ReadonlyMap<string, Evidence>>;
}

export interface Preparation {
  readonly steps: readonly Step[];
  readonly refusals: Refusals;
  /** Those of the plan as a whole, such as totals. They come before the steps' own. */
  readonly consequences?: readonly string[];
}

/** A kind of change. Confirming, running, judging and logging are the same for all, and are not its business. */
export interface Action<Options> {
  /** What a target is, in the singular: "machine", "job". */
  readonly noun: string;
  /** The programs without which it is turned off. */
  readonly tools: readonly string[];
  /** Whether it finds out whose its targets are, and so is safe through any meta collector. */
  readonly tellsPoolsApart?: boolean;
  /** Absent if it starts from something other than a row, and so has a command of its own. */
  readonly offer?: Offer<Options>;
  /** Starts the question: "Drain", "Cancel the drain of". */
  verb(options: Options): string;
  /** Looks at what the names stand for, and changes nothing. A UserError refuses them all. */
  prepare(
    access: Access,
    names: readonly string[],
    options: Options,
    signal?: AbortSignal,
    pool?: Pool,
  ): Promise<Preparation>;
}

/** For an action that has a step for each name. A UserError refuses only the name that caused it. */
export async function prepareEach(names: readonly string[], prepare: (name: string) => Promise<Step>) {
  const limit = limitTo(TARGETS_AT_ONCE);
  const attempt = async (name: string): Promise<Step | [string, string]> => {
    try {
      return await prepare(name);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return [name, error.message];
    }
  };
  const prepared = await Promise.all(names.map((name) => limit(() => attempt(name))));
  // Two names can stand for one target, as two slots do for their machine.
  const steps = new Map<string, Step>();
  for (const step of prepared.filter((entry) => "calls" in entry)) {
    if (!steps.has(step.targets.join())) steps.set(step.targets.join(), step);
  }
  return { steps: [...steps.values()], refusals: new Map(prepared.filter((entry) => Array.isArray(entry))) };
}
