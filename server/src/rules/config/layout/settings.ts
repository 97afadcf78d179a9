/** The final values, as the rules that compare several settings need them. */
import { withoutPrefix } from "../../../catalog/knobs";
import type { Configuration } from "../../../config/configuration";
import type { Definition } from "../../../config/model";
import { asBoolean, asReal } from "../../../macro/numbers";
import { hasUnknown } from "../../../macro/unknown";
import type { Place } from "../../../text/source";
import type { Traced } from "../../../text/traced";
import { type FileFinding, findingAt, traceBack } from "../../rule";

export type Details = Omit<FileFinding, "source" | "span">;

/** The last definition of each name, and what its name comes to without a daemon's prefix. */
export function* finalDefinitions(
  configuration: Configuration,
  pattern: RegExp,
): Generator<[Definition, RegExpExecArray]> {
  for (const definition of configuration.reading.definitions) {
    const match = pattern.exec(withoutPrefix(definition.name));
    if (match && configuration.latest(definition.name) === definition) yield [definition, match];
  }
}

/** The definition that a daemon goes by. */
export function definitionFor(configuration: Configuration, daemon: string, name: string): Definition | undefined {
  return configuration.latest(`${daemon}.${name}`) ?? configuration.latest(name);
}

/** Expanded and trimmed. Nothing if it is unknown, or if the line may be skipped. */
export function knownText(configuration: Configuration, definition: Definition | undefined): string | undefined {
  if (definition?.status !== "active") return undefined;
  const { text } = configuration.valueOf(definition);
  return hasUnknown(text) ? undefined : text.trim();
}

export function knownNumber(configuration: Configuration, definition: Definition | undefined): number | undefined {
  const text = knownText(configuration, definition);
  return text ? asReal(text, configuration.surroundings.host) : undefined;
}

export function knownBoolean(configuration: Configuration, definition: Definition | undefined): boolean | undefined {
  const text = knownText(configuration, definition);
  return text ? asBoolean(text, configuration.surroundings.host) : undefined;
}

/** To HTCondor, an empty value is the same as none. */
export function hasValue(configuration: Configuration, definition: Definition | undefined): boolean {
  return definition !== undefined && knownText(configuration, definition) !== "";
}

/** The items of a list. `item` must be a global pattern. */
export function itemsOf(list: Traced, item = /[^\s,]+/g): Traced[] {
  return [...list.text.matchAll(item)].map(({ 0: text, index }) => list.slice(index, index + text.length));
}

/** The name that a line sets, or the `use` line that brought it in. */
export function placeOf({ use, statement, place }: Definition): Place {
  return use?.place ?? statement.name.locate() ?? place;
}

export function atName(definition: Definition, details: Details): FileFinding {
  return findingAt(placeOf(definition), details);
}

export function atText(text: Traced, details: Details): FileFinding | undefined {
  return traceBack(text, { ...details, span: { start: 0, end: text.text.length } });
}

export function seeAlso(definition: Definition, message: string): NonNullable<Details["related"]>[number] {
  return { place: placeOf(definition), message };
}
