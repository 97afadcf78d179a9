import { type Location, Range } from "vscode-languageserver";
import { withoutPrefix } from "../catalog/knobs";
import { findTemplate } from "../catalog/templates";
import { touches } from "../text/span";
import { uriOfMadeUp, uriOfPath } from "./addresses";
import type { MacroMention } from "./mentions";
import { nameAt } from "./name-at";
import type { OpenFile } from "./open-file";
import { locationOf } from "./places";

const TOP = Range.create(0, 0, 0, 0);

/** Where a macro is set, a template's text, or the files that an `include` or a `LOCAL_CONFIG_*` brings in. */
export function definitionsAt(file: OpenFile, offset: number): Location[] {
  const name = nameAt(file, offset);
  if (name?.kind === "macro") return definitionsOf(name, file);
  if (name?.kind === "template") {
    const template = findTemplate(name.category, name.name, file.vocabulary.release);
    return template ? [{ uri: uriOfMadeUp({ ...template, kind: "template" }), range: TOP }] : [];
  }
  const named = file.configuration.reading.files.filter(
    ({ namedAt }) => namedAt?.source === file.source && touches(namedAt, offset),
  );
  return [...new Set(named.map(({ source }) => uriOfPath(source.path)))].map((uri) => ({ uri, range: TOP }));
}

/** The definition that counts. Failing that, those for one daemon or in a skipped branch. */
function definitionsOf({ name, written, role, source, start }: MacroMention, { configuration }: OpenFile): Location[] {
  const all = configuration.reading.definitions.filter(
    (each) => withoutPrefix(each.name).toLowerCase() === name.toLowerCase(),
  );
  // In `A = $(A) more`, the reference means the earlier value.
  const own = role === "used" ? all.find(({ place }) => place.source === source && touches(place, start)) : undefined;
  const chosen = own ? own.previous : (configuration.latest(written) ?? configuration.latest(name));
  const others = own ? [] : all;
  return (chosen ? [chosen] : others).map(({ statement, place }) =>
    locationOf({ ...place, end: place.start + statement.name.text.length }),
  );
}
