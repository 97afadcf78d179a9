/** What the catalogue says of a name, as Markdown. */
import type { AdKind, Attribute } from "../../catalog/attributes";
import { defaultOf } from "../../catalog/defaults";
import { findDetected } from "../../catalog/detected";
import type { Lifetime } from "../../catalog/history";
import type { Knob, Scope } from "../../catalog/knobs";
import { formatRelease, OLDEST } from "../../catalog/release";
import type { Template } from "../../catalog/templates";
import type { Vocabulary } from "../../catalog/vocabulary";
import { someOf } from "../../text/wording";
import { codeBlock, link, paragraphs, quote } from "../markdown";
import { describeInPool } from "../pool-attributes";

type Fact = string | false | undefined;

interface Entry extends Partial<Lifetime> {
  readonly summary?: string;
  readonly manual?: string;
  readonly replacedBy?: string;
}

const MOST_VALUES = 12;

export function describeMacro(name: string, vocabulary: Vocabulary): string {
  const detected = findDetected(name);
  if (detected) return describe(detected.name, ["detected by HTCondor"], detected);
  const knob = vocabulary.findKnob(name);
  const value = defaultOf(name, vocabulary.release);
  if (!knob) return describe(name, [value === undefined ? "macro" : "built-in macro"], {});
  return describe(knob.name, [knob.type, knob.unit], knob, [
    knob.loose && "Or else a macro of your own, whose name happens to fit this pattern.",
    knob.scope && describeScope(knob.scope),
    knob.choices && `Choose from ${someOf(knob.choices, MOST_VALUES)}.`,
    rangeOf(knob),
    knob.restart && "A change needs a restart.",
    knob.instead,
    value && `Default: ${value}`,
  ]);
}

export function describeScope({ my, target }: Scope): string {
  return `MY is the ${my} ad${target ? `, and TARGET the ${target} ad` : ""}.`;
}

export function describeAttribute(attribute: Attribute): string {
  const { name, kind, type, unit, values = attribute.knownValues ?? [] } = attribute;
  const rows = values
    .slice(0, MOST_VALUES)
    .map(({ value, meaning }) => `- ${quote(`${JSON.stringify(value)}: ${meaning}`)}`);
  if (values.length > MOST_VALUES) rows.push(`- and ${values.length - MOST_VALUES} more`);
  return paragraphs(describe(name, [`${kind} attribute`, type, unit], attribute), rows.join("\n"));
}

/** Adds what the loaded pool's ads have to `known`, which is absent for a name that only the pool has. */
export function withPoolFacts(
  known: string | undefined,
  { ads, name }: { readonly ads: readonly AdKind[]; readonly name: string },
  vocabulary: Vocabulary,
): string | undefined {
  const seen = describeInPool(ads, name, vocabulary);
  return seen === "" ? known : paragraphs(known ?? describe(name, ["attribute"], {}), "---", seen);
}

export function describeTemplate(template: Template): string {
  return paragraphs(
    describe(`${template.category}:${template.name}`, ["template"], template),
    codeBlock(template.text),
  );
}

export function describeFunction(signature: string, facts: Entry): string {
  return describe(signature, [], facts);
}

export function describe(name: string, traits: readonly Fact[], entry: Entry, details: readonly Fact[] = []): string {
  const { summary, manual, since = OLDEST, removed, replacedBy } = entry;
  const releases = [
    since > OLDEST && `Since HTCondor ${formatRelease(since)}.`,
    removed !== undefined && `Removed in HTCondor ${formatRelease(removed)}.`,
    replacedBy && `Replaced by ${replacedBy}.`,
  ];
  const heading = [`**${quote(name)}**`, quote(traits.filter(Boolean).join(", ")), manual && link("Manual", manual)];
  return paragraphs(
    heading.filter(Boolean).join(" · "),
    summary && quote(summary),
    quote([...releases, ...details].filter(Boolean).join(" ")),
  );
}

function rangeOf({ min, max }: Knob): Fact {
  if (min === undefined) return max !== undefined && `At most ${max}.`;
  return max === undefined ? `At least ${min}.` : `From ${min} to ${max}.`;
}
