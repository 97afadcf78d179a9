import fc from "fast-check";
import { test } from "vitest";
import { checkConfiguration } from "../../../server/src/rules/config";
import { configurationOf } from "../../support/configuration";
import { holds, isWithin, soup } from "../../support/properties";

const HEADS = [
  ...["A", "B", "START", "STARTD.A", "$(A)", "DAEMON_LIST", "SLOT_TYPE_1", "NUM_CPUS", "STARTD_ATTRS", "GROUP_NAMES"],
  ...["LOCAL_CONFIG_FILE", "LOCAL_CONFIG_DIR_EXCLUDE_REGEXP", "AUTO_USE_ROLE_Submit", "JOB_TRANSFORM_A"],
].map((name) => `${name} = `);
const KEYWORDS = ["if ", "elif ", "else", "endif", "use ROLE : ", "use FEATURE : ", "include : ", "A @=x", "@x", ""];
const PIECES = [
  ...'()(),:"\\ %[]1A',
  ...["$(A)", "$(B)", "$(START)", "$(A:", "$(", "$(1)", "$(DOLLAR)", "$(DETECTED_CPUS)", "$INT(", "$REAL(", "$Fq("],
  ...["$SUBSTR(A,", "$CHOICE(", "$EVAL(", "$STRING(", "$RANDOM_INTEGER(", ",%d", "defined ", "version > ", "true"],
  ...["Execute", "PartitionableSlot(", "GPUs", "config.d/a", " && ", " and ", "TARGET.", "# ", "\n"],
];

const line = fc.tuple(fc.constantFrom(...HEADS, ...KEYWORDS), soup(PIECES), fc.nat(40));
const file = fc
  .array(line, { maxLength: 8 })
  .map((lines) => lines.map(([head, rest, length]) => `${head}${rest.slice(0, length)}\n`).join(""));

test("any text is checked, and every finding lies within its file", () => {
  holds(
    fc.tuple(file, file),
    ([root, other]) => {
      const files = { condor_config: `LOCAL_CONFIG_DIR = /etc/condor/config.d\n${root}`, "config.d/a": other };
      return checkConfiguration(configurationOf(files)).every(({ source, span }) => isWithin(span, source.text));
    },
    300,
  );
});
