import type { SubmitRule } from "../subject";
import { brokenQuoting } from "./broken-quoting";
import { implausibleUnit } from "./implausible-unit";
import { invalidAccount } from "./invalid-account";
import { invalidChoice } from "./invalid-choice";
import { invalidValue } from "./invalid-value";
import { pastedCharacter } from "./pasted-character";
import { removedValue } from "./removed-value";
import { trailingComment } from "./trailing-comment";
import { unexpandedWildcard } from "./unexpanded-wildcard";
import { wrongType } from "./wrong-type";

export const VALUE_RULES: readonly SubmitRule[] = [
  brokenQuoting,
  implausibleUnit,
  invalidAccount,
  invalidChoice,
  invalidValue,
  pastedCharacter,
  removedValue,
  trailingComment,
  unexpandedWildcard,
  wrongType,
];
