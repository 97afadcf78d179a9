import { casesFor, loadTokenizer } from "./tokenize.mjs";

const cases = casesFor(await loadTokenizer("source.classad"));
const NAME = "entity.name.tag";

cases("expressions", [
  [
    "constants in any case",
    "TRUE || undefined || Error || TrueLoad",
    "constant.language",
    ["TRUE", "undefined", "Error"],
  ],
  ["numbers", "1 + 2.5 * .5 - 1e-3 + Slot1", "constant.numeric", ["1", "2.5", ".5", "1e-3"]],
  ["operators, whole", "a =?= b && c =!= d ?: e >>> f", "keyword.operator", ["=?=", "&&", "=!=", "?:", ">>>"]],
  ["word operators", "a is b || island isnt c", "keyword.operator.expression", ["is", "isnt"]],
  ["calls", "ifThenElse(a, time (), b)", "support.function", ["ifThenElse", "time"]],
  ["scopes", "MY.a + target.b + Army.c", "variable.language", ["MY", "target"]],
  ["attributes", "MY.Cpus + Memory + 'odd name'", "variable.other", ["Cpus", "Memory", "'odd name'"]],
  ["escapes", String.raw`"a\"b\101"`, "constant.character", [String.raw`\"`, String.raw`\101`]],
  ["comments, outside strings", '"http://a" // b', "comment", ["// b"]],
  ["block comments", "1 /* 2\n3 */ 4", "constant.numeric", ["1", "4"]],
  ["an unclosed string ends with its line", '"a 1\n2', "constant.numeric", ["2"]],
]);

cases("old ads", [
  ["define attributes", "A = 1\n  b=B\n\nC = 3", NAME, ["A", "b", "C"]],
  ["do not define by comparing", "A = B == 1 || C =?= 2 || D =!= 3 || E <= 4", NAME, ["A"]],
  ["may define a negation", "A=!B", NAME, ["A"]],
  ["have comments", '# a = 1\nB = "#"', "comment", ["# a = 1"]],
  ["have banners", "-- Schedd: a\nA = --1\n*** ProcId = 0", "comment", ["-- Schedd: a", "*** ProcId = 0"]],
  ["may end a string with a backslash", 'A = "C:\\"\nB = 1', NAME, ["A", "B"]],
]);

cases("bracketed ads", [
  ["define attributes, also nested and quoted", "[ A = [ b = 1 ]; 'c d' = { 2 } ]", NAME, ["A", "b", "'c d'"]],
  ["define nothing in a string or a comment", '[ A = "b = 1" /* c = 2 */ ]', NAME, ["A"]],
]);

const EXPRESSION = String.raw`{ "A": "\/Expr(f(Owner) == \"a\\\")\" && Cpus > 2)\/", "B": "Disk" }`;

cases("JSON ads", [
  ["define attributes", '[{"A": 1, "B" : "c",\n  "D": ["e", "f"]}]', NAME, ['"A"', '"B"', '"D"']],
  ["are not confused with a conditional", 'A = B ? "c" : "d"', NAME, ["A"]],
  ["have constants", '{ "A": null, "B": true }', "constant.language", ["null", "true"]],
  ["hold expressions", EXPRESSION, "variable.other", ["Owner", "Cpus"]],
  ["go on after an expression", EXPRESSION, NAME, ['"A"', '"B"']],
  ["need not escape the slashes", '{ "A": "/Expr(Cpus)/" }', "variable.other", ["Cpus"]],
  ["contain an unclosed expression", '"A": "/Expr(Cpus\n"B": 1', NAME, ['"A"', '"B"']],
]);
