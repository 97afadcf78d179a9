import { existsSync, readFileSync } from "node:fs";
import { decodeUtf8 } from "../../text/bytes";
import { cannotRead } from "../../tools/file-error";
import { TEMPLATE } from "./file";

const BYTE_ORDER_MARK = "\ufeff";

/** The text to add to, which is the template if there is none, and the mark to write back before it. */
export function readForEditing(file: string): { mark: string; text: string } {
  const whole = read(file);
  const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  return { mark, text: whole.trim() === "" ? TEMPLATE : whole.slice(mark.length) };
}

function read(file: string): string {
  try {
    return existsSync(file) ? decodeUtf8(readFileSync(file)) : "";
  } catch (error) {
    throw cannotRead(file, error);
  }
}
