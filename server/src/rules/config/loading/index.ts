import type { ConfigRule } from "../subject";
import { configSyntax } from "./config-syntax";
import { errorStatement } from "./error-statement";
import { fileEncoding } from "./file-encoding";
import { includeLoop } from "./include-loop";
import { invalidCondition } from "./invalid-condition";
import { macroCycle } from "./macro-cycle";
import { macroFunction } from "./macro-function";
import { missingFile } from "./missing-file";
import { notRead } from "./not-read";
import { unknownTemplate } from "./unknown-template";

export const LOADING_RULES: readonly ConfigRule[] = [
  configSyntax,
  fileEncoding,
  invalidCondition,
  unknownTemplate,
  missingFile,
  includeLoop,
  errorStatement,
  macroFunction,
  macroCycle,
  notRead,
];
