import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { importServer, measureProcesses, median } from "./measure.mjs";

const LINES = 5000;
const GROWTH = 10;
const FILES = 10;
const EDITS = 41;

export async function* benchConfig({ reference, scratch }) {
  const server = await importServer(scratch, [
    "catalog/release",
    "config/configuration",
    "rules/config/index",
    "tools/disk",
    "tools/system-host",
  ]);
  const [small, large] = [LINES, GROWTH * LINES].map((lines) => writeTree(join(scratch, `tree-${lines}`), lines));
  const dump = [join(reference, "bin/condor_config_val"), ["-dump", "-expanded"], { env: { CONDOR_CONFIG: small } }];
  const [theirs] = await measureProcesses(reference, [dump], 11);

  const newValue = (configuration, limit) => {
    const { text } = configuration.setting("START").value;
    assert.ok(text.includes(`KeyboardIdle > ${limit} * 60`));
    return text;
  };
  assert.ok(theirs.stdout.includes(`\nSTART = ${newValue(editor(server, small)(0), 0)}\n`));
  const [few, many] = timeEdits(server, [small, large], newValue, EDITS);
  const what = `from an edit to the new value in ${LINES} lines, against condor_config_val -dump -expanded`;
  yield { what, ours: few, peer: theirs.ms, unit: "ms", atMost: 1 / 3 };
  yield {
    what: `the same in ${GROWTH} times the lines, against itself`,
    ours: many,
    peer: few,
    unit: "ms",
    atMost: 12,
  };

  const [checked, checkedMany] = timeEdits(
    server,
    [small, large],
    (configuration) => server.checkConfiguration(configuration),
    7,
  );
  yield {
    what: `from an edit to all findings in ${LINES} lines, against the same tool`,
    ours: checked,
    peer: theirs.ms,
    unit: "ms",
  };
  yield { what: `the same in ${GROWTH} times the lines, against itself`, ours: checkedMany, peer: checked, unit: "ms" };
}

/** The median for each tree. They take turns, so that a busy moment hits them alike. */
function timeEdits(server, roots, use, edits) {
  const editors = roots.map((root) => editor(server, root));
  const rounds = Array.from({ length: edits }, (_, limit) =>
    editors.map((edit) => {
      const start = performance.now();
      use(edit(limit), limit);
      return performance.now() - start;
    }),
  );
  return roots.map((_, index) => median(rounds.map((round) => round[index])));
}

/** As in the editor: one file's text is new, and the others are on the disk. */
function editor({ Configuration, Disk, NEWEST, systemHost }, root) {
  const disk = new Disk();
  const open = disk.read(join(root, "../config.d/00.conf"));
  return (limit) => {
    const edited = { path: open.path, text: open.text.replace("IDLE_MINUTES = 0", `IDLE_MINUTES = ${limit}`) };
    const files = {
      read: (path) => (path === open.path ? edited : disk.read(path)),
      list: (folder) => disk.list(folder),
    };
    return new Configuration({ root }, { files, host: systemHost(NEWEST), subsystem: "TOOL" });
  };
}

function writeTree(folder, lines) {
  mkdirSync(join(folder, "config.d"), { recursive: true });
  const root = join(folder, "condor_config");
  writeFileSync(root, "use ROLE : Execute\nuse POLICY : Desktop\nLOCAL_CONFIG_DIR = $(CONFIG_ROOT)/config.d\n");
  for (let file = 0; file < FILES; file++) {
    const projects = Array.from({ length: lines / FILES / 10 }, (_, index) => project(`${file}_${index}`));
    const policy = file === 0 ? "IDLE_MINUTES = 0\n" : `START = ($(START)) && $(P${file}_0_ADMIT)\n`;
    writeFileSync(join(folder, `config.d/0${file}.conf`), projects.join("") + policy);
  }
  return root;
}

/** Ten lines of the kind that a site repeats for each of its projects. */
function project(id) {
  return `# Project ${id}
P${id}_NAME = "project_${id}"
P${id}_HOURS = 4 * $(HOUR)
P${id}_ADMIT = (TARGET.ProjectName =?= $(P${id}_NAME) || \\
  KeyboardIdle > $(IDLE_MINUTES) * $(MINUTE))
if defined P${id}_HOURS
  SYSTEM_PERIODIC_HOLD_P${id} = ProjectName =?= $(P${id}_NAME) && RemoteWallClockTime > $INT(P${id}_HOURS)
endif
P${id}_HOSTS = a.example.org
P${id}_HOSTS = $(P${id}_HOSTS), b.example.org
`;
}
