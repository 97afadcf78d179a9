import type { Span } from "./span";

/** The one right replacement for the text under a finding. */
export interface Fix {
  readonly title: string;
  readonly text: string;
}

/** Something wrong with a stretch of text. The message names the cause and, where it is known, the cure. */
export interface Finding {
  readonly span: Span;
  readonly message: string;
  readonly fix?: Fix;
}

export function replaceWith(text: string): Fix {
  return { title: `Change to ${text}`, text };
}
