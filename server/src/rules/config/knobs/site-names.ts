/** Which names a site's files set and use. It is what tells a site's own macro from a slip. */
import { withoutPrefix } from "../../../catalog/knobs";
import { findReferences } from "../../../macro/references";
import { flatten, type Statement } from "../../../macro/statements";
import { type Fix, replaceWith } from "../../../text/finding";
import type { Span } from "../../../text/span";
import type { Assignment, Subject } from "../subject";

interface SiteNames {
  /** In any branch and under any prefix. */
  sets(name: string): boolean;
  /** Whether it stands in some other name's value, or in a statement that is no assignment. */
  mentions(name: string): boolean;
  /** Whether an `if` asks about it, which shows that it may be unset on purpose. */
  tests(name: string): boolean;
}

export function siteNames({ configuration: { reading } }: Subject): SiteNames {
  const set = new Set<string>();
  const mentioned = new Set<string>();
  for (const { name, statement } of reading.definitions) {
    const own = withoutPrefix(name).toLowerCase();
    set.add(own);
    for (const word of wordsIn(statement.value.text)) if (word !== own) mentioned.add(word);
  }
  const statements = reading.files.flatMap((file) => flatten(file.statements));
  const tested = new Set(statements.flatMap(conditionsOf).flatMap(wordsIn));
  for (const word of [...tested, ...statements.map(argumentOf).flatMap(wordsIn)]) mentioned.add(word);
  return {
    sets: (name) => set.has(withoutPrefix(name).toLowerCase()),
    mentions: (name) => mentioned.has(name.toLowerCase()),
    tests: (name) => tested.has(name.toLowerCase()),
  };
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\w+/g) ?? [];
}

function conditionsOf(statement: Statement): string[] {
  return statement.kind === "if" ? statement.branches.map(({ condition }) => condition?.text ?? "") : [];
}

function argumentOf(statement: Statement): string {
  if (statement.kind === "use") return statement.templates.text;
  if (statement.kind === "include") return statement.target.text;
  return statement.kind === "assignment" && statement.name.text.includes("$") ? statement.name.text : "";
}

/** The part of the typed name that follows its prefix. */
export function bareName({ definition }: Assignment): Span & { readonly text: string } {
  const typed = definition.statement.name.text;
  const text = withoutPrefix(typed);
  return { text, start: typed.length - text.length, end: typed.length };
}

/** Offers to rename lines, unless that would override a setting, break a reference or open the pool to everyone. */
export function renamer(subject: Subject): (assignment: Assignment, to: string) => Fix | undefined {
  const site = subject.shared(siteNames);
  const taken = new Set<string>();
  return (assignment, to) => {
    const { name, value } = assignment.definition.statement;
    const from = bareName(assignment).text.toLowerCase();
    const grows = findReferences(value.text).some((each) => each.name.toLowerCase() === from);
    const opens = /^ALLOW_/i.test(to) && value.text.includes("*");
    const contested = site.sets(to) || taken.has(to.toLowerCase()) || assignment.atMost !== undefined;
    if (grows || opens || contested || name.text.includes("$")) return undefined;
    taken.add(to.toLowerCase());
    return replaceWith(to);
  };
}
