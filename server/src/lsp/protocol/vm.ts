import { RequestType } from "vscode-languageserver";
import type { Candidates, PlanSummary } from "./actions";
import type { Question } from "./recipes";

/** What has been typed or chosen for a VM job, by the question's key. The client keeps it, and the server nothing. */
export type VmAnswers = Readonly<Record<string, string>>;

export interface VmQuestion extends Question {
  readonly key: string;
}

/** The key of the first question. Its answer is a pool's or, as `Row.duty`, a fleet's id. */
export const VM_DESTINATION = "destination";

/** Those that apply, given the answers so far. Fails if no pool takes changes. */
export const GetVmQuestions = new RequestType<{ answers: VmAnswers }, readonly VmQuestion[], void>(
  "poolkeeper/vmQuestions",
);

/** Why the answer is refused, if it is. Only for a `final` one is the access point asked, as about an image. */
export const CheckVmAnswer = new RequestType<{ answers: VmAnswers; key: string; final: boolean }, string | null, void>(
  "poolkeeper/checkVmAnswer",
);

export interface VmPreview {
  readonly pool: string;
  readonly submitFile: string;
  /** Sentences on how many hosts could run it, and why the others could not. */
  readonly hosts: readonly string[];
}

export const PreviewVmJob = new RequestType<{ answers: VmAnswers }, VmPreview, void>("poolkeeper/previewVmJob");

export const PlanVmJob = new RequestType<{ answers: VmAnswers }, PlanSummary, void>("poolkeeper/planVmJob");

/** A fleet's VM jobs. Each value is as `Row.target`, here and below. */
export const GetGuests = new RequestType<{ duty: string }, Candidates, void>("poolkeeper/guests");

export const PlanGuestRemoval = new RequestType<{ duty: string; targets: readonly string[] }, PlanSummary, void>(
  "poolkeeper/planGuestRemoval",
);

export const GetGuestRequests = new RequestType<{ duty: string }, Candidates, void>("poolkeeper/guestRequests");

export const PlanRequestCancel = new RequestType<{ duty: string; targets: readonly string[] }, PlanSummary, void>(
  "poolkeeper/planRequestCancel",
);

/** The hosts that are out of VM service, in every pool that takes changes. */
export const GetOfflineHosts = new RequestType<object, Candidates, void>("poolkeeper/offlineHosts");

export const PlanHostReturn = new RequestType<{ pool: string; targets: readonly string[] }, PlanSummary, void>(
  "poolkeeper/planHostReturn",
);
