import { MAX_LENGTH, valueOrDefault } from "../macro/expander";
import { findReferences, type Reference } from "../macro/references";
import type { Replacement, Traced } from "../text/traced";
import type { Table } from "./table";

const MAX_NESTING = 20;

/** `A = $(A) more` means the earlier value, so that one reference is filled in at once. Other references wait. */
export function withEarlierValue(name: string, value: Traced, table: Table, depth = 0): Traced {
  if (!value.text.includes("$") || depth > MAX_NESTING) return value;
  const key = name.toLowerCase();
  const prefixes = table.prefixesFor(name);
  // To the daemon that it is for, `SCHEDD.A = $(A)` refers to itself too.
  const prefix = prefixes.find((each) => key.startsWith(`${each.toLowerCase()}.`));
  const selves = [key, prefix === undefined ? key : key.slice(prefix.length + 1)];
  const isOwn = (reference: Reference) =>
    /^(?:F|$)/.test(reference.function) && selves.includes(reference.name.toLowerCase());

  function earlier(reference: Reference): Traced {
    if (reference.function !== "") return table.interimExpander(prefixes).resolve(reference, value);
    const before = table.lookup(reference.name, prefixes);
    if (before?.text) return before;
    return withEarlierValue(
      name,
      valueOrDefault(reference, value, () => before),
      table,
      depth + 1,
    );
  }

  const replacements: Replacement[] = [];
  let length = 0;
  for (const reference of findReferences(value.text).filter(isOwn)) {
    const by = earlier(reference);
    replacements.push({ start: reference.start, end: reference.end, by });
    // That is enough for the value to be refused, and the whole might not fit in a string.
    if ((length += by.text.length) > MAX_LENGTH) break;
  }
  return value.replace(replacements);
}
