import type { Severity } from "../../rule";
import { isRefusedExpression } from "../expressions/collect";
import type { Line, Subject } from "../subject";
import { quotingFault } from "./broken-quoting";
import { isRefusedChoice } from "./invalid-choice";
import { isRefusedType } from "./wrong-type";

/** Stray text is an error only where it spoils a value that `condor_submit` looks into. */
export function strayTextAtMost(line: Line, subject: Subject): Severity | undefined {
  const isRefused =
    isRefusedType(line) ||
    isRefusedChoice(line) ||
    quotingFault(line) !== undefined ||
    isRefusedExpression(line, subject);
  return isRefused ? line.atMost : "warning";
}
