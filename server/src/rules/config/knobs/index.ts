import type { ConfigRule } from "../subject";
import { attributeAsMacro } from "./attribute-as-macro";
import { bracketedTransform } from "./bracketed-transform";
import { colonAssignment } from "./colon-assignment";
import { commentInContinuation } from "./comment-in-continuation";
import { comparisonAsSetting } from "./comparison-as-setting";
import { ignoredVacatePolicy } from "./ignored-vacate-policy";
import { implausibleUnit } from "./implausible-unit";
import { invalidChoice } from "./invalid-choice";
import { malformedReference } from "./malformed-reference";
import { misspeltKnob } from "./misspelt-knob";
import { misspeltMacro } from "./misspelt-macro";
import { newerKnob } from "./newer-knob";
import { outOfRange } from "./out-of-range";
import { passwordIdentity } from "./password-identity";
import { pastedCharacter } from "./pasted-character";
import { rankWithoutStaticSlots } from "./rank-without-static-slots";
import { removedKnob } from "./removed-knob";
import { removedMacro } from "./removed-macro";
import { removedValue } from "./removed-value";
import { renamedKnob } from "./renamed-knob";
import { strayWords } from "./stray-words";
import { swallowedSetting } from "./swallowed-setting";
import { trailingComment } from "./trailing-comment";
import { unknownDaemon } from "./unknown-daemon";
import { unsetMacro } from "./unset-macro";
import { wrongType } from "./wrong-type";

export const KNOB_RULES: readonly ConfigRule[] = [
  attributeAsMacro,
  bracketedTransform,
  colonAssignment,
  commentInContinuation,
  comparisonAsSetting,
  ignoredVacatePolicy,
  implausibleUnit,
  invalidChoice,
  malformedReference,
  misspeltKnob,
  misspeltMacro,
  newerKnob,
  outOfRange,
  passwordIdentity,
  pastedCharacter,
  rankWithoutStaticSlots,
  removedKnob,
  removedMacro,
  removedValue,
  renamedKnob,
  strayWords,
  swallowedSetting,
  trailingComment,
  unknownDaemon,
  unsetMacro,
  wrongType,
];
