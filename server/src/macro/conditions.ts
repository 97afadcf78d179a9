/** What may follow `if`: far less than an expression. */
import { parseRelease, type Release } from "../catalog/release";
import { hasUnknown } from "./unknown";

export interface ConditionContext {
  readonly release: Release;
  /** Nothing, if that is not known. */
  isDefined(name: string): boolean | undefined;
  hasTemplate(category: string, name: string | undefined): boolean;
}

/** `holds` is absent if it depends on something unknown. */
export type Verdict =
  { readonly holds?: boolean; readonly fault?: undefined } | { readonly holds?: undefined; readonly fault: string };

const NUMBER = /^-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const WORDS = new Map(Object.entries({ true: true, yes: true, t: true, false: false, no: false, f: false }));
const FORMS = "true, false, a number, defined NAME or version >= X.Y.Z, with an optional !";

/** `text` has been expanded. `hadMacros` tells an empty macro, which is false, from no condition at all. */
export function judgeCondition(text: string, hadMacros: boolean, context: ConditionContext): Verdict {
  const [, negation, condition = ""] = /^(!?)\s*(.*)$/s.exec(text.trim()) ?? [];
  const verdict = condition === "" && hadMacros ? { holds: false } : judge(condition, context);
  return negation && verdict.holds !== undefined ? { holds: !verdict.holds } : verdict;
}

function judge(condition: string, context: ConditionContext): Verdict {
  if (hasUnknown(condition)) return {};
  const constant = NUMBER.test(condition) ? Number(condition) !== 0 : WORDS.get(condition.toLowerCase());
  if (constant !== undefined) return { holds: constant };
  const [, keyword = "", rest = ""] = /^(version|defined)(?:\s+|$)(.*)$/is.exec(condition) ?? [];
  if (keyword.toLowerCase() === "version") return judgeVersion(rest, context.release);
  if (keyword) return judgeDefined(rest, context);
  if (/^[\w.]+$/.test(condition))
    return { fault: `"${condition}" is no condition. Write $(${condition}) or defined ${condition}.` };
  return { fault: `An if takes only ${FORMS}. For anything else, put the expression in a macro and test $INT(MACRO).` };
}

function judgeVersion(comparison: string, release: Release): Verdict {
  const [, operator = "", written = ""] = /^(==?|!=|[<>]=?)\s*v?(\d+\.\d+(?:\.\d+)?)/i.exec(comparison) ?? [];
  const version = parseRelease(written);
  if (version === undefined || parseInt(written, 10) < 6) return { fault: "Expected a test such as version >= 24.0." };
  // With two parts, the patch level does not count.
  const sign = Math.sign((written.split(".").length === 2 ? release - (release % 1000) : release) - version);
  return { holds: operator === "!=" ? sign !== 0 : operator.includes(["<", "=", ">"][sign + 1] ?? "") };
}

function judgeDefined(argument: string, context: ConditionContext): Verdict {
  if (argument === "") return { holds: false };
  if (NUMBER.test(argument) || WORDS.has(argument.toLowerCase())) return { holds: true };
  if (/^[\w./]+$/.test(argument) && /[a-z]/i.test(argument)) return { holds: context.isDefined(argument) };
  const [, category, name] = /^use\s+(\w+)(?::(\w+)?)?$/i.exec(argument) ?? [];
  if (category !== undefined) return { holds: context.hasTemplate(category, name) };
  return { fault: "defined takes one macro's name, or use CATEGORY:NAME with no spaces in it." };
}
