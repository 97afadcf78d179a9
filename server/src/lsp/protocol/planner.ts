import { NotificationType, RequestType } from "vscode-languageserver";
import type { Candidates, OptionsOf } from "./actions";
import type { Remark } from "./views";

export type DrainGoal =
  | {
      readonly kind: "machines";
      readonly count: number;
      readonly cores?: number;
      readonly memoryMiB?: number;
      readonly gpus?: number;
      readonly constraint?: string;
    }
  /** Without `value`, the best group. */
  | { readonly kind: "group"; readonly attribute: string; readonly value?: string }
  /** `job` is SCHEDD#ID. */
  | { readonly kind: "queued"; readonly job: string }
  | { readonly kind: "submitFile"; readonly path: string };

export interface DrainChoiceParams {
  readonly pool: string;
  readonly goal: DrainGoal;
  readonly objective?: "least-loss" | "soonest";
  readonly speed?: OptionsOf<"drain">["speed"];
  /** Cores, or a share such as `10%`. */
  readonly cap?: string;
}

export interface DrainChoice {
  readonly verdict: "drain" | "needless" | "impossible";
  readonly summary: string;
  /** The whole plan, as plain text. */
  readonly report: string;
  /** The targets and options for the `drain` action. */
  readonly machines: readonly string[];
  readonly options: Required<OptionsOf<"drain">>;
  /** Draining already, and counted towards the goal. */
  readonly underWay: readonly string[];
  readonly capCores: number;
  /** Of the machines that are draining already, and of those to be drained. */
  readonly drainingCores: number;
  readonly cores: number;
  /** If the cap was in the way, the one that would not be. */
  readonly capWanted?: number;
  /** Why the plan cannot be run. */
  readonly readOnly?: string;
  readonly snapshot: boolean;
}

/** Chooses the machines, and changes nothing. */
export const ChooseDrains = new RequestType<DrainChoiceParams, DrainChoice, void>("poolkeeper/chooseDrains");

/** The idle jobs of all pools, each as SCHEDD#ID. */
export const GetJobsWantingRoom = new RequestType<object, Candidates, void>("poolkeeper/jobsWantingRoom");

/** What is wrong with a constraint on slots, or with a cap. */
export const CheckDrainInput = new RequestType<{ constraint: string } | { cap: string }, Remark | null, void>(
  "poolkeeper/checkDrainInput",
);

/** Answers when no machine is draining its jobs any more. Cancelling the request leaves the drains running. */
export const FollowDrains = new RequestType<
  { id: string; pool: string; machines: readonly string[]; resumes: boolean },
  { freed: boolean; message: string },
  void
>("poolkeeper/followDrains");

/** From the server, for the `FollowDrains` with this id. `settled` machines are no longer waited for. */
export const DrainsProgressed = new NotificationType<{ id: string; settled: number; message: string }>(
  "poolkeeper/drainsProgressed",
);
