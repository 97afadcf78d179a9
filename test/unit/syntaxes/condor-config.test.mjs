import { casesFor, loadTokenizer } from "./tokenize.mjs";

const cases = casesFor(await loadTokenizer("source.condor-config"));
const KNOB = "entity.name.tag";
const MACRO = "variable.other.macro";

cases("comments", [
  ["start a line", "# a\n  # b", "comment", ["# a", "# b"]],
  ["never follow a value", "NEGOTIATOR_INTERVAL = 30 # was 60", "comment", []],
  ["do not start a value", "A =# b", "comment", []],
  ["hold no macros", "A = 1 \\\n# $(B) \\\n$(C)", MACRO, ["C"]],
  ["are not ClassAd comments", "A = https://cm.example/*\nB = 1", "comment", []],
]);

cases("assignments", [
  ["name a knob", "A = 1\n  SCHEDD.B=2\nC : 3", KNOB, ["A", "SCHEDD.B", "C"]],
  ["may start like a keyword", "USE_NFS = 1\nINCLUDE = /a\nIF_X = 2", KNOB, ["USE_NFS", "INCLUDE", "IF_X"]],
  ["may have a macro in the name", "SLOT_TYPE_$(N) = 1", MACRO, ["N"]],
  ["hold ClassAd tokens", 'START = TARGET.Owner =?= "a" || true', "keyword.operator", ["=", "=?=", "||"]],
  ["leave addresses and hosts plain", "A = 10.0.0.1, cm1.example, 5", "constant.numeric", ["5"]],
  ["leave paths plain", "A = /bin/false /var/error.log", "constant.language", []],
  ["contain an unclosed string or macro", 'A = "a\nB = $(b\nC = 1', KNOB, ["A", "B", "C"]],
]);

cases("continuations", [
  ["join lines", "A = 1 \\\n  B = 2\nC = 3", KNOB, ["A", "C"]],
  ["allow trailing blanks", "A = 1 \\  \n  B = 2\nC = 3", KNOB, ["A", "C"]],
  ["go on past a continued comment", "A = 1 \\\n  # b \\\n  B = 2\nC = 3", KNOB, ["A", "C"]],
  ["end at any other comment", "A = 1 \\\n  # b\n  B = 2", KNOB, ["A", "B"]],
  ["end at a blank line", "A = 1 \\\n\nB = 2", KNOB, ["A", "B"]],
  ["work in a string", 'A = "1 \\\n 2" 3', "constant.numeric", ["3"]],
  ["do not continue a comment", "# a \\\nB = 2", KNOB, ["B"]],
]);

cases("blocks", [
  ["end at their own tag", "A @=end\n B = 1\n @other\n @endless\n @end # no\n C = 2\n @end\nD = 3", KNOB, ["A", "D"]],
  ["hold macros", 'A @=x\n "$(B)"\n@x', MACRO, ["B"]],
  ["hold transform commands", "A @=x\n SET B 1\n name = 2\n@x", "keyword.other", ["SET"]],
]);

cases("macros", [
  ["nest", "A = $(B:$(C)) $$(Memory)", MACRO, ["B", "C", "Memory"]],
  ["expand inside strings", 'A = "in $(B)"', MACRO, ["B"]],
  ["balance their brackets", "A = $(B:(1 + 2) * 3) + (4)", "punctuation.definition", ["$(", ")"]],
  ["may be functions", "A = $ENV(HOME) $Fnx(B) $NOSUCH(C)", "support.function.macro", ["$ENV", "$Fnx"]],
]);

cases("statements", [
  ["use names a category", "use ROLE : Execute", "entity.name.type", ["ROLE"]],
  [
    "use names templates",
    "USE feature:GPUs, PartitionableSlot(1, a)",
    "entity.name.function",
    ["GPUs", "PartitionableSlot"],
  ],
  ["include names a file", "include ifexist : /etc/a#b", "string.unquoted", ["/etc/a#b"]],
  ["include has options", "include command into $(A)/b : c", "storage", ["command into"]],
  ["include holds macros", "include command into $(A)/b : $(C)", MACRO, ["A", "C"]],
  ["error has a message", "error : too old", "string.unquoted", ["too old"]],
  ["if has branches", "if a\nELIF b\nelse\nendif", "keyword.control", ["if", "ELIF", "else", "endif"]],
  ["if has tests", "if defined A\nelif version > 9.0.1", "keyword.operator.expression", ["defined", "version"]],
]);
