import { expect, test } from "vitest";
import { prepareRename, rename } from "../../../server/src/editor";
import { filesOf } from "../../support/configuration";
import { unmark } from "../../support/marks";
import { at, edited, ROOT } from "./support";

test.each([
  "«‸OLD» = 1\nSTARTD.«old» = $(«OLD»)\nB = $INT(«OLD») $(STARTD.«OLD») OLD\nif defined «OLD»\nendif\n",
  '«Ra‸ck» = 1\nSLOT1_«Rack» = 2\nSTARTD_ATTRS = $(STARTD_ATTRS), «Rack»\nSTART = «Rack» > TARGET.Rack + "Rack"',
  "«‸OLD» = 1\nuse FEATURE : PartitionableSlot(1, $(«OLD»))",
  { condor_config: `${ROOT}«OLD» = 1\n`, "config.d/a": "B = $(«‸OLD»)\n" },
])("renames what is marked in %j", (example) => {
  const expected = Object.values(filesOf(example)).map((text) => unmark(text.replace(/«.*?»/g, "FRESH")));
  expect(edited(example, rename(...at(example), "FRESH"))).toEqual(expected);
});

test.each([
  ["STA‸RT = true", "START is a knob"],
  ["SLOT_TYPE‸_1 = 1/2", "read as SLOT_TYPE_<N>"],
  ["OU‸RS = /bin/ours\nDAEMON_LIST = MASTER OURS", "a daemon in DAEMON_LIST"],
  ["A = $(HOST‸NAME)", "HTCondor detects"],
  ["A = $(‸B)", "B is not set in these files"],
  ["START = Mem‸ory", "Only a macro"],
])("%j cannot be renamed: %s", (marked, reason) => expect(() => prepareRename(...at(marked))).toThrow(reason));

test.each([
  ["‸A = 1", "two words", "A name is"],
  ["‸A = 1", "RANK", "RANK is a knob"],
  ["‸A = 1", "include", "a keyword"],
  ["‸A = 1\nC = $(B)", "b", "b is in use"],
  ["‸SIZE_big = 1\nKIND = big\nC = $(SIZE_$(KIND))", "B", "would change C"],
])("%j cannot become %s: %s", (marked, name, reason) => expect(() => rename(...at(marked), name)).toThrow(reason));
