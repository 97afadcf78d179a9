import { absentAttribute } from "./absent-attribute";
import { argumentCount } from "./argument-count";
import { fallbackPrecedence } from "./fallback-precedence";
import { impossibleValue } from "./impossible-value";
import { invalidPattern } from "./invalid-pattern";
import { isDefined } from "./is-defined";
import { misspeltAttribute } from "./misspelt-attribute";
import { removedAttribute } from "./removed-attribute";
import type { ExpressionRule } from "./rule";
import { typeMismatch } from "./type-mismatch";
import { undefinedComparison } from "./undefined-comparison";
import { unknownFunction } from "./unknown-function";
import { unquotedString } from "./unquoted-string";
import { wrongSide } from "./wrong-side";

export const CLASSAD_RULES: readonly ExpressionRule[] = [
  misspeltAttribute,
  absentAttribute,
  removedAttribute,
  wrongSide,
  undefinedComparison,
  isDefined,
  unquotedString,
  impossibleValue,
  typeMismatch,
  unknownFunction,
  argumentCount,
  invalidPattern,
  fallbackPrecedence,
];
