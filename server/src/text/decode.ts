import { Buffer, isUtf8 } from "node:buffer";
import { asBuffer } from "./bytes";

export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be" | "latin-1";

export interface DecodedText {
  /** Without a byte-order mark, as an editor shows it. */
  readonly text: string;
  readonly encoding: Encoding;
}

/** Reads a file however it was saved. */
export function decodeFile(bytes: Uint8Array): DecodedText {
  const buffer = asBuffer(bytes);
  const encoding = detectEncoding(buffer);
  return { text: decodeAs(buffer, encoding).replace(/^\uFEFF/, ""), encoding };
}

export function detectEncoding(bytes: Buffer): Encoding {
  const [a, b, c, d] = bytes;
  if (a === 0xef && b === 0xbb && c === 0xbf) return "utf-8-bom";
  // Without a mark, UTF-16 shows in the zero half of each ASCII character.
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "latin-1";
}

function decodeAs(bytes: Buffer, encoding: Encoding): string {
  switch (encoding) {
    case "utf-8":
    case "utf-8-bom":
      return bytes.toString();
    case "latin-1":
      return bytes.toString("latin1");
    case "utf-16le":
      return bytes.toString("utf16le");
    case "utf-16be":
      return Buffer.from(bytes.subarray(0, bytes.length & ~1))
        .swap16()
        .toString("utf16le");
  }
}

export function encodeFile(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-8" || encoding === "latin-1")
    return Buffer.from(text, encoding === "utf-8" ? "utf8" : "latin1");
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === "utf-8-bom" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
