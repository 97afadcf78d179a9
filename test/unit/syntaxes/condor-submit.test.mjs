import { expect, test } from "vitest";
import { NEWEST } from "../../../server/src/catalog/release.ts";
import { submitCommandsOf } from "../../../server/src/catalog/submit-commands.ts";
import { casesFor, loadTokenizer } from "./tokenize.mjs";

const scoped = await loadTokenizer("source.condor-submit");
const cases = casesFor(scoped);
const COMMAND = "entity.name.tag.command";
const ATTRIBUTE = "variable.other.attribute";
const MACRO = "variable.other.macro";
const ITEM = "string.unquoted.item";
const KEYWORD = "keyword.control";

cases("commands", [
  ["have a name", "executable = a\n  Log=b", COMMAND, ["executable", "Log"]],
  ["may look like keywords", "error = a\nqueue_size = 1\ninput = b", COMMAND, ["error", "queue_size", "input"]],
  ["continue", "arguments = a \\\n  b = c\nlog = d", COMMAND, ["arguments", "log"]],
  ["have no comment after the value", "# a\nlog = b # c", "comment", ["# a"]],
  ["have no operators in text", "arguments = -n 5 > /tmp/a", "keyword.operator", ["="]],
  ["may be a constant", "getenv = True\nhold = no \nlog = true.log", "constant.language", ["True", "no"]],
  ["may be a number", "max_retries = 3\narguments = 1 2", "constant.numeric", ["3"]],
  ["have units", "request_memory = 2 GB\nrequest_disk=1.5t\nrequest_cpus = 2 * G", "keyword.other.unit", ["GB", "t"]],
  ["double a quote", 'arguments = "a ""b"" c\\" d', "constant.character", ['""', '""']],
  ["escape a quote in the old syntax", 'arguments = a \\"b', "string", []],
  ["contain an unclosed string or macro", 'a = "1\nb = $(c\nd = 1', COMMAND, ["a", "b", "d"]],
]);

cases("expressions", [
  ["name attributes", "Requirements = TARGET.Memory > 1 && HasDocker", ATTRIBUTE, ["Memory", "HasDocker"]],
  ["continue", "rank = Mips + \\\n  KFlops\nlog = a", ATTRIBUTE, ["Mips", "KFlops"]],
  ["hold macros, also in strings", 'requirements = $(A) && Name == "$(B)"', MACRO, ["A", "B"]],
  ["define custom attributes", "+A = 1\nMY.B = 2\n my.C=3", "entity.name.tag.attribute", ["A", "B", "C"]],
  ["are the values of custom attributes", '+A = strcat(Owner, "x")', ATTRIBUTE, ["Owner"]],
]);

test("every command that the catalogue says takes an expression or a size is coloured as one", () => {
  const names = submitCommandsOf(NEWEST)
    .filter(({ type }) => type === "expression" || type === "size")
    .map(({ name }) => name.replace(/<\w+>/g, "x"));
  expect(names).toContain("requirements");
  expect(names.filter((name) => scoped(`${name} = Memory`, ATTRIBUTE).length === 0)).toEqual([]);
});

cases("macros", [
  ["are expanded at submission or at the match", 'arguments = "$(Process) $$(OpSys:any)"', MACRO, ["Process", "OpSys"]],
  ["may be expressions", "arguments = $$([Memory * 2]) Disk", ATTRIBUTE, ["Memory"]],
  ["may be functions", "output = $Fn(file).$INT(Step,%03d)", "support.function.macro", ["$Fn", "$INT"]],
]);

cases("queue", [
  ["stands alone", "queue\n  QUEUE 5\nqueued", KEYWORD, ["queue", "QUEUE"]],
  ["has a count", "queue 2 * $(N)", "constant.numeric", ["2"]],
  ["has variables", "queue 2 input, index from a.txt", "variable.parameter", ["input", "index"]],
  ["has one form", "queue a in in, from", KEYWORD, ["queue", "in"]],
  ["matches files", "queue Matching files *.dat", KEYWORD, ["queue", "Matching files"]],
  ["does not take a file for a keyword", "queue matching files.*", ITEM, ["files.*"]],
  ["has a slice", "queue a in [1:10:2] (3, 4)", "constant.numeric", ["1", "10", "2"]],
  ["has a list on its line", "queue a in(b, c(1))\nlog = d", ITEM, ["b", "c(1)"]],
  ["has macros among its items", "queue a in ($(B), c)\nqueue from $(D)/e", MACRO, ["B", "D"]],
  ["has a list of lines", "queue a, b from (\n c=1 f(x)\n # no\n d\n)\nlog = e", ITEM, ["c=1", "f(x)", "d"]],
  ["goes on after a list", "queue a from (\n b = 1\n )\nlog = c\nqueue in (d)\ninput = e", COMMAND, ["log", "input"]],
]);

cases("statements", [
  ["branch", "if defined A\nelif $(B)\nelse\nendif", KEYWORD, ["if", "elif", "else", "endif"]],
  ["include", "include : common.sub", "string.unquoted.path", ["common.sub"]],
  ["refuse", "error : no input", "string.unquoted.message", ["no input"]],
  ["have blocks", "a @=end\n queue\n@end\nqueue", "keyword.control.queue", ["queue"]],
]);
