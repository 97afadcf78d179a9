/** What the manual tells its reader to type must exist. Nothing is run here. */
import { expect, test } from "vitest";
import manifest from "../../../package.json";
import { loadProgram } from "../../../server/src/cli/program";
import { nodesIn, nodesOf, PAGES, textOf } from "../../support/manual";

const program = await loadProgram();

/** Where a command may begin: a line, a pipe, a prompt, a path, a wrapper, or a string or a value in another language. */
const CALL = /(?:^\s*|[|;&$:] |\b(?:sudo|exec|npx) |bin\/|= "|^\s*" )poolkeeper +(.*)/gm;
const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|[^\s'"])+|['"]/g;
/** A comment, a redirection, another command, or the end of the string that holds this one. */
const END = /^(?:[#<>|;&'"]|\d>)/;
const STANDS_FOR_A_COMMAND = /^(?:[A-Z]+|…|\.\.\.)$/;

function wordsOf(line) {
  const words = line.match(WORD) ?? [];
  const end = words.findIndex((word) => END.test(word) && !/^['"]./.test(word));
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/^\[|\]$/g, ""));
}

function callsIn(nodes) {
  return nodes
    .filter(({ type, lang }) => type === "inlineCode" || (type === "code" && lang !== "text"))
    .flatMap(({ value }) => [...value.replaceAll("\\\n", " ").matchAll(CALL)].map(([, rest]) => rest));
}

const optionsOf = (command) => (command ? [...command.options, ...optionsOf(command.parent)] : []);

/** Arguments may be missing, since prose names a command without them. */
function faultOf(words) {
  let command = program;
  let operands = 0;
  let takesOptions = true;
  while (words.length > 0) {
    const word = words.shift();
    if (word === "--") {
      takesOptions = false;
    } else if (takesOptions && /^--?[a-z]/i.test(word)) {
      const [flag, attached] = word.split("=");
      if (flag === "--help") continue;
      const option = optionsOf(command).find(({ long, short }) => flag === long || flag === short);
      if (!option) return `no option ${flag}`;
      const value = option.required ? (attached ?? words.shift()) : undefined;
      if (value && option.argChoices?.includes(value) === false) return `no choice ${value}`;
    } else if (command.commands.length > 0) {
      if (STANDS_FOR_A_COMMAND.test(word)) return undefined;
      command = command.commands.find((child) => [child.name(), ...child.aliases()].includes(word));
      if (!command) return `no command ${word}`;
    } else if (++operands > command.registeredArguments.length && !command.registeredArguments.at(-1)?.variadic) {
      return `no place for ${word}`;
    }
  }
  return undefined;
}

const faultsIn = (nodes) =>
  callsIn(nodes).flatMap((call) => {
    const fault = faultOf(wordsOf(call));
    return fault ? [`${fault}, in: ${call}`] : [];
  });

test.each([
  ["`poolkeeper chek .`", "no command chek"],
  ["`poolkeeper vm boot`", "no command boot"],
  ["`poolkeeper jobs --format yaml`", "no choice yaml"],
  ["`poolkeeper pools campus`", "no place for campus"],
  ["```sh\nsudo poolkeeper drain --reason 'a # b' \\\n  --slow node1\n```", "no option --slow"],
  ["```console\n$ cat a | poolkeeper eval --bach > b\n```", "no option --bach"],
  ['```python\nsubmit = "/usr/local/bin/poolkeeper now --yess"\n```', "no option --yess"],
])("a wrong example is noticed: %j", async (text, fault) => {
  expect(faultsIn(await nodesIn(text))).toEqual([expect.stringContaining(fault)]);
});

test.each(PAGES)("%s shows only real commands and flags", async (page) => {
  expect(faultsIn(await nodesOf(page))).toEqual([]);
});

test("each title that the manual gives for the palette is a command's", async () => {
  const bare = (title) => title.replace(/\.\.\.$/, "").replace(/\s+/g, " ");
  const titles = manifest.contributes.commands.map(({ title }) => `Poolkeeper: ${bare(title)}`);
  const named = (await Promise.all(PAGES.map(nodesOf)))
    .flat()
    .filter(({ type }) => type === "strong")
    .map((node) => bare(textOf(node)))
    .filter((text) => text.startsWith("Poolkeeper: "));
  expect(named).not.toEqual([]);
  expect(named.filter((title) => !titles.includes(title))).toEqual([]);
});
