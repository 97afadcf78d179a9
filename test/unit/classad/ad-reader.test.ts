import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AdReader, readAds } from "../../../server/src/classad/ad-reader";
import { Projection } from "../../../server/src/classad/dump/projection";
import { adsToJson } from "../../../server/src/classad/json";
import { printExpression } from "../../../server/src/classad/printer";
import { slotAds } from "../../support/generated-pool.mjs";
import { holds, soup } from "../../support/properties";

const plain = (ads) =>
  ads.map((ad) => Object.fromEntries(ad.entries().map(([name, expr]) => [name, printExpression(expr, "new")])));

function faultIn(input) {
  try {
    return `read ${readAds(input).length} ads`;
  } catch ({ line, column, message }) {
    return `${line}:${column}: ${message}`;
  }
}

const TWO_ADS = [
  { Name: '"é"', Big: "9007199254740993", Real: "1.0", Start: 'Path == "C:\\\\x"' },
  { Name: '"b"', Start: "undefined" },
];
const LONG =
  'Name = "é"\nBig = 9007199254740993\nReal = 1.0\nStart = Path == "C:\\x"\n\nName = "b"\nStart = undefined\n\n';
const NEW =
  '[Name = "é"; Big = 9007199254740993; Real = 1.0; Start = Path == "C:\\\\x"], [Name = "b"; Start = undefined]';
const JSON_ADS = String.raw`[{"Name": "é", "Big": 9007199254740993, "Real": 1.0,
  "Start": "\/Expr(Path == \"C:\\\\x\")\/"}, {"Name": "b", "Start": null}]`;

test.each([
  ["-long", LONG],
  ["-long without its last line ends", LONG.trimEnd()],
  ["-long with CRLF", LONG.replaceAll("\n", "\r\n")],
  ["-long with a byte-order mark", `\uFEFF${LONG}`],
  ["-long in UTF-16", Buffer.from(`\uFEFF${LONG}`, "utf16le")],
  ["-long as people space it", `\n# ours\n${LONG.replaceAll("\nB", "\n  B").replaceAll(" = ", "=")}\n\n`],
  ["a history file", LONG.replaceAll("\n\n", "\n*** Offset = 0\n")],
  ["bracketed ads", `// two [\n${NEW}`],
  ["a list of bracketed ads", `{${NEW}}`],
  ["JSON", JSON_ADS],
  ["JSON lines", JSON_ADS.slice(1, -1).replace("}, ", "}\n")],
])("reads %s", (_, input) => {
  expect(plain(readAds(input))).toEqual(TWO_ADS);
});

test.each(["", "\n", "[]", "[\n]\n"])("%j holds no ads", (text) => expect(readAds(text)).toEqual([]));

test("in JSON, only escaped slashes mark an expression", () => {
  const [ad] = readAds(String.raw`[{"A": "/Expr(1+1)/", "B": "\/Expr(1+1)\/"}]`);
  expect([ad.string("a"), ad.lookup("b").kind]).toEqual(["/Expr(1+1)/", "binary"]);
});

test("a byte that is not UTF-8 is kept", () => {
  expect(readAds(Buffer.from('A = "caf\xe9"\n', "latin1"))[0].string("A")).toBe("caf\udce9");
});

test.each([
  ["A = 1\nError: timed out\n\n", "2:1: Expected Name = value"],
  ["A = 1\n\nB = (1 +\n\n", "3:8: B: Expected a value"],
  ["A = 1\rB = 2\r", "1:7: A: The lines end in CR alone"],
  ["A = 1\nB\u00a0= 2\n\n", "2:2: This is a no-break space"],
  ["A =\u00a01\n\n", "1:4: A: This is a no-break space"],
  ["[A = 1]\u00a0[A = 2]", "1:8: This is a no-break space"],
  ['[{"A":\u00a01}]', "1:7: This is a no-break space"],
  ["[A = 1]\n[A = 1 B = 2]", "2:8: Expected ; between attributes"],
  ['[{"A": 1},\n {"A": x}]', "2:8: Expected a JSON value"],
])("points at the fault in %j", (text, fault) => {
  expect(faultIn(text)).toContain(fault);
});

test("counts lines across chunks", () => {
  expect(faultIn(`${"A = 1\n\n".repeat(300_000)}?\n`)).toContain("600001:1:");
});

test("refuses an endless ad", () => {
  expect(faultIn(Buffer.alloc(40 << 20, "x"))).toContain("larger than 16 MiB");
});

describe("a dump that was cut short is no smaller pool", () => {
  const ads = [...slotAds(3)];
  const [long, json] = [ads.join(""), adsToJson(readAds(ads.join("")))];

  test("-long, cut anywhere in an ad but the first, before its last line", () => {
    const cuts = fc.integer({ min: 1, max: ads[2].lastIndexOf("\n", ads[2].length - 3) });
    holds(cuts, (cut) => faultIn(ads[0] + ads[1] + ads[2].slice(0, cut)).includes("cut short"), 200);
    expect(faultIn(long)).toBe("read 3 ads");
  });

  test("JSON, cut anywhere", () => {
    holds(
      fc.integer({ min: 1, max: json.length - 1 }),
      (cut) => faultIn(json.slice(0, cut)).includes("cut short"),
      200,
    );
  });
});

test("where the chunks end makes no difference", () => {
  const long = [...slotAds(4, { mixed: true })].join("");
  const whole = plain(readAds(long));
  const cases = fc.tuple(fc.constantFrom(long, adsToJson(readAds(long))), fc.integer({ min: 1, max: 9000 }));
  holds(
    cases,
    ([text, size]) => {
      const [reader, bytes] = [new AdReader(), Buffer.from(text)];
      for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
      expect(plain(reader.end())).toEqual(whole);
    },
    40,
  );
});

test("a name that few ads have is found, before and after it becomes common", () => {
  const ads = readAds(`A = 0\n\n${Array.from({ length: 50 }, (_, n) => `B = ${n}\nOnly${n} = 1\n\n`).join("")}`);
  expect(ads.slice(1).map((ad, n) => [ad.number("b"), ad.number(`only${n}`), ad.entries().length])).toEqual(
    ads.slice(1).map((_, n) => [n, 1, 2]),
  );
});

test.each(["A = 1\nB = A\nC = 2\nD = MY.B\n", "[A = 1; B = A; C = 2; D = MY.B]"])(
  "a projection takes in what its attributes refer to, and no more: %j",
  (text) => {
    expect(Object.keys(plain(readAds(text, { projection: new Projection(["d"]) }))[0])).toEqual(["A", "B", "D"]);
  },
);

test("never fails but with a place", () => {
  const fragments = [...'\n\n\n\r[]{}",:;=# \\', "A", "A = 1\n", '"A"', "\\/Expr(", "1", "/*", "//"];
  holds(soup(fragments), (text) => /^(?:read|\d+:\d+:)/.test(faultIn(text)));
});

test("says what to do about XML", () => {
  expect(() => readAds('<?xml version="1.0"?>\n<classads>\n</classads>\n')).toThrow("Record it with -long or -json.");
});
