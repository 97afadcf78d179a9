/** The places where a definition takes the place of an earlier one. */
import { withoutPrefix } from "../../../catalog/knobs";
import type { Configuration } from "../../../config/configuration";
import type { Definition } from "../../../config/model";
import { flatten, type Statement } from "../../../macro/statements";
import type { Subject } from "../subject";

export interface Replacement {
  readonly earlier: Definition;
  readonly later: Definition;
  /** In one file and one branch of it. */
  readonly adjacent: boolean;
}

/** Only those that surely happen, change the text, and leave the earlier line without any effect. */
export function replacements({ configuration }: Subject): Replacement[] {
  const blocks = blocksOf(configuration);
  const usedEarly = namesUsedWhileReading(configuration);
  return configuration.reading.definitions.flatMap((later) => {
    const earlier = later.previous;
    if (!earlier || later.grows || later.status === "skipped" || usedEarly.has(later.name.toLowerCase())) return [];
    if (earlier.statement.value.text === later.statement.value.text) return [];
    const block = blocks.get(later.statement);
    const adjacent = block !== undefined && block === blocks.get(earlier.statement);
    return adjacent || later.status === "active" ? { earlier, later, adjacent } : [];
  });
}

/** The file or branch that each statement is directly in. */
function blocksOf({ reading }: Configuration): Map<Statement, readonly Statement[]> {
  const blocks = reading.files.flatMap(({ statements }) => [
    statements,
    ...flatten(statements).flatMap((each) => (each.kind === "if" ? each.branches.map(({ body }) => body) : [])),
  ]);
  return new Map(blocks.flatMap((block) => block.map((statement) => [statement, block] as const)));
}

/** Conditions, includes and templates see the value so far, so an earlier one may have done its work. */
function namesUsedWhileReading(configuration: Configuration): Set<string> {
  const { files, definitions } = configuration.reading;
  const texts = [
    "LOCAL_CONFIG_FILE LOCAL_CONFIG_DIR LOCAL_CONFIG_DIR_EXCLUDE_REGEXP REQUIRE_LOCAL_CONFIG_FILE",
    ...files.flatMap(({ statements }) => flatten(statements).flatMap(expandedAtOnce)),
    // `SCHEDD.A = $(A) more` keeps a copy of A.
    ...definitions.filter(({ grows, name }) => grows && name.includes(".")).map(({ name }) => withoutPrefix(name)),
  ];
  const names = new Set(texts.flatMap(wordsIn));
  // The loops also visit what they add, and so follow one macro to the next.
  for (const name of names) {
    for (let line = configuration.latest(name); line; line = line.previous) {
      for (const reference of line.statement.value.text.match(/(?<=\$\w*\()[\w.]+/g) ?? [])
        names.add(reference.toLowerCase());
    }
  }
  return names;
}

function expandedAtOnce(statement: Statement): string[] {
  if (statement.kind === "if") return statement.branches.map(({ condition }) => condition?.text ?? "");
  if (statement.kind === "include") return [statement.target.text];
  if (statement.kind === "use") return /\(.*/.exec(statement.templates.text) ?? [];
  return statement.kind === "assignment" ? (/\$.*/.exec(statement.name.text) ?? []) : [];
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\w.]+/g) ?? [];
}
