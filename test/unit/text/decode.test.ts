import { expect, test } from "vitest";
import { decodeFile } from "../../../server/src/text/decode";

const TEXT = "NAME = café\n";

test.each([
  ["utf-8", Buffer.from(TEXT)],
  ["utf-8-bom", Buffer.from(`\uFEFF${TEXT}`)],
  ["latin-1", Buffer.from(TEXT, "latin1")],
  ["utf-16le", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["utf-16le", Buffer.from(TEXT, "utf16le")],
  ["utf-16be", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("reads %s", (encoding, bytes) => {
  expect(decodeFile(bytes)).toEqual({ text: TEXT, encoding });
});
