/** Which values hold ClassAd expressions, and against which ads. */
import type { AdKind } from "../catalog/attributes";
import { type Scope, withoutPrefix } from "../catalog/knobs";
import type { Configuration } from "../config/configuration";
import { findReferences } from "../macro/references";
import { advertisedBy } from "./advertising";
import type { OpenFile } from "./open-file";

export interface ValueSyntax {
  readonly kind: "expression" | "transform";
  /** Absent where the ads are not known. */
  readonly scope?: Scope;
}

const STRING = /"(?:[^"\\]|\\.)*"?/g;
const inherited = new WeakMap<Configuration, ReadonlyMap<string, ValueSyntax>>();

/** Nothing for plain text. A site's macro is an expression if an expression uses it, or an ad advertises it. */
export function syntaxOf(name: string, file: OpenFile): ValueSyntax | undefined {
  const macros = inherited.get(file.configuration) ?? inherit(file);
  inherited.set(file.configuration, macros);
  return ownSyntax(name, file) ?? macros.get(keyOf(name));
}

/** The ads in which a name is looked up, in order. `qualifier` is what stands before its dot. */
export function adsFor(scope: Scope | undefined, qualifier = ""): AdKind[] {
  const { my, target } = scope ?? {};
  const ads = new Map(Object.entries({ "": [my, target], my: [my], target: [target] }));
  return (ads.get(qualifier.toLowerCase()) ?? []).filter((kind) => kind !== undefined);
}

function ownSyntax(name: string, { vocabulary }: OpenFile): ValueSyntax | undefined {
  const knob = vocabulary.findKnob(withoutPrefix(name));
  if (knob?.type === "transform") return { kind: "transform", scope: knob.scope ?? { my: "job" } };
  return knob && (knob.scope || knob.type === "expression") ? { kind: "expression", scope: knob.scope } : undefined;
}

function inherit(file: OpenFile): Map<string, ValueSyntax> {
  const syntaxes = new Map<string, ValueSyntax>();
  const values = new Map<string, string[]>();
  for (const { name, statement } of file.configuration.reading.definitions) {
    const texts = values.get(keyOf(name)) ?? [];
    values.set(keyOf(name), texts);
    texts.push(statement.value.text);
    const own = ownSyntax(name, file);
    if (own?.kind === "expression") syntaxes.set(keyOf(name), own);
  }
  for (const { name, kind } of advertisedBy(file.configuration)) {
    const scope = { my: kind, target: kind === "machine" ? "job" : "machine" } as const;
    if (!syntaxes.has(keyOf(name))) syntaxes.set(keyOf(name), { kind: "expression", scope });
  }
  // Iteration reaches the entries that it adds, so this follows references to any depth, and each only once.
  for (const [key, syntax] of syntaxes) {
    for (const { name } of (values.get(key) ?? []).flatMap((text) => findReferences(text.replace(STRING, "")))) {
      const knob = file.vocabulary.findKnob(withoutPrefix(name));
      if ((!knob || knob.loose) && !syntaxes.has(keyOf(name))) syntaxes.set(keyOf(name), syntax);
    }
  }
  return syntaxes;
}

function keyOf(name: string): string {
  return withoutPrefix(name).toLowerCase();
}
