import { expect, test } from "vitest";
import { Expander } from "../../../server/src/macro/expander";
import { hasUnknown } from "../../../server/src/macro/unknown";
import { Traced } from "../../../server/src/text/traced";

function expand(text, macros) {
  const values = new Map(Object.entries(macros).map(([name, value]) => [name, Traced.computed(value)]));
  return new Expander({ lookup: (name) => values.get(name), host: {} }).expand(Traced.computed(text)).text;
}

test.each([
  ["$(A) $(B)", "a a!"],
  ["[$(UNSET)]", "[]"],
  ["$(UNSET:x y) $(EMPTY:z) $(A:no)", "x y z a"],
  ["$(UNSET:$(B))", "a!"],
  ["$(LIST_$(A))", "nested"],
  ["$$(A) ${A} $A $(A b) $NOSUCH(A)", "$$(A) ${A} $A $(A b) $NOSUCH(A)"],
  ["$(UNSET:a-b)", "$(UNSET:a-b)"],
  ["$(DOLLAR)(A)", "$(A)"],
  ["$(DOLLAR)$(DOLLAR)(A)", "$$(DOLLAR)(A)"],
  ["$(DOLLAR)(dollar)x", "$x"],
])("%s is %s", (text, expected) => {
  expect(expand(text, { A: "a", B: "$(A)!", EMPTY: "", LIST_a: "nested" })).toBe(expected);
});

test("a cycle and a bomb end at once, as unknown", () => {
  const bomb = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`B${n}`, `x$(B${n + 1})$(B${n + 1})`]));
  expect(hasUnknown(expand("$(A)", { A: "$(B)", B: "$(A)" }))).toBe(true);
  expect(hasUnknown(expand("$(B0)", bomb))).toBe(true);
});
