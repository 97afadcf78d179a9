import { findReferences, type Reference } from "../../../macro/references";
import type { Line, Subject } from "../subject";

/** Every `$(NAME)` and `$FUNCTION(NAME)` that is typed in a value. */
export function references({ lines }: Subject): { line: Line; reference: Reference }[] {
  return lines.flatMap((line) =>
    findReferences(line.setting.statement.value.text).map((reference) => ({ line, reference })),
  );
}

/** The names, in lower case, that the file uses as macros anywhere: in values, conditions and `queue` statements. */
export function usedNames({ description }: Subject): ReadonlySet<string> {
  const sources = new Set([description.source, ...description.settings.map((each) => each.place.source)]);
  const names = new Set<string>();
  for (const source of sources) {
    for (const [, inside = "", tested = ""] of source.text.matchAll(/\$\w*\(([^()\n]*)|\bdefined\s+(\w+)/gi)) {
      for (const name of `${inside} ${tested}`.toLowerCase().split(/[^\w.]+/)) names.add(name);
    }
  }
  return names;
}

/** The macros that the file gives a value, as it spells them. */
export function ownMacros({ description: { settings, queues } }: Subject): string[] {
  return [...settings.map(({ name }) => name), ...queues.flatMap(({ variables }) => variables)];
}
