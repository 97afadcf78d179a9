/** The `$FUNCTION()` macros. */
import { printScalar } from "../classad/printer";
import type { Host } from "../classad/run";
import { unparseValue } from "../classad/unparse";
import { fromByteString, toByteString } from "../text/bytes";
import { fileNameParts } from "./file-names";
import { applyFormat } from "./formats";
import { asInteger, asReal, evaluateAlone } from "./numbers";
import type { Reference } from "./references";
import { hasUnknown } from "./unknown";

export interface FunctionContext {
  readonly host: Host;
  /** The macro's expanded value, if it is set. */
  valueOf(name: string): string | undefined;
  /** Absent where the daemon's environment is not known. */
  readonly environment?: (name: string) => string | undefined;
}

/** HTCondor exits when it expands this. */
export class FunctionFault extends Error {}

/** The result depends on something that is not known. */
class Unknowable extends Error {}

export interface MacroFunction {
  readonly signature: string;
  readonly summary: string;
  apply(call: Call): string;
}

const LONGEST_QUOTE = 100;
const quoted = (text: string) => `"${text.slice(0, LONGEST_QUOTE)}${text.length > LONGEST_QUOTE ? "…" : ""}"`;

class Call {
  /** Not trimmed, since HTCondor mostly does not trim them. */
  readonly args: readonly string[];

  constructor(
    readonly reference: Reference,
    readonly context: FunctionContext,
  ) {
    this.args = reference.body.split(",");
  }

  /** All that follows the first comma. */
  get rest(): string | undefined {
    return this.args.length > 1 ? this.args.slice(1).join(",") : undefined;
  }

  macro(name: string): string | undefined {
    const value = hasUnknown(name) ? name : this.context.valueOf(name);
    if (value !== undefined && hasUnknown(value)) throw new Unknowable();
    return value;
  }

  /** An argument names a macro if there is one of that name, and otherwise stands for itself. */
  text(argument = this.args[0] ?? ""): string {
    return this.macro(argument) ?? argument;
  }

  integer(argument?: string): bigint {
    const text = this.text(argument);
    return asInteger(text, this.context.host) ?? this.fail(`needs an integer, and ${quoted(text)} is none`);
  }

  format(format: string, value: bigint | number | string): string {
    return applyFormat(format, value) ?? this.fail(`cannot use the format ${quoted(format)}`);
  }

  fail(why: string): never {
    // Its arguments end at the first `)`, so a `$(NAME)` among them is cut in two.
    const cure = this.reference.body.includes("$(") ? " Name a macro here without its $( )." : "";
    throw new FunctionFault(`$${this.reference.function}() ${why}.${cure}`);
  }
}

const listOf = (text: string) => text.split(",").flatMap((item) => item.trim() || []);

export const MACRO_FUNCTIONS: Readonly<Record<string, MacroFunction>> = {
  ENV: {
    signature: "$ENV(variable[:default])",
    summary: "A variable of the daemon's environment. UNDEFINED if there is none, and no default.",
    apply({ reference: { name, body }, context }) {
      if (!context.environment) throw new Unknowable();
      return context.environment(name) ?? (name === body ? "UNDEFINED" : body.slice(name.length + 1));
    },
  },
  INT: {
    signature: "$INT(macro[,format])",
    summary: "The macro's value, evaluated as an integer.",
    apply: (call) => call.format(call.rest ?? "%lld", call.integer()),
  },
  REAL: {
    signature: "$REAL(macro[,format])",
    summary: "The macro's value, evaluated as a real.",
    apply(call) {
      const value =
        asReal(call.text(), call.context.host) ?? call.fail(`needs a number, and ${quoted(call.text())} is none`);
      const text = call.format(call.rest ?? "%.16G", value);
      return call.rest === undefined || text.includes(".") ? text : `${text}.0`;
    },
  },
  STRING: {
    signature: "$STRING(macro[,format])",
    summary: "The macro's value, evaluated as a string and without its quotes.",
    apply(call) {
      const value = evaluateAlone(call.text(), call.context.host);
      return call.format(call.rest ?? "%s", typeof value === "string" ? value : call.text());
    },
  },
  EVAL: {
    signature: "$EVAL(macro)",
    summary: "The macro's value, evaluated as a ClassAd expression.",
    apply(call) {
      const text = call.text(call.reference.body);
      const value = evaluateAlone(text, call.context.host);
      if (value === undefined) return "";
      return typeof value === "string"
        ? value
        : typeof value === "symbol"
          ? printScalar(value, "new")
          : unparseValue(value);
    },
  },
  SUBSTR: {
    signature: "$SUBSTR(macro,start[,length])",
    summary: "Part of the macro's value. Negative numbers count from its end.",
    apply(call) {
      const [name = "", start = call.fail("needs a start"), length] = call.args;
      const rest = toByteString(call.macro(name) ?? "").slice(Number(call.integer(start)));
      return fromByteString(length === undefined ? rest : rest.slice(0, Number(call.integer(length))));
    },
  },
  CHOICE: {
    signature: "$CHOICE(index,list)",
    summary: "One item of a list, counted from 0. The list is written out, or is a macro's name.",
    apply(call) {
      const [index = "", first = call.fail("needs an index and a list"), ...more] = call.args.map((arg) => arg.trim());
      const items =
        more.length > 0 ? [first, ...more] : listOf(call.macro(first) ?? call.fail(`finds no list ${first}`));
      return items[Number(call.integer(index))] ?? call.fail(`has no item ${call.text(index)}, counting from 0`);
    },
  },
  RANDOM_CHOICE: {
    signature: "$RANDOM_CHOICE(item,...)",
    summary: "One of the items, chosen anew each time.",
    apply(call) {
      const [first = call.fail("needs something to choose from"), ...more] = listOf(call.reference.body);
      const items = new Set(more.length > 0 ? [first, ...more] : (call.macro(first) ?? first).split(/[\s,]+/));
      if (items.size > 1) throw new Unknowable();
      return [...items].join("");
    },
  },
  RANDOM_INTEGER: {
    signature: "$RANDOM_INTEGER(min,max[,step])",
    summary: "An integer from min to max, chosen anew each time.",
    apply(call) {
      const [min = NaN, max = NaN, step = 1] = listOf(call.reference.body).map((item) => parseInt(item, 10));
      if (!(min <= max) || step < 1) call.fail("needs two plain integers, the smaller first, and a step of 1 or more");
      if (min + step <= max) throw new Unknowable();
      return String(min);
    },
  },
  BASENAME: {
    signature: "$BASENAME(macro[,suffix])",
    summary: "The file's name in a path, without the suffix if one is given.",
    apply: (call) => fileNameParts(call.text(), "nx", call.rest?.trimStart()),
  },
  DIRNAME: {
    signature: "$DIRNAME(macro)",
    summary: "The folder in a path, with its final slash.",
    apply: (call) => fileNameParts(call.text(call.reference.body), "p"),
  },
  F: {
    signature: "$F[pdnxbqawuf](macro)",
    summary: "Parts of a path: p folder, d parent, n name, x extension, b bare, q quoted, w or u slashes.",
    apply: (call) => fileNameParts(call.text(call.reference.body), call.reference.function.slice(1)),
  },
};

/** `called` is a `Reference`'s `function`. */
export function findMacroFunction(called: string): MacroFunction | undefined {
  const name = /^F[abdfnpquwx]*$/i.test(called) && called.startsWith("F") ? "F" : called;
  return Object.hasOwn(MACRO_FUNCTIONS, name) ? MACRO_FUNCTIONS[name] : undefined;
}

/** Nothing, if the result cannot be known. Throws `FunctionFault`. */
export function callFunction(reference: Reference, context: FunctionContext): string | undefined {
  try {
    return findMacroFunction(reference.function)?.apply(new Call(reference, context));
  } catch (error) {
    if (error instanceof Unknowable) return undefined;
    throw error;
  }
}
