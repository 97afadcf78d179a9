import type { Check, Diagnosis } from "./check";

const WIDTH = 80;
const INDENT = " ".repeat("  warning  ".length);

type Line = Pick<Check, "message" | "cure" | "detail"> & { readonly result: string };

/** Plain text, for a terminal and an editor alike. */
export function reportOf(diagnoses: readonly Diagnosis[]): string {
  return diagnoses.map(({ pool, checks }) => [`Pool ${pool}`, ...checks.map(describeCheck)].join("\n")).join("\n\n");
}

export function describeCheck({ result, message, cure, detail }: Line): string {
  const lines = [message, cure && `Cure: ${cure}`, detail].flatMap((text) => (text ? wrap(text) : []));
  return `  ${result}`.padEnd(INDENT.length) + lines.join(`\n${INDENT}`);
}

/** A quoted command stays on one line, so that it can be copied. */
function wrap(text: string): string[] {
  const lines: string[] = [];
  for (const word of text.match(/(?:"[^"\n]*"|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && INDENT.length + last.length + word.length < WIDTH) lines.splice(-1, 1, `${last} ${word}`);
    else lines.push(word);
  }
  return lines;
}
