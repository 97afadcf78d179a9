/** What follows the colon of a `use` line: `Name`, `Name(arguments)`, and lists of those. */
import type { Traced } from "../text/traced";
import { MAX_LENGTH } from "./expander";

export interface TemplateCall {
  readonly name: Traced;
  readonly args: string;
}

const NAME = /[\s,]*([^\s,(]+)\s*/y;
/** `$(1)`, `$(1?)`, `$(2+)`, `$(0#)`, each with an optional default in which parentheses may stand. */
const PARAMETER = /(?<!\$)\$\((\d+)([?#+]?)(?::((?:\([^)]*\)|[^()])*))?\)/;
/** An argument that holds a parameter would be filled in for ever. */
const MOST_PARAMETERS = 1000;

export function parseTemplateCalls(list: Traced): TemplateCall[] {
  const { text } = list;
  const calls: TemplateCall[] = [];
  const closers = closersIn(text);
  NAME.lastIndex = 0;
  for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
    const [whole, name = ""] = match;
    const start = match.index + whole.indexOf(name);
    const open = NAME.lastIndex;
    const close = closers.get(open);
    calls.push({
      name: list.slice(start, start + name.length),
      args: close === undefined ? "" : text.slice(open + 1, close),
    });
    if (text[open] === "(") NAME.lastIndex = (close ?? open) + 1;
  }
  return calls;
}

/** Where each parenthesis is closed, by where it opens. */
function closersIn(text: string): Map<number, number> {
  const closers = new Map<number, number>();
  const unclosed: number[] = [];
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "(") unclosed.push(at);
    const open = text[at] === ")" ? unclosed.pop() : undefined;
    if (open !== undefined) closers.set(open, at);
  }
  return closers;
}

/** Arguments are cut at every comma, even one inside quotes or parentheses. */
export function fillParameters(template: string, args: string): string {
  const items = [...args.matchAll(/[^,\s][^,]*/g)];
  function valueOf(index: number, mark: string, otherwise = ""): string {
    const counts = mark === "#" || mark === "+";
    const item = items[index - 1];
    if (index === 0) return counts ? String(items.length) : args;
    return item ? (counts ? args.slice(item.index) : item[0]) : otherwise;
  }

  let text = template;
  // One at a time, since a default may hold another parameter.
  for (let filled = 0; filled < MOST_PARAMETERS && text.length <= MAX_LENGTH && PARAMETER.test(text); filled++) {
    text = text.replace(PARAMETER, (_, index: string, mark: string, otherwise?: string) => {
      const value = valueOf(Number(index), mark, otherwise).trim();
      return mark === "?" ? String(Number(value !== "")) : value;
    });
  }
  return text;
}
