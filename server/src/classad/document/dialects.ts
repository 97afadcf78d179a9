/** The two forms in which brackets mark off each ad differ only in these. The patterns are sticky. */
import { scanString } from "../strings";

export interface Dialect {
  readonly opener: string;
  readonly closer: string;
  readonly listOpener: string;
  readonly listCloser: string;
  readonly separator: string;
  /** A name, which it captures, and the sign after it. */
  readonly head: RegExp;
  /** How an attribute is written, for messages. */
  readonly shape: string;
  /** A comment, a string, a word or one character. */
  readonly token: RegExp;
  nameOf(written: string): string;
}

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const QUOTED_NAME = String.raw`'[^'\\\n]*(?:\\.[^'\\\n]*)*'`;
/** What follows tells this from a string that lacks its quote and runs into the next one. */
const STRING_OF_LINES = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"(?=[ \t]*(?:[-;,)\]}+=!<>?:&|\r\n]|/[/*]|$))`;
const OPEN_STRING = String.raw`"[^\r\n]*`;
const COMMENT = String.raw`(?://|#)[^\r\n]*|/\*[^]*?(?:\*/|$)`;

export const BRACKETED: Dialect = {
  opener: "[",
  closer: "]",
  listOpener: "{",
  listCloser: "}",
  separator: ";",
  head: new RegExp(String.raw`([A-Za-z_]\w*|${QUOTED_NAME})(?:\s|/\*[^*]*\*/|//[^\n]*\n)*=(?![?!]?=)`, "y"),
  shape: "Name = value",
  token: new RegExp([COMMENT, STRING, STRING_OF_LINES, OPEN_STRING, QUOTED_NAME, String.raw`\w+|[^]`].join("|"), "y"),
  nameOf: (written) => (written.startsWith("'") ? scanString(written, 0, "new").value : written),
};

export const JSON_DIALECT: Dialect = {
  opener: "{",
  closer: "}",
  listOpener: "[",
  listCloser: "]",
  separator: ",",
  head: new RegExp(String.raw`(${STRING})\s*:`, "y"),
  shape: '"Name": value',
  token: new RegExp([COMMENT, STRING, OPEN_STRING, String.raw`\w+|[^]`].join("|"), "y"),
  nameOf: (written) => scanString(written, 0, "new").value,
};

export function isComment(token: string): boolean {
  return token.startsWith("#") || token.startsWith("//") || token.startsWith("/*");
}
