import type { Traced } from "../../../text/traced";

/** The names in a list of files. Only commas part them, so a name may have spaces. */
export function filesIn(list: Traced): Traced[] {
  return [...list.text.matchAll(/[^,\s](?:[^,]*[^,\s])?/g)].map(({ 0: name, index }) =>
    list.slice(index, index + name.length),
  );
}

export function isUrl(name: string): boolean {
  return /^"?[a-z][\w+.-]*:\/\//i.test(name);
}
