import type { SubmitRule } from "../subject";
import { errorStatement } from "./error-statement";
import { fileEncoding } from "./file-encoding";
import { invalidCondition } from "./invalid-condition";
import { invalidInclude } from "./invalid-include";
import { macroCycle } from "./macro-cycle";
import { macroFunction } from "./macro-function";
import { notRead } from "./not-read";
import { queueSyntax } from "./queue-syntax";
import { submitSyntax } from "./submit-syntax";
import { unknownTemplate } from "./unknown-template";

export const READING_RULES: readonly SubmitRule[] = [
  errorStatement,
  fileEncoding,
  invalidCondition,
  invalidInclude,
  macroCycle,
  macroFunction,
  notRead,
  queueSyntax,
  submitSyntax,
  unknownTemplate,
];
