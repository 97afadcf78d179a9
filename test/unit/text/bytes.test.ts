import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeUtf8, encodeUtf8, fromByteString, lowerAscii, toByteString } from "../../../server/src/text/bytes";
import { holds } from "../../support/properties";

test("any bytes survive the trip through text", () => {
  holds(fc.uint8Array(), (bytes) => encodeUtf8(decodeUtf8(bytes)).equals(bytes));
});

test("a stray byte spoils nothing around it", () => {
  expect(decodeUtf8(Buffer.from([0xc3, 0xa9, 0xe9, 0x41]))).toBe("é\udce9A");
});

test("the second half of an emoji is not taken for a stray byte", () => {
  expect(fromByteString(toByteString("💩"))).toBe("💩");
  expect(toByteString("💩")).toHaveLength(4);
});

test("only ASCII letters change case", () => {
  expect(lowerAscii("ÉTÉ")).toBe("ÉtÉ");
});
