import { existsSync } from "node:fs";
import { URI } from "vscode-uri";
import { actionLogFile } from "../../pools/actions/log";
import {
  GetActionForm,
  GetActionLog,
  GetCandidates,
  GetDocumentCandidates,
  PlanAction,
  ReadActionAnswer,
  RunPlan,
} from "../protocol";
import { formOf, readAnswer } from "./action-forms";
import { findTargets } from "./candidates";
import { findDocuments } from "./document-candidates";
import type { Service } from "./service";
import { findInEachPool } from "./things";

export function serveActions({ requests, fleet, plans, env, reloadSettings }: Service): void {
  requests.on(GetCandidates, ({ action }, signal) =>
    findInEachPool(fleet, (monitor) => findTargets(monitor, action, signal)),
  );
  requests.on(GetDocumentCandidates, ({ kind }, signal) =>
    findInEachPool(fleet, (monitor) => findDocuments(monitor, kind, signal)),
  );
  requests.on(GetActionForm, ({ action }) => formOf(action));
  requests.on(ReadActionAnswer, ({ action, key, text }) => readAnswer(action, key, text));
  // Nothing tells us when another program edits the file, and it may have made the pool read-only.
  requests.on(PlanAction, (params, signal) => {
    reloadSettings();
    return plans.make(params, signal);
  });
  requests.on(RunPlan, ({ id }, signal) => {
    reloadSettings();
    return plans.run(id, signal);
  });
  requests.on(GetActionLog, () => {
    const file = actionLogFile(env);
    return existsSync(file) ? { uri: URI.file(file).toString() } : null;
  });
}
