import type { Span } from "./span";

export interface Source {
  readonly path: string;
  readonly text: string;
  /** Part of HTCondor, such as a default. The user cannot edit it, so no finding points into it. */
  readonly builtIn?: boolean;
}

export interface Place extends Span {
  readonly source: Source;
}
