import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NEWEST } from "../../../../server/src/catalog/release";
import { Vocabulary } from "../../../../server/src/catalog/vocabulary";
import { readAds } from "../../../../server/src/classad/ad-reader";
import { MOST_READ } from "../../../../server/src/classad/document";
import { adsToJson } from "../../../../server/src/classad/json";
import { complete, evaluateSelection, foldingRanges, format, hover, outline } from "../../../../server/src/editor/ads";
import { UserError } from "../../../../server/src/text/errors";
import { HOST } from "../../../support/evaluation";
import { cursorIn, unmark } from "../../../support/marks";

const open = (marked, path = "/a.ad", host = HOST) => ({
  source: { path, text: unmark(marked) },
  vocabulary: new Vocabulary(NEWEST),
  host,
});
const hoverText = (marked, ...rest) =>
  hover(open(marked, ...rest), cursorIn(marked))?.contents.value.replace(/\\(.)|\*\*/g, "$1");
const labels = (marked) => complete(open(marked), cursorIn(marked)).map(({ label }) => label);

function evaluated(marked) {
  const [start, end] = marked.includes("‸")
    ? [cursorIn(marked), cursorIn(marked)]
    : [marked.indexOf("«"), marked.indexOf("»") - 1];
  return evaluateSelection(open(marked), { start, end });
}

function formatted(text) {
  const lines = text.split(/(?<=\n)/);
  const offset = ({ line, character }) => lines.slice(0, line).join("").length + character;
  return format(open(text)).reduceRight(
    (result, { range, newText }) => result.slice(0, offset(range.start)) + newText + result.slice(offset(range.end)),
    text,
  );
}

const JOB = 'MyType = "Job"\n';
const SLOT = 'MyType = "Machine"\n';

describe("hover", () => {
  test.each([
    [`${JOB}Job‸Status = 5`, /^5: Held[^]*JobStatus · job attribute/],
    ["jobstatus = ‸5", /^5: Held/],
    ['{"MyType": "Job", "Job‸Status": 5}', /^5: Held/],
    [`${JOB}Q‸Date = 1720087200`, /2024-07-04 10:00:00 UTC, 2 h ago/],
    [`${JOB}Completion‸Date = 0`, /Not set/],
    [`${JOB}Remote‸WallClockTime = 5400.0`, /1 h 30 min/],
    [`${SLOT}Di‸sk = 1572864`, /1\.5 GiB/],
    [`${SLOT}Activity = "Bu‸sy"`, /Running a job/],
    [`${JOB}Base = 1024\nRequest‸Memory = Base * 2`, /In this ad: 2048 \(2 GiB\)/],
    [`${JOB}Big = TARGET.Memory > 9\nRequire‸ments = Big`, /undefined \(This ad has no TARGET.Memory\)/],
    [`${JOB}JobStatus = 2\nMine = MY.Job‸Status == 5`, /^2: Running/],
    [`${JOB}Mine = TARGET.Mem‸ory`, /^Memory · machine attribute/],
    [String.raw`{"JobStatus": 1, "Mine": "\/Expr(\"a\" == \"b\" || J‸obStatus)\/"}`, /^1: Idle/],
    ['[ Mine = str‸cat("a") ]', /^strcat\(/],
    ["Mi‸ne = 1 + 1", /^Mine\n\nIn this ad: 2$/],
    [`${JOB}Job‸Status = (`, /^JobStatus · /],
  ])("%j", (marked, expected) => {
    expect(hoverText(marked)).toMatch(expected);
  });

  test("dates are local", () => {
    const host = { ...HOST, utcOffset: () => -5.5 * 3600 };
    expect(hoverText("Q‸Date = 1720098000", "/.job.ad", host)).toMatch("2024-07-04 07:30:00 UTC-05:30, in 1 h");
  });

  test("an ad of another kind gets no job's meanings", () => {
    expect(hoverText('MyType = "Mine"\nJob‸Status = 5')).toBe("JobStatus");
  });

  test("a value cannot become a link", () => {
    const marked = 'A‸ = strcat("[a](http://example.org)")';
    expect(hover(open(marked), cursorIn(marked)).contents.value).not.toMatch("](");
  });
});

describe("completion", () => {
  test.each([
    [`${JOB}Owner = "a"\n‸`, "RequestMemory", "Owner"],
    [`${JOB}Req‸`, "RequestMemory", "KeyboardIdle"],
    ['[ MyType = "Machine";\n  Key‸\n]', "KeyboardIdle", "strcat"],
    ['{"MyType": "Machine", "Key‸"}', "KeyboardIdle", "strcat"],
    ["‸", "MyType", "strcat"],
    [`${JOB}JobStatus = ‸`, "5", "9"],
    [`${SLOT}State = "‸"`, "Claimed", "strcat"],
    ['{"MyType": "Machine", "State": ‸}', '"Claimed"', "strcat"],
    [`${JOB}Mine = 1\nRank = 2 * ‸`, "Mine", "5"],
    [`${JOB}Rank = TARGET.‸`, "KeyboardIdle", "JobPrio"],
    ['[ MyType = "Job"; Rank = 1 +\n  ‸\n]', "strcat", "5"],
    [String.raw`{"MyType": "Job", "Rank": "\/Expr(TARGET.State == \"‸\")\/"}`, "Claimed", "strcat"],
  ])("%j offers %s and not %s", (marked, offered, left) => {
    expect(labels(marked)).toContain(offered);
    expect(labels(marked)).not.toContain(left);
  });

  test.each([`${JOB}# Req‸`, "[ A = 1; // Req‸\n]", `${JOB}Cmd = "/bin/‸"`])("%j offers nothing", (marked) => {
    expect(labels(marked)).toEqual([]);
  });

  test("a name in JSON gets its quotes", () => {
    const marked = '{"MyType": "Job", ‸}';
    expect(complete(open(marked), cursorIn(marked))).toContainEqual(expect.objectContaining({ insertText: '"Owner"' }));
  });
});

describe("evaluation", () => {
  test.each([
    ["A = 1\n\nA = 2\nB = «A * 2» + 1\n", "A * 2 is 4"],
    ["A = 2\nB = A *‸ 2 + 1\n", "B is 5"],
    ["A = 2\n«B = A * 2\n»C = 1\n", "B is 4"],
    ["[ A = 2; «B = A * 2;» ]", "B is 4"],
    [`${JOB}JobStatus = 5\nB = «JobStatus» == 1`, "JobStatus is 5 (Held)"],
    [String.raw`{"A": "x", "B": "\/Expr(«A == \"x\"» && C)\/"}`, 'A == "x" is true'],
    ["B = «Nothing + 1» + 1", "Nothing + 1 is undefined (This ad has no Nothing)"],
    ["A = (\n‸B = A + 1", "B is error (A cannot be parsed)"],
  ])("%j", (marked, expected) => {
    expect(evaluated(marked)).toBe(expected);
  });

  test.each([
    ["A = 1\n\n‸\n", /no ad here/],
    ["A = «1 +» 2", /not a whole expression/],
    ["A‸ = (", /A is not a valid expression/],
    ["A = «1\n\nA = 2»", /beyond its ad/],
    ["[ A = 1; ‸ ]", /Select an expression/],
  ])("%j is refused with the cause", (marked, cause) => {
    expect(() => evaluated(marked)).toThrow(UserError);
    expect(() => evaluated(marked)).toThrow(cause);
  });
});

test("the outline has each ad by its name, with its attributes", () => {
  const symbols = outline(open(`${SLOT}Name = "slot1@a"\n\nClusterId = 7\nProcId = 0\n\nName = ""\n`));
  expect(symbols.map(({ name, detail, children }) => [name, detail, children.map((each) => each.name)])).toEqual([
    ["slot1@a", "Machine", ["MyType", "Name"]],
    ["7.0", undefined, ["ClusterId", "ProcId"]],
    ["Ad 3", undefined, ["Name"]],
  ]);
});

test("ads and values of several lines fold", () => {
  expect(foldingRanges(open("[\n  A = {\n    1 };\n]\n[ B = 1 ]\n"))).toEqual([
    { startLine: 0, endLine: 3 },
    { startLine: 1, endLine: 2 },
  ]);
});

describe("formatting", () => {
  test.each([
    ['  A=1+2  \r\n# note\r\n\tB   =  f("a  b",1e3) \r\n', 'A = 1 + 2\r\n# note\r\nB = f("a  b",1e3)\r\n'],
    ["[A=1;B=x&&y]", "[\n  A = 1;\n  B = x && y;\n]"],
    [
      "// a\n[ // b\n A=1 /* c */ ; // d\n\n\n   // e\n B /* f */ =2; C=1+ // g\n 2\n // h\n]\n",
      "// a\n[ // b\n  A = 1; /* c */ // d\n\n  // e\n  B /* f */ =2;\n  C = 1+ // g\n 2;\n  // h\n]\n",
    ],
    ['[\n  {"A":1.0,"B":[1,2]}\n]', '[\n  {\n    "A": 1.0,\n    "B": [1,2]\n  }\n]'],
    ["A=(\nB=1\n\nA=1\n", "A=(\nB=1\n\nA = 1\n"],
    ["[A=1 B=2]\n[A=1]", "[A=1 B=2]\n[\n  A = 1;\n]"],
  ])("%j", (text, expected) => {
    expect(formatted(text)).toBe(expected);
    expect(format(open(expected))).toEqual([]);
  });

  test("keeps every value and every comment, and is done in one pass", () => {
    const gap = fc.array(fc.constantFrom(" ", "\n", "\r\n", "/* ¶; */", "// ¶]\n"), { maxLength: 3 });
    const value = fc.constantFrom(
      "1",
      "- 1",
      "a- -1",
      '"a;  //"',
      '"a" "b"',
      "[x=1;y={1,2}]",
      "a?:b",
      "a ? : b",
      "a is b",
    );
    const attribute = fc.tuple(gap, fc.constantFrom("A", "B", "'c d'"), gap, fc.constant("="), gap, value, gap);
    const ad = fc.array(attribute, { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(ad, (attributes) => {
        const text = `[${attributes.map((parts) => parts.flat().join("")).join(";")}]`;
        const result = formatted(text);
        expect(result).toMatch(/\n\]$/);
        expect(adsToJson(readAds(result))).toBe(adsToJson(readAds(text)));
        expect(result.split("¶")).toHaveLength(text.split("¶").length);
        expect(formatted(result)).toBe(result);
      }),
      { numRuns: 200 },
    );
  });
});

test("in a large dump, the outline stops at the limit and the cursor's features do not", () => {
  const ad = `${JOB}Padding = "${"x".repeat(9971)}"\n\n`;
  const text = `${ad.repeat(MOST_READ / ad.length + 100)}${JOB}Job‸Status = 5\n`;
  expect(outline(open(text)).length).toBeLessThanOrEqual(Math.ceil(MOST_READ / ad.length));
  expect(hoverText(text)).toMatch("Held");
  expect(evaluated(text)).toBe("JobStatus is 5 (Held)");
});
