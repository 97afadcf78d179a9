// A workspace that asks for all it can, on a machine whose every tool only notes that it was run.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { DUTY_VIEW_IDS, VIEW_IDS } from "../../../server/src/lsp/protocol";
import { RECIPES } from "../../../server/src/recipes";
import { userWith } from "../../live/pool-user.mjs";
import { temporaryFolder } from "../../support/temporary-folder";

const CONDOR_TOOLS = ["status", "q", "submit", "config_val", "ping", "history", "userprio", "qusers", "now"];
const TOOLS = [...CONDOR_TOOLS.map((name) => `condor_${name}`), "ssh", "squeue", "scontrol", "systemctl", "planted"];

function entryOf(name, answers) {
  const recipe = RECIPES.find((each) => each.name === name);
  const { list, entry } = recipe.make(recipe.options.parse(answers)).settings;
  return { [list]: [{ ...entry, pool: "planted" }] };
}

const SETTINGS = {
  version: 1,
  pools: [
    { name: "planted", collector: "planted.invalid" },
    { name: "vmpool", collector: "vm.invalid" },
  ],
  ...entryOf("slurm", { head: "planted.invalid" }),
  ...entryOf("vm-pool", { manager: "vm.invalid", image: "/guest.qcow2" }),
  ...entryOf("notebooks", { placeholders: {} }),
};

const DUTIES = Object.entries(SETTINGS)
  .slice(2)
  .map(([list, [{ name }]]) => `${list}/${name}`);

const FILES = [
  ["condor_config", "condor-config", "include command : planted\nLOCAL_CONFIG_FILE = planted |\nSTART = (\n"],
  ["job.sub", "condor-submit", "include command : planted\nexecutable = planted\nqueue name from planted |\n"],
];

async function open(trusted) {
  const tools = temporaryFolder();
  const log = join(tools, "log");
  for (const tool of TOOLS) {
    writeFileSync(join(tools, tool), `#!/bin/sh\necho "${tool} $*" >> '${log}'\nexit 1\n`, { mode: 0o755 });
  }
  // The user's own pool is a snapshot, so no tool has any business running.
  const user = userWith({ PATH: tools }, [{ name: "own", snapshot: join(process.cwd(), "test/demo/snapshot") }]);
  writeFileSync(join(user.home, "poolkeeper.jsonc"), JSON.stringify(SETTINGS));
  const editor = await user.sidebar({ trusted });
  for (const [name, languageId, text] of FILES) {
    const textDocument = { uri: pathToFileURL(join(user.home, name)).href, languageId, version: 1, text };
    writeFileSync(join(user.home, name), text);
    await editor.connection.sendNotification("textDocument/didOpen", { textDocument });
    await editor.connection.sendRequest("textDocument/hover", { textDocument, position: { line: 1, character: 2 } });
    await editor.connection.sendRequest("textDocument/codeLens", { textDocument });
  }
  await editor.show(...VIEW_IDS);
  await editor.ask("refresh");
  return { ...editor, home: user.home, ran: () => (existsSync(log) ? readFileSync(log, "utf8") : "") };
}

test.skipIf(process.platform === "win32")(
  "once trusted, its pools and duties count, but its files run nothing",
  async () => {
    const { rows, ran } = await open(true);
    expect(await Promise.all(DUTY_VIEW_IDS.map(async (view) => (await rows(view))[0]?.duty))).toEqual(DUTIES);
    expect(ran()).toContain("condor_status -pool planted.invalid");
    expect(ran()).not.toMatch(/^planted/m);
  },
);

test.skipIf(process.platform === "win32")("until then, no feature runs anything for it, or writes to it", async () => {
  const { ask, rows, ran, home } = await open(false);
  for (const view of DUTY_VIEW_IDS) expect(await rows(view), view).toEqual([]);
  expect(new Set((await rows("slots")).map(({ pool }) => pool))).toEqual(new Set(["own"]));

  const [pool, file] = ["planted", join(home, "job.sub")];
  const [guest, fleet, stock] = DUTIES;
  const byName = {
    loadPool: { pool },
    diagnose: { pool },
    plan: { pool, action: "submit", options: {}, targets: [file] },
    planPlacement: { pool, file },
    planRunNow: { pool, subject: { file } },
    planControllerStart: { duty: guest, as: "job" },
    retirable: { duty: guest },
    guests: { duty: fleet },
    planFill: { duty: stock },
  };
  for (const [request, params] of Object.entries(byName)) {
    await expect(ask(request, params), request).rejects.toThrow(/no pool "planted"|have no \w+\/|no longer list/);
  }
  const offered = [await ask("vmQuestions", { answers: {} }).catch(String), await ask("waitingJobs", { idle: true })];
  expect(JSON.stringify(offered)).not.toMatch(/planted|vmpool/);

  const draft = { recipe: "notebooks", answers: { placeholders: {} } };
  const { existing, file: changed } = await ask("previewRecipeSettings", draft);
  await ask("writeRecipeSettings", { ...draft, existing });
  expect(changed).toBe(join(home, "config/poolkeeper/poolkeeper.jsonc"));
  expect(JSON.parse(readFileSync(join(home, "poolkeeper.jsonc"), "utf8"))).toEqual(SETTINGS);
  expect(ran()).toBe("");
});
