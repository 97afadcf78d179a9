/** Every place where a file names a macro, a `$FUNCTION` or a template. */
import { withoutPrefix } from "../catalog/knobs";
import type { MacroFile } from "../macro/parser";
import { findReferences, type Reference } from "../macro/references";
import { flatten, type Statement } from "../macro/statements";
import { parseTemplateCalls } from "../macro/template-calls";
import type { Place } from "../text/source";
import type { Traced } from "../text/traced";
import { advertisedIn } from "./advertising";

export type Mention = Place &
  Readonly<
    /** The place holds `name` alone. `written` has any `SCHEDD.` before it too. */
    | { kind: "macro"; name: string; written: string; role: "set" | "used" | "advertised" }
    | { kind: "macro-function"; name: string }
    | { kind: "template"; category: string; name: string }
  >;

export type MacroMention = Extract<Mention, { kind: "macro" }>;

const NAME = /^[A-Za-z_][\w.]*$/;
const DEFINED = /^(!?\s*defined\s+)([\w.]+)\s*$/i;
const LIST_ITEM = /(?<![^\s,])[A-Za-z_]\w*(?![^\s,])/g;
const MAX_NESTING = 20;

const known = new WeakMap<readonly Statement[], readonly Mention[]>();

/** In every branch. A name that is split over lines has no one place, and is left out. */
export function mentionsIn({ statements }: Pick<MacroFile, "statements">): readonly Mention[] {
  const mentions = known.get(statements) ?? flatten(statements).flatMap((statement) => [...mentionsOf(statement)]);
  known.set(statements, mentions);
  return mentions;
}

function* mentionsOf(statement: Statement): Generator<Mention> {
  switch (statement.kind) {
    case "assignment":
      yield* macro(statement.name, "set");
      yield* references(statement.name);
      yield* references(statement.value);
      if (advertisedIn(statement.name.text)) yield* listItems(statement.value);
      break;
    case "use":
      for (const { name } of parseTemplateCalls(statement.templates)) {
        const place = name.locate();
        if (place?.exact) yield { ...place, kind: "template", category: statement.category.text, name: name.text };
      }
      yield* references(statement.category);
      yield* references(statement.templates);
      break;
    case "if":
      for (const { condition } of statement.branches) if (condition) yield* conditionMentions(condition);
      break;
    case "include":
      yield* references(statement.options);
      yield* references(statement.target);
      break;
    case "message":
      yield* references(statement.text);
      break;
    case "other":
      yield* references(statement.content);
  }
}

function* conditionMentions(condition: Traced): Generator<Mention> {
  const [, keyword, name = ""] = DEFINED.exec(condition.text) ?? [];
  if (keyword) yield* macro(condition.slice(keyword.length, keyword.length + name.length), "used");
  yield* references(condition);
}

function* listItems(list: Traced): Generator<Mention> {
  for (const { 0: item, index } of list.text.matchAll(LIST_ITEM)) {
    yield* macro(list.slice(index, index + item.length), "advertised");
  }
}

function* references(text: Traced, depth = 0): Generator<Mention> {
  if (depth > MAX_NESTING) return;
  for (const reference of findReferences(text.text)) {
    const place = reference.function ? text.slice(reference.start, reference.bodyStart - 1).locate() : undefined;
    if (place?.exact) yield { ...place, kind: "macro-function", name: reference.function };
    let at = reference.bodyStart;
    for (const argument of nameArguments(reference)) {
      const start = at + argument.length - argument.trimStart().length;
      yield* macro(text.slice(start, start + argument.trim().length), "used");
      at += argument.length + 1;
    }
    // A default may hold further references. A function's `)` may be theirs.
    yield* references(text.slice(reference.bodyStart, reference.end), depth + 1);
  }
}

/** The leading arguments that HTCondor looks up as macros. */
function nameArguments({ function: called, name, body }: Reference): string[] {
  const all = body.split(",");
  switch (called) {
    case "ENV":
    case "RANDOM_INTEGER":
      return [];
    case "SUBSTR":
      return all;
    case "CHOICE":
      return all.length === 2 ? all : [name];
    case "RANDOM_CHOICE":
      return all.length === 1 ? all : [];
    default:
      return [name];
  }
}

function* macro(text: Traced, role: MacroMention["role"]): Generator<Mention> {
  if (!NAME.test(text.text)) return;
  const name = withoutPrefix(text.text);
  const place = name === "" ? undefined : text.slice(text.text.length - name.length).locate();
  if (place?.exact) yield { ...place, kind: "macro", name, written: text.text, role };
}
