import { findFunction } from "../../catalog/functions";
import { ERROR } from "../value";
import type { Builtin, Builtins } from "./builtin";
import { CONTROL } from "./control";
import { JOB_STRINGS } from "./job-strings";
import { LISTS } from "./lists";
import { NUMBERS } from "./numbers";
import { PATTERNS } from "./patterns";
import { REFLECTION } from "./reflection";
import { STRING_LISTS } from "./string-lists";
import { STRINGS } from "./strings";
import { TIMES } from "./times";
import { TYPES } from "./types";
import { USERS } from "./users";
import { VERSIONS } from "./versions";

/** By the names in `catalog/functions.ts`. */
export const BUILTINS: Builtins = {
  ...CONTROL,
  ...JOB_STRINGS,
  ...LISTS,
  ...NUMBERS,
  ...PATTERNS,
  ...REFLECTION,
  ...STRING_LISTS,
  ...STRINGS,
  ...TIMES,
  ...TYPES,
  ...USERS,
  ...VERSIONS,
};

/** An unknown function and a wrong number of arguments both parse, and give `error`. */
export const compileCall: Builtin = (call, compile) => {
  const facts = findFunction(call.name.text);
  const builtin = facts && BUILTINS[facts.name];
  if (!builtin || call.args.length < facts.fewestArguments || call.args.length > facts.mostArguments)
    return () => ERROR;
  const code = builtin(call, compile);
  return (scope, run) => (run.host.release < facts.since ? ERROR : code(scope, run));
};
