/** Whether some files, joined, may be served. */
import { Configuration } from "../../config/configuration";
import type { FileSystem } from "../../config/files";
import { parseMacroFile } from "../../macro/parser";
import { flatten } from "../../macro/statements";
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

/** The empty line ends a last line that is continued. */
const section = ({ name, text }: Part) => `# ${name}\n${text}\n\n`;

export const joined = (parts: readonly Part[]) => parts.map(section).join("");

/** The very text that would be sent is judged, as `poolkeeper check --standalone` would. */
export function judge(parts: readonly Part[], { host, settings, strict }: Standard): Verdict {
  const source = { path: "/served", text: joined(parts) };
  const files: FileSystem = { read: (path) => (path === source.path ? source : "missing"), list: () => undefined };
  const found = checkConfiguration(new Configuration({ focus: source.path }, { host, files }), settings);
  const having = (severity: string) =>
    found
      .filter((each) => each.severity === severity)
      .map(({ span, message, code }) => `${placeOf(span.start, parts)}: ${message} [${code}]`);

  const [errors, warnings] = [[...parts.flatMap(unfit), ...having("error")], having("warning")];
  return strict ? { faults: [...errors, ...warnings], warnings: [] } : { faults: errors, warnings };
}

/** What the checker would pass, though it must not be served. */
function unfit({ name, text }: Part): string[] {
  const source = { path: name, text };
  const statements = flatten(parseMacroFile(source).statements);
  if (text.trim() === "" || (name === BASE && statements.length === 0))
    return [`${name} sets nothing, as if it were half saved. ${name === BASE ? "Fill it" : "Fill it, or remove it"}.`];
  if (/[^\P{Cc}\t\n]/u.test(text)) return [`${name} holds a control character, as if it were damaged. Remove that.`];
  return statements
    .filter(({ kind }) => kind === "include")
    .map(({ start }) => linesOf(source).positionAt(start).line + 1)
    .map((line) => `${name}:${line}: The desktop would follow this include, unchecked. Put the lines themselves here.`);
}

function placeOf(offset: number, [part, ...rest]: readonly Part[]): string {
  if (!part) return "the end";
  const text = section(part);
  if (offset >= text.length && rest.length > 0) return placeOf(offset - text.length, rest);
  // Counted from 0, which allows for the heading.
  return `${part.name}:${linesOf({ path: part.name, text }).positionAt(offset).line}`;
}
