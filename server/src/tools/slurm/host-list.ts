/** The names in a list such as `a[01-03,7],b`. */
export function expandHostList(list: string): string[] {
  return (list.match(/(?:[^,[]|\[[^\]]*\])+/g) ?? []).flatMap(expandName);
}

function expandName(name: string): string[] {
  const [, before = "", ranges, after = ""] = /^([^[]*)\[([^\]]*)\](.*)$/.exec(name) ?? [];
  if (ranges === undefined) return [name];
  const endings = expandName(after);
  return ranges
    .split(",")
    .flatMap(expandRange)
    .flatMap((number) => endings.map((ending) => before + number + ending));
}

function expandRange(range: string): string[] {
  const [first = "", last = first] = range.split("-");
  const length = Number(last) - Number(first) + 1;
  return Array.from({ length }, (_, index) => String(Number(first) + index).padStart(first.length, "0"));
}
