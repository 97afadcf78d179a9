/** Whether some files, joined, may be served. */
import { Configuration } from "../../config/configuration";
import type { FileSystem } from "../../config/files";
import type { Surroundings } from "../../config/model";
import { parseMacroFile } from "../../macro/parser";
import { flatten, type Statement } from "../../macro/statements";
import type { Judge } from "../../recipes/judge";
import { checkConfiguration } from "../../rules/config";
import { linesOf } from "../../text/source";
import { BASE, type Part } from "./folder";

export interface Standard extends Judge {
  /** A warning counts as an error. */
  readonly strict: boolean;
}

/** Each starts with its file and line. */
export interface Verdict {
  readonly faults: readonly string[];
  readonly warnings: readonly string[];
}

/** The checker goes by Linux, and is lenient with the branches that only a desktop takes. */
const WINDOWS = { IsWindows: "true", IsLinux: "false", OPSYS: "WINDOWS" };

/** The empty line ends a last line that is continued. */
const section = ({ name, text }: Part) => `# ${name}\n${text}\n\n`;

export const joined = (parts: readonly Part[]) => parts.map(section).join("");

/** The very text that would be sent is judged, as `poolkeeper check --standalone` would. */
export function judge(parts: readonly Part[], standard: Standard): Verdict {
  const anywhere = check(parts, standard);
  const onWindows = /IsWindows|IsLinux|OPSYS/i.test(joined(parts)) ? check(parts, standard, WINDOWS).faults : [];
  const faults = new Set([...parts.flatMap(unfit), ...anywhere.faults, ...onWindows]);
  const { warnings } = anywhere;
  return standard.strict
    ? { faults: [...new Set([...faults, ...warnings])], warnings: [] }
    : { faults: [...faults], warnings };
}

function check(parts: readonly Part[], { host, settings }: Judge, machine?: Surroundings["machine"]): Verdict {
  const source = { path: "/served", text: joined(parts) };
  const files: FileSystem = { read: (path) => (path === source.path ? source : "missing"), list: () => undefined };
  const found = checkConfiguration(new Configuration({ focus: source.path }, { host, files, machine }), settings);
  const having = (severity: string) =>
    found
      .filter((each) => each.severity === severity)
      .map(({ span, message, code }) => `${placeOf(span.start, parts)}: ${message} [${code}]`);
  return { faults: having("error"), warnings: having("warning") };
}

/** What the checker would pass, though it must not be served. */
function unfit({ name, text }: Part): string[] {
  const source = { path: name, text };
  const statements = flatten(parseMacroFile(source).statements);
  if (text.trim() === "" || (name === BASE && statements.length === 0))
    return [`${name} sets nothing, as if it were half saved. ${name === BASE ? "Fill it" : "Fill it, or remove it"}.`];
  if (/[^\P{Cc}\t\n]/u.test(text)) return [`${name} holds a control character, as if it were damaged. Remove that.`];
  return statements
    .filter(readsMore)
    .map(({ start }) => linesOf(source).positionAt(start).line + 1)
    .map(
      (line) => `${name}:${line}: The desktop would read what this includes, unchecked. Put the lines themselves here.`,
    );
}

function readsMore(statement: Statement): boolean {
  if (statement.kind !== "assignment") return statement.kind === "include";
  return /(^|\.)LOCAL_CONFIG_(FILE|DIR)$/i.test(statement.name.text) && statement.value.text.trim() !== "";
}

function placeOf(offset: number, [part, ...rest]: readonly Part[]): string {
  if (!part) return "the end";
  const text = section(part);
  if (offset >= text.length && rest.length > 0) return placeOf(offset - text.length, rest);
  // Counted from 0, which allows for the heading.
  return `${part.name}:${linesOf({ path: part.name, text }).positionAt(offset).line}`;
}
