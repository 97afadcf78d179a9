import { expect, onTestFinished, test, vi } from "vitest";
import { fadedIn, findingsOf, quickFixes, toProtocol } from "../../../server/src/editor";
import { checkConfiguration, CONFIG_RULES } from "../../../server/src/rules/config";
import { at, edited, marksOf, ROOT, uriOf } from "./support";

const findingsFor = (code, { configuration }, onFailure = expect.unreachable) =>
  findingsOf((settings) => checkConfiguration(configuration, settings), {}, onFailure).filter(
    (finding) => finding.code === code,
  );

test("a finding offers its fix, and then a comment that silences it", () => {
  const marked = "NEGOTIATOR_INT‸RVAL = 30\nMAXJOBRETIRMENTTIME = 1\n";
  const [file, offset] = at(marked);
  const actions = quickFixes(findingsFor("misspelt-knob", file), { start: offset, end: offset });
  expect(actions.map(({ edit }) => edited(marked, edit)[0])).toEqual([
    "NEGOTIATOR_INTERVAL = 30\nMAXJOBRETIRMENTTIME = 1\n",
    "# poolkeeper-ignore misspelt-knob\nNEGOTIATOR_INTRVAL = 30\nMAXJOBRETIRMENTTIME = 1\n",
  ]);
});

test("a rule that throws is reported, and the others still count", () => {
  const rule = CONFIG_RULES.find(({ code }) => code === "misspelt-knob");
  const broken = vi.spyOn(rule, "check").mockImplementation(() => {
    throw new Error("bug");
  });
  onTestFinished(() => broken.mockRestore());
  const failed = [];
  expect(findingsFor("expression-syntax", at("START = (\n")[0], (code) => failed.push(code))).toHaveLength(1);
  expect(failed).toEqual(["misspelt-knob"]);
});

test("related places become locations", () => {
  const [{ source }] = at("A = 1\nA = 2\n");
  const related = [{ place: { source, start: 6, end: 7 }, message: "here" }];
  const { relatedInformation } = toProtocol({ source, span: { start: 0, end: 1 }, severity: "hint", related });
  expect(relatedInformation).toMatchObject([
    { message: "here", location: { uri: uriOf("fragment.conf"), range: { start: { line: 1, character: 0 } } } },
  ]);
});

test.each([
  ["fragment.conf", "if false\n«A = 1»\nelif $(ELSEWHERE)\nA = 2\nendif\n"],
  [
    "twice",
    {
      twice: "if $(ON)\nA = 1\nendif\nif false\n«A = 2»\nendif\n",
      condor_config: `${ROOT}ON = false\ninclude : /etc/condor/twice\nON = true\ninclude : /etc/condor/twice\n`,
    },
  ],
])("in %s, only what is always skipped fades", (name, example) => {
  const [{ source, configuration }] = at(example);
  const locations = fadedIn(source, configuration).map(({ range }) => ({ uri: uriOf(name), range }));
  const { actual, expected } = marksOf(example, locations);
  expect(actual).toEqual(expected);
});
