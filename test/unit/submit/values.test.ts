import { expect, test } from "vitest";
import { looksLikeSubmit } from "../../../server/src/submit/recognise";
import { KIB, MIB, parseSize } from "../../../server/src/submit/sizes";
import { parseArguments, parseEnvironment } from "../../../server/src/submit/words";

const blamed = (text, { fault }) => text.slice(fault.span.start, fault.span.end);

test.each([
  [`a  'b c' \\"d\\"`, "old", ["a", "'b", "c'", '"d"']],
  [`"a 'b c' ""d"" 'it''s' ''"`, "new", ["a", "b c", '"d"', "it's", ""]],
  ['""', "new", []],
])("arguments = %s", (text, syntax, words) => {
  expect(parseArguments(text)).toEqual({ syntax, words });
});

test.each([
  ['-m "a b"', '"'],
  ['"a" "b"', '" "b"'],
  ['"a b', '"a b'],
  [`"it's"`, "'s"],
])("arguments = %s is refused at %s", (text, where) => {
  expect(blamed(text, parseArguments(text))).toBe(where);
});

test.each(["A=1; B=x y=z", `"A=1 B='x y=z'"`])("environment = %s", (text) => {
  expect(Object.fromEntries(parseEnvironment(text).variables)).toEqual({ A: "1", B: "x y=z" });
});

test.each([
  ['"AB=1 B"', "B"],
  ["A=1;=2", "=2"],
])("environment = %s is refused at %s", (text, where) => {
  expect(blamed(text, parseEnvironment(text))).toBe(where);
});

test.each([
  ["2048", MIB, { amount: 2048 }],
  ["1.5 gb", MIB, { amount: 1536, unit: "G" }],
  ["1K", MIB, { amount: 1, unit: "K" }],
  ["1M", KIB, { amount: 1024, unit: "M" }],
  ["2 * 1024", MIB, {}],
])("the size %s", (text, base, expected) => {
  expect(parseSize(text, base)).toEqual(expected);
});

test("a unit is mended only where its meaning is plain", () => {
  expect(parseSize("2 GiB", MIB).fault).toMatchObject({ span: { start: 2, end: 5 }, fix: { text: "GB" } });
  expect(parseSize("2 minutes", MIB).fault.fix).toBeUndefined();
});

test.each([
  ["job.sub", "", true],
  ["JOB.JDL", "executable = a\n", true],
  ["job", "Executable = a\r\nQueue 2\r\n", true],
  ["job.txt", "executable = a\n", false],
  ["job.conf", "executable = a\nqueue = fast\n", false],
  ["config.sub", "#! /bin/sh\n", false],
  ["film.sub", "{10}{20}Hello\n", false],
  ["make-job", "#!/bin/sh\ncat <<END\nexecutable = a\nqueue\nEND\n", false],
  ["guide.md", "executable = a\nqueue\n", false],
])("%s with %j is a submit file: %s", (name, text, expected) => {
  expect(looksLikeSubmit(`/jobs/${name}`, () => text)).toBe(expected);
});
