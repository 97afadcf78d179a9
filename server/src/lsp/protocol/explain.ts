import { RequestType } from "vscode-languageserver";
import type { Candidates } from "./actions";

/** The idle and held jobs of every pool, or only the idle ones, snapshots included. */
export const GetWaitingJobs = new RequestType<{ idle?: boolean }, Candidates, void>("poolkeeper/waitingJobs");

/** Why a job, given as SCHEDD#ID, waits: a report in plain text, and a name for its tab. */
export const ExplainJob = new RequestType<{ pool: string; job: string }, { name: string; text: string }, void>(
  "poolkeeper/explainJob",
);
