import { RequestType } from "vscode-languageserver";
import type { Candidates } from "./actions";

/** The daemons of a live pool, each as `TYPE/NAME`. */
export const GetDriftCandidates = new RequestType<{ pool: string }, Candidates, void>("poolkeeper/driftCandidates");

/** Two texts for a diff editor. Neither holds a secret. */
export interface DriftSides {
  readonly running: string;
  readonly tree: string;
}

/** Compares the configuration around an open file, unsaved edits included, with what a daemon has. */
export const GetDrift = new RequestType<{ uri: string; pool: string; target: string }, DriftSides, void>(
  "poolkeeper/drift",
);
