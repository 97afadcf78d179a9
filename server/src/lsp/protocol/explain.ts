import { RequestType } from "vscode-languageserver";
import type { Candidates } from "./actions";
import type { Remark } from "./views";

/** The idle and held jobs of every pool, or only the idle ones, snapshots included. */
export const GetWaitingJobs = new RequestType<{ idle?: boolean }, Candidates, void>("poolkeeper/waitingJobs");

/** Why a job, given as SCHEDD#ID, waits: a report in plain text, and a name for its tab. */
export const ExplainJob = new RequestType<{ pool: string; job: string }, { name: string; text: string }, void>(
  "poolkeeper/explainJob",
);

/** One job as SCHEDD#ID, or all in the queue and the history that meet a constraint. With no schedd, each is asked. */
export type Starts = { readonly job: string } | { readonly constraint: string; readonly schedd?: string };

/** Where the wait for those starts goes, in the same form. */
export const ExplainSlowStart = new RequestType<{ pool: string; starts: Starts }, { name: string; text: string }, void>(
  "poolkeeper/explainSlowStart",
);

/** What was typed is a job's name, or else a constraint. */
export const ReadStarts = new RequestType<{ typed: string }, { starts: Starts; remark: Remark }, void>(
  "poolkeeper/readStarts",
);
