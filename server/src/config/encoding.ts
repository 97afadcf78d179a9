import type { Source } from "../text/source";

const CURE = "Save it as UTF-8 without a byte-order mark.";

/** Why HTCondor would trip on how the file was saved, if it would. CRLF and Latin-1 are no trouble to it. */
export function encodingFault({ encoding, text }: Source): string | undefined {
  if (encoding === "utf-8-bom") return `HTCondor takes this file's byte-order mark for part of its first line. ${CURE}`;
  if (encoding === "utf-16le" || encoding === "utf-16be")
    return `This file is UTF-16, which HTCondor cannot read. ${CURE}`;
  if (!text.includes("\n") && /\r./.test(text)) {
    return "This file's lines end in CR alone, so HTCondor reads it as one line. Save it with LF line ends.";
  }
  return undefined;
}
