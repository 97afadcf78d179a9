/** Our places, in the protocol's terms and in the user's. */
import path from "node:path";
import { type Location, Range } from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { Configuration } from "../config/configuration";
import { isInside } from "../config/paths";
import { linesOf, type Place, type Source } from "../text/source";
import type { Span } from "../text/span";
import { isOnDisk, uriOfMadeUp, uriOfPath } from "./addresses";

export function rangeOf(source: Source, { start, end }: Span): Range {
  const lines = linesOf(source);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

function lineOf({ source, start }: Place): number {
  return linesOf(source).positionAt(start).line;
}

export function locationOf(place: Place): Location {
  const { source } = place;
  if (!source.builtIn) return { uri: uriOfPath(source.path), range: rangeOf(source, place) };
  // A template is shown without its arguments filled in, so only the line is the same.
  const [category = "", name = ""] = source.path.split(":");
  const line = lineOf(place);
  return { uri: uriOfMadeUp({ kind: "template", category, name }), range: Range.create(line, 0, line, 0) };
}

/** A URI that opens the place's file at its line. */
export function linkTo(place: Place): string {
  const fragment = `L${lineOf(place) + 1}`;
  return URI.parse(locationOf(place).uri).with({ fragment }).toString();
}

/** `config.d/20-policy.conf:8`, or a template's name. */
export function labelOf(place: Place, configuration: Configuration): string {
  const { path: file, builtIn } = place.source;
  return builtIn ? file : `${shortPath(file, configuration)}:${lineOf(place) + 1}`;
}

export function shortPath(file: string, { tree }: Configuration): string {
  if (!isOnDisk(file)) return path.posix.basename(URI.parse(file).path);
  const home = path.dirname(tree.root ?? tree.directory ?? file);
  return isInside(home, file) ? path.relative(home, file) : file;
}
