/** JSON in a job's ad. With no backslash left in it, the old and the new ClassAd syntax read it alike. */
import type * as z from "zod";
import { unparseValue } from "../classad/unparse";

export function toLiteral(value: unknown): string {
  // condor_submit and the schedd expand what follows a dollar sign.
  const plain = JSON.stringify(value).replace(/[^ -~]|[%\\]/gu, encodeURIComponent);
  return unparseValue(plain.replaceAll("$", "%24"));
}

/** Undefined for what is missing, or was damaged by an edit. */
export function fromString<Value>(text: string | undefined, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(decodeURIComponent(text ?? "")));
  } catch {
    return undefined;
  }
}
