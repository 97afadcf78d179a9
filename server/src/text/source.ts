import type { Encoding } from "./decode";
import { LineMap } from "./lines";
import type { Span } from "./span";

export interface Source {
  readonly path: string;
  readonly text: string;
  /** How it was saved, if that is known. */
  readonly encoding?: Encoding;
  /** Part of HTCondor, such as a default or a template. The user cannot edit it, so no finding points into it. */
  readonly builtIn?: boolean;
  /** For a template: the user's line that brought it in. */
  readonly usedAt?: Place;
}

export interface Place extends Span {
  readonly source: Source;
}

const lineMaps = new WeakMap<Source, LineMap>();

export function linesOf(source: Source): LineMap {
  const lines = lineMaps.get(source) ?? new LineMap(source.text);
  lineMaps.set(source, lines);
  return lines;
}
