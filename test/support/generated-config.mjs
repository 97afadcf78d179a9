// Seeded configuration trees that use all of the language, sensibly and not.
import { Dice, words } from "./dice.mjs";

export const MACROS = ["ALPHA", "BETA", "GAMMA", "DELTA"];
export const KNOBS = words`START PREEMPT WANT_HOLD DAEMON_LIST SLOT_TYPE_2 STARTD_CRON_JOBLIST UPDATE_INTERVAL`;

const PRELUDE = `COUNT = 7 * 3
RATIO = 5 / 2.0
FILE = /srv/jobs/run.tar.gz
QUOTED = "two words"
ITEMS = ash, elm ,oak
WHICH = ITEMS
`;
const TEXTS = [
  ...words`x 12 -3 true a,b "q" C:\dir naïve $$(Arch) $(DOLLAR)(ALPHA) $ALPHA {x} = : @ $() $(A-B)`,
  "a # b",
  "1 + 1",
];
const CALLS = words`
  $INT(COUNT) $INT(RATIO) $INT(COUNT,%05d) $INT(COUNT,%#x) $INT(COUNT,%-4d|) $INT(COUNT,%+.3d) $INT(2*4) $INT(-5,%u)
  $REAL(RATIO) $REAL(COUNT) $REAL(RATIO,%.0f) $REAL(RATIO,%e) $REAL(COUNT,%g) $REAL(1e20) $REAL(RATIO,%08.3f)
  $STRING(QUOTED) $STRING(ITEMS) $STRING(QUOTED,%.3s) $STRING(FILE,[%24s]) $STRING(NOTHING)
  $EVAL(COUNT) $EVAL(RATIO) $EVAL(QUOTED) $EVAL(COUNT>3) $EVAL({1,2}) $EVAL(NOTHING)
  $SUBSTR(FILE,5) $SUBSTR(FILE,-6,3) $SUBSTR(FILE,1,-7) $SUBSTR(FILE,99) $SUBSTR(FILE,0,0) $SUBSTR(NOTHING,1)
  $CHOICE(1,ITEMS) $CHOICE(2,a,b,c) $CHOICE(1-1,ITEMS) $RANDOM_CHOICE(only) $RANDOM_INTEGER(4,4)
  $BASENAME(FILE) $BASENAME(FILE,.tar.gz) $DIRNAME(FILE) $ENV(NO_SUCH_VARIABLE) $ENV(NO_SUCH_VARIABLE:d) $($(WHICH))`;
const CONDITIONS = [
  ...words`true False 0 1.5 yes no !true $(NOTHING) !$(NOTHING) $(IsSchedd) $INT(COUNT) $(NOTHING:1) defined`,
  ...["defined ALPHA", "! defined BETA", "defined $(GAMMA:x)", "defined use ROLE:Submit", "defined use ROLE:None"],
  ...[
    "version >= 24.0",
    "version < 25.7.3",
    "version == 25.7",
    "version != 25.7.2",
    "version > 25.7",
    "version <= 9.0.1",
  ],
];
const TEMPLATES = [
  ...["ROLE : Execute", "role:Submit, CentralManager", "POLICY : Desktop", "POLICY : Limit_Job_Runtimes(600)"],
  ...["FEATURE : PartitionableSlot(2, 25%)", "FEATURE : PartitionableSlot(2)", "POLICY : Preempt_If(ALPHA)"],
  ...[
    "POLICY : Want_Hold_If(ALPHA, 7, too large, sorry)",
    "FEATURE : StartdCronPeriodic(probe, 5m, /bin/true, -a, -b)",
  ],
];
const FAULTS = [
  ...["if COUNT\nendif", "if $(COUNT) > 3\nendif", "if version>=9\nendif", "else", "endif", "if true", "no operator"],
  ...["use ROLE : None", "use NONE : Submit", "use ROLE : Submit # why", "AL-PHA = 1", "error : stop", "[two words]"],
  ...["include : $(CONFIG_ROOT)/none", "include IfExist : x", "include : $(CONFIG_ROOT)/condor_config"],
];
const IN_DIRECTORY = words`10-a.conf 9-b.conf Z.conf a.conf .hidden b.conf~ c.rpmsave d.bak e.sh sub/f.conf`;

/** `{files, subsystem, localName}`. Macros refer only to later ones, since HTCondor hangs on a cycle. */
export function generateTree(seed) {
  const dice = new Dice(seed);
  const anyCase = (name) => dice.pick([name, name, name.toLowerCase()]);

  function value(rank, own) {
    const later = () => anyCase(dice.pick([...MACROS.slice(rank + 1), "MINUTE", "NOTHING", "COUNT"]));
    const part = () =>
      dice.pick([
        () => dice.pick(TEXTS),
        () => dice.pick(CALLS),
        () => `$F${dice.upTo(3, () => dice.pick([..."pdnxbqau"])).join("")}(${dice.pick(["FILE", "/a/b/c.d"])})`,
        // HTCondor loses a quote when it quotes a folder that is not there.
        () => `$F${dice.upTo(3, () => dice.pick([..."pdnxbw"])).join("")}(${dice.pick(["FILE", "QUOTED"])})`,
        () => `$(${later()})`,
        () => `$(${later()}:${dice.pick(["d", "", "a b", () => `$(${later()})`])})`,
        () => (own ? `$(${anyCase(own)}${dice.pick(["", "", ":first"])})` : ""),
      ]);
    return dice.upTo(3, part).join(dice.pick([" ", ", ", "_"]));
  }

  function assignment() {
    const rank = dice.below(MACROS.length + 1) - 1;
    const name = MACROS[rank] ?? dice.pick(KNOBS);
    const full = dice.pick(["", "", "", "", "SCHEDD.", "startd.", "SECOND."]) + anyCase(name);
    const text = () => value(rank, full);
    return dice.pick([
      () => `${full} = ${text()}`,
      () => `\t${full}=${text()}  `,
      () =>
        `${full} = ${text()} \\\n${dice.pick(["", "# off \\\n", "  # note\n"])}  ${dice.pick(["", "NEXT = "])}${text()}\n`,
      () => `${full} @=end\n  ${text()}\n\n# note\n ${text()}\n@end`,
    ]);
  }

  const block = (depth) => dice.upTo(4, () => statement(depth)).join("\n");
  function statement(depth) {
    // In a branch that is false, HTCondor overlooks a block that is never closed. Poolkeeper does not.
    if (depth === 0 && dice.oneIn(500)) return "ALPHA @=x";
    if (dice.oneIn(120)) return dice.pick(FAULTS);
    if (depth < 2 && dice.oneIn(6)) {
      const others = dice.upTo(1, () => `elif ${dice.pick(CONDITIONS)}\n${block(depth + 1)}\n`).join("");
      const otherwise = dice.oneIn(2) ? `else\n${block(depth + 1)}\n` : "";
      return `if ${dice.pick(CONDITIONS)}\n${block(depth + 1)}\n${others}${otherwise}endif`;
    }
    const rare = () =>
      dice.pick(["# note \\", "[Section]", "warning : mind", "AUTO_USE_ROLE_Execute = $(NOTHING:true)"]);
    return dice.pick([assignment, assignment, assignment, assignment, () => `use ${dice.pick(TEMPLATES)}`, rare]);
  }

  const saved = (text) => (dice.oneIn(4) ? text.replaceAll("\n", "\r\n") : text) + dice.pick(["\n", "\n", "\n", ""]);
  const sources = [
    "LOCAL_CONFIG_DIR = $(CONFIG_ROOT)/config.d",
    "LOCAL_CONFIG_FILE = $(CONFIG_ROOT)/first, $(CONFIG_ROOT)/second",
    "include : $(CONFIG_ROOT)/included",
    "include ifexist : $(CONFIG_ROOT)/none",
  ].filter(() => dice.oneIn(2));
  const redirect = dice.pick([
    "",
    "",
    "LOCAL_CONFIG_FILE = $(CONFIG_ROOT)/included\n",
    "LOCAL_CONFIG_DIR = $(CONFIG_ROOT)/config.d/sub\n",
  ]);
  const files = {
    condor_config: saved([PRELUDE, block(0), ...sources, block(0)].join("\n")),
    ...{ first: saved(redirect + block(0)), second: saved(block(0)), included: saved(block(0)) },
    ...Object.fromEntries(dice.upTo(4, () => [`config.d/${dice.pick(IN_DIRECTORY)}`, saved(block(1))])),
  };
  return {
    files,
    subsystem: dice.pick(["TOOL", "SCHEDD", "STARTD"]),
    localName: dice.pick([undefined, undefined, "SECOND"]),
  };
}
