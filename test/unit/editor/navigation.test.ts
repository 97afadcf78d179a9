import { expect, test } from "vitest";
import { definitionsAt, madeUpAt, referencesAt } from "../../../server/src/editor";
import { at, marksOf, ROOT, uriOf } from "./support";

test.each([
  "A = 1\n«A» = 2\nB = $(‸a)",
  "«A» = 1\nA = $(‸A) more",
  "«SCHEDD.A» = 1\n«STARTD.A» = 1\nB = $INT(‸A)",
  "«A» = 1\nif defined ‸A\nendif\n",
  "«Rack» = 1\nSTARTD_ATTRS = Rack\nSTART = MY.Ra‸ck",
  { condor_config: `${ROOT}B = $(‸A)\n`, "config.d/a": "«A» = 1\n" },
])("the definition in %j", (example) => {
  const { actual, expected } = marksOf(example, definitionsAt(...at(example)));
  expect(actual).toEqual(expected);
});

test.each(["use role : exe‸cute", "use ROLE : Execute\nA = $(DAEMON‸_LIST)"])(
  "%j leads into the template",
  (marked) => {
    const documents = definitionsAt(...at(marked)).map(({ uri }) => madeUpAt(uri));
    expect(documents).toEqual([{ kind: "template", category: "ROLE", name: "Execute" }]);
  },
);

test.each([
  [`${ROOT}include : /etc/condor/ex‸tra\n`, ["extra"]],
  ["LOCAL_CONFIG_DIR = /etc/condor/con‸fig.d\n", ["config.d/a", "config.d/b"]],
])("%j leads to %j", (root, names) => {
  const found = definitionsAt(...at({ condor_config: root, extra: "", "config.d/a": "", "config.d/b": "" }));
  expect(found.map(({ uri }) => uri)).toEqual(names.map(uriOf));
});

test.each([
  "«‸A» = 1\nSCHEDD.«a» = $(«A»:x) $(B:$(«A»)) $INT(«A»,%d) $CHOICE(0, «A») $Fn(«A») $(X_$(«A»))",
  "«‸A» = 1\n# $(A)\nB = A $$(A) $ENV(A) $(AA) $CHOICE(0, A, B)",
  "«‸A» = 1\nif ! defined «A»\ninclude : $(«A»)\nelif $(«A»)\nerror : $(«A»)\nendif\n",
  'START = «Mem‸ory» > 1 && "Memory" \\\n && MY.«memory»\nJOB_TRANSFORM_A @=end\nNAME Memory\nSET X «Memory»\n@end\n',
  { condor_config: `${ROOT}«A» = 1\n`, "config.d/a": "B = $(«‸A»)\n", "config.d/b": "C = $(«A»)\n" },
])("the references in %j", (example) => {
  const { actual, expected } = marksOf(example, referencesAt(...at(example), true));
  expect(actual).toEqual(expected);
});

test("references can leave the definitions out", () => {
  const example = "‸A = 1\nB = $(«A»)";
  const { actual, expected } = marksOf(example, referencesAt(...at(example), false));
  expect(actual).toEqual(expected);
});
