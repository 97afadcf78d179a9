/** What the language server asks the pool service about the loaded pool. No client sends these. */
import { RequestType } from "vscode-languageserver";
import type { Release } from "../../catalog/release";
import type { DraftJob } from "../../pools/what-if/draft-job";
import type { Proposal } from "../../pools/what-if/knobs";
import type { Submitter } from "../../submit/job-ad/submitter";

export interface LoadedFacts {
  readonly pool: string;
  readonly snapshot: boolean;
  /** When the ads were read or recorded, in milliseconds since 1970. */
  readonly at: number;
  readonly submitter: Submitter;
}

export type Question = { readonly release: Release } & (
  | { readonly job: DraftJob; readonly clauses: readonly string[] }
  | { readonly knob: string; readonly proposal: Proposal }
);

export interface Answer {
  readonly headline: string;
  /** The slots that each of the question's clauses accepts. */
  readonly clauses: readonly number[];
}

export const GetLoadedFacts = new RequestType<object, LoadedFacts, void>("poolkeeper/loadedFacts");
/** Is answered once the daemons have said what they run, which may change the answers. */
export const AwaitDaemons = new RequestType<object, null, void>("poolkeeper/awaitDaemons");
export const AnswerBriefly = new RequestType<Question, Answer, void>("poolkeeper/answerBriefly");
export const AnswerInFull = new RequestType<Question, string, void>("poolkeeper/answerInFull");
