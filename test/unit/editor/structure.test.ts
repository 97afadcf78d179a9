import { expect, test } from "vitest";
import { foldingRanges, outline, semanticTokens, TOKEN_LEGEND } from "../../../server/src/editor";
import { at } from "./support";

const open = (text) => at(text)[0];

test("the outline nests what an if holds, and passes over broken lines", () => {
  const names = (symbols) => symbols.map(({ name, children }) => (children ? { [name]: names(children) } : name));
  const text = "use ROLE : Submit\n= 1\nif true\n  A = 1\nelse\n  include : x\nendif\nnonsense\n";
  expect(names(outline(open(text)))).toEqual(["use ROLE : Submit", { "if true": ["A", "include x"] }]);
});

test.each([
  ["# a\r\n# b\r\nA = 1 \\\r\n 2\r\n# c\r\n", ["0-1", "2-3"]],
  ["if true\n if true\n  A = 1\n endif\nelse\n B @=end\n else\n @end\nendif\n", ["0-3", "1-2", "4-7", "5-7"]],
])("%j folds at %j", (text, folds) => {
  expect(foldingRanges(open(text)).map(({ startLine, endLine }) => `${startLine}-${endLine}`)).toEqual(folds);
});

function tokensIn(text) {
  const { data } = semanticTokens(open(text));
  const tokens = [];
  for (let index = 0, line = 0, column = 0; index < data.length; index += 5) {
    const [down, right, length, type, removed] = data.slice(index, index + 5);
    [line, column] = [line + down, down === 0 ? column + right : right];
    const word = text.split("\n")[line].slice(column, column + length);
    tokens.push(`${word} ${removed ? "removed " : ""}${TOKEN_LEGEND.tokenTypes[type]}`);
  }
  return tokens;
}

test("tokens tell what each name is", () => {
  expect(tokensIn("STARTD.START = floor(Memory) > \\\n $(OURS) + Memroy\nVMWARE_PERL = Memory\n")).toEqual([
    "START macro",
    "floor function",
    "Memory property",
    "OURS variable",
    "VMWARE_PERL removed macro",
  ]);
});
