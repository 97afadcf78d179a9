/**
 * A Bloom filter of how knobs' names begin, so that the client can rule a name out with no catalogue and no server.
 * It lets about one other name in a hundred through. test/unit/client/knob-filter-reference.test.ts writes its bits.
 */
import { createHash } from "node:crypto";
import base64 from "./knob-filter.json";

export const FILTER_BITS = 2 ** 15;
const FILTER = Buffer.from(base64, "base64");

export function mayBeKnob(name: string): boolean {
  return bitsOf(name).every((bit) => FILTER.readUInt8(bit >> 3) & (1 << (bit & 7)));
}

/** Only two words count, and no digits, since sites choose the rest of `JOB_TRANSFORM_Ours` and `SLOT2_USER`. */
export function bitsOf(name: string): number[] {
  const stem = name.toUpperCase().replace(/\d/g, "").split("_", 2).join("_");
  const digest = createHash("sha256").update(stem).digest();
  return [0, 2, 4, 6].map((at) => digest.readUInt16BE(at) % FILTER_BITS);
}
