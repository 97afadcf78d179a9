import { expect, test } from "vitest";
import { Traced } from "../../../server/src/text/traced";
import { mark } from "../../support/marks";

const source = { path: "file", text: "a $(B) c; bee" };
const line = Traced.typed(source, 0, 8);
const withB = (by) => line.replace([{ start: 2, end: 6, by }]);

function whence(traced, text) {
  const start = traced.text.indexOf(text);
  const origin = traced.locate({ start, end: start + text.length });
  return [mark(source.text, origin), origin.exact];
}

test("text that was put in is found where it was typed", () => {
  expect(whence(withB(Traced.typed(source, 10)), "ee")).toEqual(["a $(B) c; b«ee»", true]);
});

test("text after a replacement keeps its place", () => {
  expect(whence(withB(Traced.typed(source, 10)), "c")).toEqual(["a $(B) «c»; bee", true]);
});

test("a stretch that crosses a replacement takes in the whole reference", () => {
  expect(whence(withB(Traced.typed(source, 10)), "ee c")).toEqual(["a «$(B) c»; bee", false]);
});

test("built-in and computed text is laid at the reference's door", () => {
  const builtIn = Traced.typed({ path: "B", text: "60", builtIn: true });
  expect(whence(withB(builtIn), "0")).toEqual(["a «$(B)» c; bee", false]);
  expect(whence(withB(Traced.computed("60")), "0")).toEqual(["a «$(B)» c; bee", false]);
});

test("a value that grew a great many times can still be traced", () => {
  let grown = line;
  for (let n = 0; n < 50_000; n++) grown = Traced.join([grown, Traced.computed("x")]);
  expect(whence(grown, "c")).toEqual(["a $(B) «c»; bee", true]);
});
