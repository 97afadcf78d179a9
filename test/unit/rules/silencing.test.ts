import { expect, test } from "vitest";
import { silencingEdit } from "../../../server/src/rules/silencing";
import { expectFindings, findingsIn } from "./config/check";

test.each([
  "# poolkeeper-ignore other, misspelt-knob\n# why\nDEAMON_LIST = MASTER\n«CONDOR_HOTS» = a\n",
  "# poolkeeper-ignore other\n«DEAMON_LIST» = MASTER\n",
  "DEAMON_LIST = MASTER\n# poolkeeper-ignore-file misspelt-knob\nCONDOR_HOTS = a\n",
  "# poolkeeper-ignore misspelt-knob\nif true\n  «DEAMON_LIST» = MASTER\nendif\n",
])("%j", (marked) => expectFindings("misspelt-knob", marked));

test("the offered comment goes above a continued line, and works", () => {
  const text = "if true\r\n  START = true && \\\r\n    a and b\r\nendif\r\n";
  const syntaxErrors = (input) => findingsIn(input).filter(({ code }) => code === "expression-syntax");
  const [{ code, source, span }] = syntaxErrors(text);
  const edit = silencingEdit(code, source, span.start);
  const silenced = text.slice(0, edit.offset) + edit.text + text.slice(edit.offset);
  expect(silenced).toContain("if true\r\n  # poolkeeper-ignore expression-syntax\r\n  START");
  expect(syntaxErrors(silenced)).toEqual([]);
});

test("the settings choose a rule's level", () => {
  const levelWith = (level) => findingsIn("DEAMON_LIST = MASTER\n", { rules: { "misspelt-knob": level } })[0]?.severity;
  expect(["error", "hint", "off"].map(levelWith)).toEqual(["error", "hint", undefined]);
});

test("a site's own knob is no misspelling", () => {
  expectFindings("misspelt-knob", "DAEMON_LISTS = a\n", { site: { knobs: { DAEMON_LISTS: {} } } });
});
