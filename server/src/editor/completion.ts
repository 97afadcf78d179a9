import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { type AdKind, attributesOf } from "../catalog/attributes";
import { findKnob, KNOBS, type Scope, withoutPrefix } from "../catalog/knobs";
import type { Configuration } from "../config/configuration";
import { touches } from "../text/span";

/** What could be typed at `offset`. The editor narrows the list as the word grows. */
export function complete(configuration: Configuration, offset: number): CompletionItem[] {
  const { text } = configuration.reading.files[0]?.source ?? { text: "" };
  const before = text.slice(text.slice(0, offset).lastIndexOf("\n") + 1, offset);
  if (/^\s*#/.test(before)) return [];
  if (/(?<!\$)\$\([\w.]*$/.test(before)) return [...siteMacros(configuration), ...knobs()];

  const assignment = configuration.reading.definitions.find(({ statement }) =>
    touches(statement, trimmedEnd(before, offset)),
  );
  if (!assignment || offset <= assignment.statement.start + assignment.statement.name.text.length) {
    return /^\s*[\w.]*$/.test(before) ? knobs() : [];
  }
  const scope = findKnob(withoutPrefix(assignment.statement.name.text))?.scope;
  const insideString = before.replaceAll('\\"', "").split('"').length % 2 === 0;
  return scope && !insideString ? attributesIn(scope, before) : [];
}

/** A statement ends at its last visible character, but the cursor may be in the spaces after it. */
function trimmedEnd(before: string, offset: number): number {
  return offset - (before.length - before.trimEnd().length);
}

function knobs(): CompletionItem[] {
  return KNOBS.map((knob) => ({
    label: knob.name,
    kind: CompletionItemKind.Property,
    ...(knob.default !== undefined && { detail: `Default: ${knob.default}` }),
  }));
}

function siteMacros({ reading: { definitions } }: Configuration): CompletionItem[] {
  const names = new Set(definitions.map(({ statement }) => statement.name.text).filter((name) => !findKnob(name)));
  return [...names].map((label) => ({ label, kind: CompletionItemKind.Variable }));
}

function attributesIn({ my, target }: Scope, before: string): CompletionItem[] {
  const qualifier = /\b(my|target)\.\w*$/i.exec(before)?.[1]?.toLowerCase();
  const kinds: (AdKind | undefined)[] = qualifier === "my" ? [my] : qualifier === "target" ? [target] : [target, my];
  // A bare name that both ads have is the own ad's, so that one comes last and wins.
  const owners = new Map(
    kinds.flatMap((kind) => (kind ? attributesOf(kind).map(({ name }) => [name, kind] as const) : [])),
  );
  return [...owners].map(([label, kind]) => ({ label, kind: CompletionItemKind.Field, detail: `${kind} attribute` }));
}
