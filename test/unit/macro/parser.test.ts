import { expect, test } from "vitest";
import { parseMacroFile } from "../../../server/src/macro/parser";
import { flatten } from "../../../server/src/macro/statements";
import { mark, unmark } from "../../support/marks";
import { holds, isWithin, soup } from "../../support/properties";

const parse = (text) => parseMacroFile({ path: "file", text });
const assignments = (text) =>
  Object.fromEntries(flatten(parse(text).statements).flatMap((s) => (s.name ? [[s.name.text, s.value.text]] : [])));

test.each([
  ["spaces around a value go", "  A\t=  b c  \r\n", { A: "b c" }],
  ["a # after a value stays", "A = 30 # was 60\n", { A: "30 # was 60" }],
  ["a continuation drops its indent", "A = b \\\n    c\n", { A: "b c" }],
  ["a blank line ends a continuation", "A = b\\\n\nB = c\n", { A: "b", B: "c" }],
  ["a comment does not continue", "# old \\\nB = c\n", { B: "c" }],
  ["a continued line can be commented out", "A = b \\\n # old \\\n c\n", { A: "b c" }],
  ["a comment that ends a continuation leaves its last letter", "A = b \\\n # comment\n", { A: "b t" }],
  ["a block loses indents, comments and blank lines", "A @=x\n  b\n  # c\n\n  d\n @x\n", { A: "b\nd" }],
  ["words before the = are ignored", "A b = c\n", { A: "c" }],
  ["a colon still assigns", "A : b\n", { A: "b" }],
  ["keywords are names before an =", "use = a\ninclude=b\n", { use: "a", include: "b" }],
])("%s", (_, text, expected) => {
  expect(assignments(text)).toEqual(expected);
});

test("reads use and include", () => {
  const [use, include] = parse("USE feature : GPUs(-x), Monitor\ninclude ifexist : $(DIR)/x\n").statements;
  expect([use.category.text, use.templates.text]).toEqual(["feature", "GPUs(-x), Monitor"]);
  expect([include.options.text, include.target.text]).toEqual(["ifexist", "$(DIR)/x"]);
});

test("nests conditionals", () => {
  const [{ branches }] = parse("if a\nif b\nA=1\nendif\nelif c\nelse\nB=2\nendif\n").statements;
  expect(branches.map(({ condition, body }) => [condition?.text, body.map(({ kind }) => kind)])).toEqual([
    ["a", ["if"]],
    ["c", []],
    [undefined, ["assignment"]],
  ]);
});

test.each(["«if a»\nA = 1\n", "«endif»\nA = 1\n", "if a\nelse\n«else»\nA = 1\nendif\n", "«A @=end»\n1\n@END\n"])(
  "reports %j and keeps what it could read",
  (marked) => {
    const text = unmark(marked);
    expect(mark(text, ...parse(text).findings.map(({ span }) => span))).toBe(marked);
    expect(assignments(text)).toHaveProperty("A");
  },
);

test("never throws, and keeps its spans within the text", () => {
  const fragments = [..."\n\n\n\r \\#=:@", "A", "@=x", "@x", "if ", "else", "elif ", "endif", "use ", "include "];
  holds(soup(fragments), (text) => {
    const { statements, findings } = parse(text);
    return [...flatten(statements), ...findings.map(({ span }) => span)].every((span) => isWithin(span, text));
  });
});
