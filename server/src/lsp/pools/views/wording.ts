type Part = string | false | undefined;

export function joinParts(...parts: readonly Part[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function joinLines(...lines: readonly Part[]): string {
  return lines.filter(Boolean).join("\n");
}

let format: Intl.DateTimeFormat | undefined;

export function timeOf(date: Date): string {
  return (format ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" })).format(date);
}
