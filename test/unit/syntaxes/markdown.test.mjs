import { casesFor, loadTokenizer } from "./tokenize.mjs";

const cases = casesFor(await loadTokenizer("text.html.markdown"));
const NAME = "entity.name.tag";
const fenced = (language, text, fence = "```") => `${fence}${language}\n${text}\n${fence}`;
const quoted = (text) => text.replace(/^/gm, "> ");

cases("a fence", [
  ["holds configuration", fenced("condor-config", "A = 1 \\\n B = 2\nC = 3"), NAME, ["A", "C"]],
  ["holds macros", fenced("condor_config", 'A = "$(B)"'), "variable.other.macro", ["B"]],
  ["holds a submit file", fenced("condor-submit", "log = a\n\nqueue"), "keyword.control", ["queue"]],
  ["holds an ad", fenced("classad", "A = B"), "variable.other.attribute", ["B"]],
  ["may have tildes, capitals and a title", fenced("ClassAd title=a", "A = 1", "~~~"), NAME, ["A"]],
  ["may be quoted", quoted(fenced("condor-config", "A @=x\n B = 1\n@x\nC = 2")), NAME, ["A", "C"]],
  ["may be empty", "```classad\n```\n# After", "markup.heading", ["# After"]],
  ["ends what is left open", `${fenced("htcondor", "queue from (")}\n# After`, "markup.heading", ["# After"]],
  ["of another language is left alone", fenced("classadx", "A = 1"), NAME, []],
  ["inside another is left alone", fenced("text", fenced("classad", "A = 1"), "````"), NAME, []],
]);
