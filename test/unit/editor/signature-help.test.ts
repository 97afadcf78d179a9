import { expect, test } from "vitest";
import { signatureHelp } from "../../../server/src/editor";
import { mark } from "../../support/marks";
import { at } from "./support";

function shown(marked) {
  const help = signatureHelp(...at(marked));
  if (!help) return undefined;
  const [{ label, parameters }] = help.signatures;
  const [start, end] = parameters[help.activeParameter].label;
  return mark(label, { start, end });
}

test.each([
  ["START = anyCompare(‸", "anyCompare(«operator», list, value)"],
  ['START = anycompare(",(", {1, 2}, \\\n ‸', "anyCompare(operator, list, «value»)"],
  ["START = anyCompare($(A), (1 + ‸", "anyCompare(operator, «list», value)"],
  ["START = anyCompare(1, floor(‸))", "floor(«number»)"],
  ["A = $SUBSTR(B,1,‸", "$SUBSTR(macro,start[,«length»])"],
  ["A = $RANDOM_CHOICE(1,2,‸", "$RANDOM_CHOICE(«item,...»)"],
  ["START = floor(1) + ‸", undefined],
  ["TEXT = floor(‸", undefined],
])("%j shows %s", (marked, expected) => expect(shown(marked)).toBe(expected));
