import { toInteger, toReal, toText } from "../convert";
import { RelativeTime, truthOf, type TypeName, typeOf, UNDEFINED } from "../value";
import { type Builtins, unary } from "./builtin";

const is = (type: TypeName) => unary((value) => typeOf(value) === type);

export const TYPES: Builtins = {
  isUndefined: is("undefined"),
  isError: is("error"),
  isBoolean: is("boolean"),
  isInteger: is("integer"),
  isReal: is("real"),
  isString: is("string"),
  isList: is("list"),
  isClassAd: is("classad"),
  isAbsTime: is("abstime"),
  isRelTime: is("reltime"),
  int: unary(toInteger),
  real: unary(toReal),
  string: unary(toText),
  bool: unary((value) => {
    if (typeof value === "string") return /^(?:true|false)$/i.test(value) ? value.length === "true".length : UNDEFINED;
    return value instanceof RelativeTime ? Math.abs(value.seconds) >= 1 : truthOf(value);
  }),
};
