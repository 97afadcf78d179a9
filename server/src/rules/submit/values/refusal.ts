import type { Place } from "../../../text/source";
import type { Severity } from "../../rule";
import { isRefusedExpression } from "../expressions/collect";
import type { Line, Subject } from "../subject";
import { quotingFault } from "./broken-quoting";
import { isRefusedAccount } from "./invalid-account";
import { isRefusedChoice } from "./invalid-choice";
import { formFault } from "./invalid-value";
import { isRead } from "./read-with";
import { commentFromMacro } from "./stray";
import { isRefusedType } from "./wrong-type";

/** Stray text is an error only where it spoils a value that `condor_submit` looks into. */
export function strayTextAtMost(line: Line, subject: Subject): Severity | undefined {
  if (isRefused(line, subject)) return line.atMost;
  const { source, start, end } = line.setting.place;
  const spoilsAnother = subject
    .shared(fatalComments)
    .some((at) => at.source === source && start <= at.start && at.start < end);
  return spoilsAnother ? undefined : "warning";
}

function fatalComments(subject: Subject): Place[] {
  return subject.lines
    .filter((line) => line.atMost === undefined && isRefused(line, subject))
    .flatMap((line) => commentFromMacro(line) ?? []);
}

function isRefused(line: Line, subject: Subject): boolean {
  return (
    isRefusedType(line) ||
    isRefusedChoice(line) ||
    isRefusedAccount(line) ||
    (formFault(line) !== undefined && isRead(line, subject)) ||
    quotingFault(line) !== undefined ||
    isRefusedExpression(line, subject)
  );
}
