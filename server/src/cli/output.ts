/** Results go to standard output, and everything else to standard error. */
import { Option } from "commander";

/** Text from ads and files must not move the cursor or recolour a terminal. */
const CONTROL_CHARACTERS = /[^\P{Cc}\t\n]/gu;

export function formatOption(...formats: readonly string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(formats).default("text");
}

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

/** Lays out columns, each as wide as its widest cell. A cell stays on its line. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => cell.replace(/[\t\n]/g, " ")));
  const widths = header.map((_, column) => lines.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const layOut = (row: readonly string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return lines.map((row) => layOut(row).trimEnd()).join("\n");
}

function harmless(text: string): string {
  return text.replace(CONTROL_CHARACTERS, "\uFFFD");
}
