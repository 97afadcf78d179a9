/**
 * HTCondor's strings are bytes, and need not be valid UTF-8. Ours are ordinary text in which a stray byte stands as
 * a lone surrogate (U+DC80 to U+DCFF), so that the conversion loses nothing in either direction.
 */
import { Buffer, isUtf8 } from "node:buffer";

const STRAY_BYTE_BASE = 0xdc00;
const STRAY_BYTE = /([\udc80-\udcff])/u;
const STRAY_BYTES = new RegExp(STRAY_BYTE, "gu");
const NOT_ASCII = /[^\0-\x7f]/;

export function decodeUtf8(bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  if (isUtf8(buffer)) return buffer.toString();
  let text = "";
  let validFrom = 0;
  for (let at = 0; at < buffer.length;) {
    const byte = buffer.readUInt8(at);
    const length = byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
    if (byte < 0x80 || isUtf8(buffer.subarray(at, at + length))) {
      at += length;
    } else {
      text += buffer.toString("utf8", validFrom, at) + String.fromCharCode(STRAY_BYTE_BASE + byte);
      validFrom = ++at;
    }
  }
  return text + buffer.toString("utf8", validFrom);
}

export function encodeUtf8(text: string): Buffer {
  const parts = text.split(STRAY_BYTE);
  return Buffer.concat(
    parts.map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - STRAY_BYTE_BASE) : Buffer.from(part))),
  );
}

/** For reading: a stray byte is written as `\xE9`, where a font would have only a box for it. */
export function showBytes(text: string): string {
  return text.replace(
    STRAY_BYTES,
    (stray) => `\\x${(stray.charCodeAt(0) - STRAY_BYTE_BASE).toString(16).toUpperCase()}`,
  );
}

/** One character a byte, for work that counts, cuts or orders as C does. */
export function toByteString(text: string): string {
  return NOT_ASCII.test(text) ? encodeUtf8(text).toString("latin1") : text;
}

export function fromByteString(bytes: string): string {
  return NOT_ASCII.test(bytes) ? decodeUtf8(Buffer.from(bytes, "latin1")) : bytes;
}

/** Like C's `tolower`, this leaves everything but A to Z alone. */
export function lowerAscii(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : text.toLowerCase();
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
