import fc from "fast-check";
import { expect, test } from "vitest";
import { NEWEST } from "../../../server/src/catalog/release";
import { readAds } from "../../../server/src/classad/ad-reader";
import { adAt, partsOf } from "../../../server/src/classad/document";
import { literalText, toClassAd } from "../../../server/src/classad/document/model";
import { adsToJson } from "../../../server/src/classad/json";
import { looksLikeAds } from "../../../server/src/classad/recognise";
import { cursorIn, unmark } from "../../support/marks";

const adsIn = (text) => [...partsOf(text, NEWEST)].flatMap(({ ad }) => ad ?? []);

test.each([
  'A = 1\nB = A + 1\nC = "C:\\dir\\"\n\nA = { 1, [ b = 2 ] }\n\n',
  "{ [ A = 1; 'b c' = \"x\\n\" /* ; */ ], [ A = [ b = 1; c = 2 ].b ] }",
  String.raw`[{"A": 1.0, "B": "\/Expr(A > \"x\")\/"}, {"A": [1, {"b": null}]}]`,
])("reads %j as the dump reader does", (text) => {
  expect(adsToJson(adsIn(text).map(toClassAd))).toBe(adsToJson(readAds(text)));
});

test.each(["A = 1\nB = (\nnonsense\nC = 3\n", '[ A = 1\n B = f("x;\n ? ?;\n C = 3 ]', '{"A": 1 "B": tru, 5, "C": 3}'])(
  "a fault in %j costs no other attribute",
  (text) => {
    const [ad, ...rest] = adsIn(text);
    expect([literalText(ad, "A"), literalText(ad, "C"), rest]).toEqual(["1", "3", []]);
  },
);

test("any text is read to its end, with spans in order", () => {
  const pieces = fc.constantFrom(..."[]{}();,=:\"'\\#\n\r 1".split(""), "A", "A = ", '"A": ', "//", "/*", "*/");
  const texts = fc.array(pieces, { maxLength: 30 }).map((each) => each.join(""));
  fc.assert(
    fc.property(fc.constantFrom("", "[", '{"A":'), texts, (start, rest) => {
      const text = start + rest;
      const offsets = adsIn(text).flatMap((ad) => [
        ad.start,
        ...ad.attributes.flatMap(({ name, value }) => [name.start, name.end, value.start, value.end]),
        ad.end,
      ]);
      expect([...offsets, text.length]).toEqual([...offsets, text.length].toSorted((a, b) => a - b));
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["N = 1\n\nN = ‸2\n\nN = 3\n", "2"],
  ["N = 1\n‸\nN = 2\n", "1"],
  ["N = 1\n\n‸N = 2\n", "2"],
  ["N = 1\n\n‸\nN = 2\n", undefined],
  ["[ N = 1 ] [ N = 2; M = [ N = ‸3 ] ]", "2"],
  ["[ N = 1 ]‸ [ N = 2 ]", undefined],
  ["[ N = 1 ] [ N = 2;\n ‸", "2"],
])("the ad at the cursor in %j", (marked, name) => {
  const ad = adAt(unmark(marked), cursorIn(marked), NEWEST);
  expect(ad && literalText(ad, "N")).toBe(name);
});

const PAD = "x".repeat(2000);
test.each([
  ["old", "", (n) => `N = ${n}\nP = "${PAD}"\n`, "\n"],
  ["bracketed", "{\n", (n) => `[\n  L = {\n    [ N = 0 ],\n    [ N = 0 ] };\n  N = ${n};\n  P = "${PAD}"\n]`, "\n,\n"],
  ["JSON", "[\n  ", (n) => `{\n    "N": ${n},\n    "P": "${PAD}"\n  }`, ",\n  "],
  ["one-line JSON", "[", (n) => `{"N":${n},"P":"${PAD}"}`, ","],
])("the ad at an offset far into a dump is found (%s)", (_, start, write, seam) => {
  const text = start + Array.from({ length: 1000 }, (_, n) => write(n)).join(seam);
  const at = text.indexOf(write(900));
  for (const offset of [at + 1, at + write(900).length - 2]) {
    expect(literalText(adAt(text, offset, NEWEST), "N")).toBe("900");
  }
});

const NAMES = ["MyType", "Name", "Cpus", "Memory", "Disk", "State", "Activity", "OpSys"];
test.each([
  ["/a/.job.ad", "", true],
  ["/a/POOL.ADS", "A = 1\n", true],
  ["/a/stack.ads", "package Stack is\nend Stack;\n", false],
  ["/a/slots.txt", NAMES.map((name) => `${name} = 1\r\n`).join(""), true],
  ["/a/slots.json", JSON.stringify([Object.fromEntries(NAMES.map((name) => [name, 1]))]), true],
  ["/a/ganglia.d/metrics", '// Mine\r\n[\r\n  Name = "Idle";\n]\n', true],
  ["/a/package.json", '{"Name": "a", "Owner": "b"}', false],
  ["/a/50-site", NAMES.map((name) => `${name.toUpperCase()} = 1\n`).join(""), false],
  ["/a/settings.conf", "[section]\nName = a;\n", false],
])("whether %s holds ads", (path, text, expected) => {
  expect(looksLikeAds(path, () => text)).toBe(expected);
});
