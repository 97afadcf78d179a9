import { NotificationType, RequestType } from "vscode-languageserver";
import type { PlanSummary, TargetOutcome } from "./actions";

/** Links that carry jobs, and all leave one pool. */
export interface ProbeableLinks {
  readonly pool: string;
  readonly links: readonly string[];
}

/** The report, in plain text, on one link or on all. `probes` are outcomes to take into it. Changes nothing. */
export const VerifyLinks = new RequestType<
  { link?: string; probes?: readonly TargetOutcome[] },
  { text: string; summary: string; probeable: readonly ProbeableLinks[] },
  void
>("poolkeeper/verifyLinks");

/** A plan for `RunPlan`, which then lasts until the probes are back. Cancelling that removes them. */
export const PlanProbes = new RequestType<ProbeableLinks, PlanSummary, void>("poolkeeper/planProbes");

export const ProbesProgressed = new NotificationType<{ message: string }>("poolkeeper/probesProgressed");
