import { describe, expect, test } from "vitest";
import { NEWEST } from "../../../../server/src/catalog/release";
import { MOST_ADS, MOST_READ } from "../../../../server/src/classad/document";
import { AD_RULES, checkAdFile } from "../../../../server/src/rules/ads";
import { mark, unmark } from "../../../support/marks";

const check = (text, settings = {}, options = {}) => checkAdFile({ path: "/a.ad", text }, NEWEST, settings, options);
const codes = (text, ...rest) => check(text, ...rest).map(({ code }) => code);
const pastTheLimit = (text) => text.repeat(MOST_READ / text.length + 1);

describe.each(AD_RULES.map((rule) => [rule.code, rule]))("%s", (code, { example, severity }) => {
  test("finds the fault in its example, and nothing else", () => {
    const text = code === "large-file" ? pastTheLimit(`${"#".repeat(1000)}\n${example.wrong}`) : example.wrong;
    expect(check(text, { pool: example.pool })).toMatchObject([{ code, severity }]);
  });
  test("leaves the corrected example alone", () => {
    expect(check(example.right, { pool: example.pool })).toEqual([]);
  });
});

test.each([
  ["A = 1\n«B 2»\nC = 3\n", "error ad-syntax", /Name = value/],
  ["A = x\n  «&& y»\n", "error ad-syntax", /next line/],
  ["A = 1\n«// note»\n", "error ad-syntax", /begins with #/],
  ["«+A» = 1\n", "warning ad-syntax", /submit files/],
  ["A«\t»= 1\n", "warning ad-syntax", /tab.*part of the name/],
  ["«A» =\n", "error expression-syntax", /no value/],
  ["A = «(»1 + 2\nB = 1\n", "error expression-syntax", /never closed/],
  ["A = f«(»1\n", "error expression-syntax", /never closed/],
  ["A = 1 «+»\n", "error expression-syntax", /ends here/],
  ["A = 2 «GB»\n", "warning expression-syntax", /drops the rest/],
  ["A = «2GB»\n", "warning expression-syntax", /no unit/],
  ["A = 1«;»\n", "information expression-syntax", /semicolon/],
  ["A = 1 «# one»\n", "information expression-syntax", /line of its own/],
  ["«A» = 1\rB = 2\r", "error expression-syntax", /CR alone/],
  ["A = 1\n«a» = 1\n", "hint duplicate-attribute", /same value/],
  ["A = 1\nB = 1\nC = 1\n«A» = 2\nB = 2\nC = 1\n", "warning duplicate-attribute", /blank line/],
  ["[ A = 1; «a» = 2 ]", "warning duplicate-attribute", /replaces/],
  ["[ A = 1; «#» one\n B = 2 ]", "error hash-comment", /\/\//],
  ["[ A = «1» B = 2 ]", "error missing-separator", /A needs ;/],
  ["[ A = «1» // one\n B = 2 ]", "error missing-separator", /A needs ;/],
  ['[\n A = «"a;»\n B = "b";\n]\n[ C = 1 ]', "error expression-syntax", /never closed/],
  ["[\n A = «(»1;\n B = 2;\n]\n[ C = 1 ]", "error expression-syntax", /never closed/],
  ["[\n «A» =\n B = 2;\n]", "error expression-syntax", /no value/],
  ["[ A = x «=» 1 ]", "error expression-syntax", /==/],
  ["«[»\n A = 1;\n[\n A = 2;\n]\n", "error ad-syntax", /never closed/],
  ["«[»\n A = 1\n[\n A = 2\n]\n", "error ad-syntax", /never closed/],
  ["«[» A = 1;", "error ad-syntax", /never closed/],
  ["[ A = 1; «B» 2; C = 3 ]", "error ad-syntax", /Name = value/],
  ["[ A = 1 ]«;»\n[ A = 2 ]", "error ad-syntax", /begin an ad/],
  ["[ «error» = 1 ]", "error ad-syntax", /reserved/],
  ["[ A = 1 ] «/*» more", "error ad-syntax", /never closed/],
  ["[ A = 1 ]\n[ A = 2; «B = (1 +»", "error truncated-dump", /breaks off/],
  ["[ A = 1 ]\n[ «A = 2; B»", "error truncated-dump", /breaks off/],
  ['[{"A": 1}, {"A": 2«}»\n', "warning truncated-dump", /breaks off/],
  ['{"A": «1»\n "B": 2}', "error missing-separator", /A needs ,/],
  ['{"A": 1«,» }', "warning ad-syntax", /comma/],
  ['{"A": «T»rue, "B": 2}', "error expression-syntax", /JSON value/],
  ['{"A": «"\\/Expr(1 +)\\/"», "B": 2}', "error expression-syntax", /ends here/],
  ['MyType = "Job"\nRequirements = TARGET.«Memroy» > 1\n', "warning misspelt-attribute", /Memory/],
  ['MyType = "Job"\nJobStatus = 1\nPeriodicRemove = JobStatus == «9»\n', "warning impossible-value", /never 9/],
  ["[ Value = «strlen»(Name) ]", "warning unknown-function", /size/],
])("%j", (marked, kind, message) => {
  const text = unmark(marked);
  const findings = check(text);
  expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual([kind]);
  expect(mark(text, findings[0].span)).toBe(marked);
  expect(findings[0].message).toMatch(message);
});

test.each([
  "",
  "// nothing yet\n",
  "[]",
  '-- Schedd: ap\n\n# note\n  A=1  \r\nB = "C:\\dir\\"\r\n \r\nA = 2\n*** Offset = 0\nA = 3',
  "{\n[ A = \"]\"; /* ] */ 'b c' = [ d = 1; e = { [ f = 1 ], [ f = 2 ] } ] ]\n,\n[ A = l[0];; ]\n}\n",
  '[ A = "two\nlines"; B = ifThenElse(A; 1; 2); C = A\n  is null; D = A\n  =?= B ]',
  '[{"A": [{"b": 1}, {"b": 2}], "C": "} // ]", "D": null, "E": -1.5e3}]',
  "Requirements = TARGET.Memroy > 1\n",
  'MyType = "Job"\nMemroy = 1\nRank = Memroy\n',
])("%j is clean", (text) => {
  expect(check(text)).toEqual([]);
});

test.each([
  ["# note\n[ A = 1 ]", "// note\n[ A = 1 ]"],
  ['[ A = "a" // one\n B = 2 ]', '[ A = "a"; // one\n B = 2 ]'],
  ["A = 1;\n", "A = 1\n"],
  ["\tA\t\t=\t1\n", "\tA =\t1\n"],
  [
    String.raw`{"MyType": "Machine", "Start": "\/Expr(Name != \"\u00e9\" && Activity =?= \"idle\")\/"}`,
    String.raw`{"MyType": "Machine", "Start": "\/Expr(Name != \"\u00e9\" && Activity =?= \"Idle\")\/"}`,
  ],
])("the fix for %j", (text, fixed) => {
  const [{ span, fix }] = check(text);
  expect(text.slice(0, span.start) + fix.text + text.slice(span.end)).toBe(fixed);
});

describe.each([
  ["\u00a0", /no-break space \(U\+00A0\)/, " "],
  ["\u200b", /invisible character \(U\+200B\)/, ""],
])("a pasted %j", (character, cause, plain) => {
  test.each([
    ["«_»A = 1\n", "warning"],
    ["A«_»= 1\n", "warning"],
    ["A «_»= 1\n", "warning"],
    ["A =«_»1\n", "error"],
    ["A = 1«_»+ 2\n", "warning"],
    ["A = 1\n«_»\nB = 2\n", "error"],
    ["[\n«__»A = 1;\n]", "error"],
    ["[ A =«_»1 ]", "error"],
    ["[ A = 1«_»+ 2 ]", "error"],
    ["[ A = 1«_»]", "error"],
    ["[ A = 1 ]«_»[ A = 2 ]", "error"],
    ['{"A":«_»1}', "error"],
    ['{"A": [1,«_»2]}', "error"],
  ])("is named, and mended, in %j", (pattern, severity) => {
    const marked = pattern.replaceAll("_", character);
    const text = unmark(marked);
    const [{ span, fix, message, ...found }, ...more] = check(text);
    expect([mark(text, span), found.severity, more]).toEqual([marked, severity, []]);
    expect(message).toMatch(cause);
    expect(text.slice(0, span.start) + fix.text + text.slice(span.end)).toBe(text.replaceAll(character, plain));
  });

  test.each(['A = "a_b"\n# a_b\n', "[ A = \"a_b\"; /* a_b */ 'a_b' = 1 ]", '{"A": "a_b"}'])("is text in %j", (text) => {
    expect(check(text.replaceAll("_", character))).toEqual([]);
  });
});

test("a no-break space before the = of a bracketed attribute costs only itself", () => {
  expect(check("[ A\u00a0= 1; B = 2 ]")).toMatchObject([{ span: { start: 3, end: 4 }, fix: { text: " " } }]);
});

describe("a recorded dump in the old form", () => {
  const ad = Array.from({ length: 100 }, (_, n) => `Attribute${n} = "value"\n`).join("");
  test.each([
    ["after a line", ad.slice(0, ad.indexOf("Attribute50"))],
    ["in a name", ad.slice(0, ad.indexOf("Attribute50") + 4)],
    ["in a value", ad.slice(0, -4)],
  ])("was cut short if it ends %s", (_, rest) => {
    expect(codes(`${ad}\n${rest}`)).toEqual(["truncated-dump"]);
  });
  test("that ends in a no-break space is marked there", () => {
    const text = `${ad}\n\u00a0`;
    const cut = check(text).find(({ code }) => code === "truncated-dump");
    expect(cut.span).toEqual({ start: text.length - 1, end: text.length });
  });
  test.each([
    ["without its blank line", ad],
    ["without its last line end", ad.trimEnd()],
    ["with an attribute added", `${ad}Mine = 1\n`],
    ["with a short ad and a blank line", "Attribute1 = 1\n\n"],
  ])("is whole %s", (_, rest) => {
    expect(codes(`${ad}\n${rest}`)).toEqual([]);
  });
});

test("an expression that every ad has is judged once", () => {
  expect(codes('MyType = "Machine"\nStart = Activity == Idle\n\n'.repeat(3))).toEqual(["unquoted-string"]);
});

test("a fault in every ad is reported no more than 200 times", () => {
  expect(codes("A 1\n\n".repeat(300))).toHaveLength(200);
});

test("settings and comments silence a rule", () => {
  expect(codes("A = 1\nA = 2\n", { rules: { "duplicate-attribute": "off" } })).toEqual([]);
  expect(codes("A = 1\n# poolkeeper-ignore duplicate-attribute\nA = 2\n")).toEqual([]);
});

test.each([
  ["old", `A = "${"x".repeat(5000)}"\n\n`, "A = (\n"],
  ["bracketed", `[ A = "${"x".repeat(5000)}" ]\n`, "[ A = ( ]"],
])("a large %s file is checked to its end only when that is asked for", (_, ad, wrong) => {
  const text = pastTheLimit(ad) + wrong;
  expect(codes(text)).toEqual(["large-file"]);
  expect(codes(text, {}, { whole: true })).toEqual(["expression-syntax"]);
});

test("checking also stops after so many ads", () => {
  const ads = "A = 1\n\n".repeat(MOST_ADS - 1);
  expect(codes(`${ads}A = (\n`)).toEqual(["expression-syntax"]);
  expect(codes(`${ads}A = 1\n\nA = (\n`)).toEqual(["large-file"]);
});
