import { expect, test } from "vitest";
import { checkExpression, parseFilter } from "../../../server/src/pools/filter";

test.each([
  ["  Alice  held ", { words: ["alice", "held"] }],
  ["slot1@node-7.example.org", { words: ["slot1@node-7.example.org"] }],
  ['"a > b (c"', { words: ["a > b (c"] }],
  ['Owner == "bob"', { constraint: 'Owner == "bob"', words: [] }],
  ["!Draining", { constraint: "!Draining", words: [] }],
  ["isUndefined(Rack)", { constraint: "isUndefined(Rack)", words: [] }],
])("%j is taken as %j", (typed, filter) => expect(parseFilter(typed)).toEqual(filter));

test.each([
  ["Cpus >", "error", /./],
  ["Memroy > 5", "warning", /Memory/],
  ["State == Claimed", "warning", /"Claimed"/],
  ['State == "Running"', "warning", /Claimed/],
])("%s gets a %s", (text, severity, message) => {
  expect(checkExpression(text, "machine")).toEqual({ severity, message: expect.stringMatching(message) });
});

test("a site's own attribute is no fault", () => expect(checkExpression('Rack == "r7"', "machine")).toBeUndefined());
