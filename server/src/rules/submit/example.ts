/** A whole submit file around the lines that an example is about. */
export function jobWith(...lines: readonly string[]): string {
  return ["executable = /bin/true", ...lines, "queue", ""].join("\n");
}
