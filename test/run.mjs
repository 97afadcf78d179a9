// npm test. Usage: node test/run.mjs [STAGE [NAME]]
// It imports nothing from node_modules, which it may have to install.
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ensureLab } from "./lab/index.mjs";
import { show } from "./setup/command.mjs";
import { ensureDependencies, PROJECT } from "./setup/dependencies.mjs";
import { ensureChromium, ensureCodeServer } from "./setup/editor.mjs";
import { ensureJupyter } from "./setup/jupyter.mjs";
import { ensurePowerShell } from "./setup/powershell.mjs";
import { ensureQemu } from "./setup/qemu.mjs";
import { ensureOldTools, ensureReferenceTools } from "./setup/reference.mjs";
import { runStage, summarize } from "./setup/stages.mjs";
import { ensureSystemPackages } from "./setup/system.mjs";

const BROWSER_EDITOR = [ensureCodeServer, ensureChromium];
const ensureSeveralHosts = () => ensureLab({ hosts: 2 });
// What single tests run. Asked for here too, so that the summary's line for root leaves nothing out.
const ensurePs = () => process.platform === "linux" && ensureSystemPackages({ ps: "procps" });
const ensureLivePrograms = () =>
  ensureSystemPackages({ git: "git", nvim: "neovim", ss: "iproute2", ssh: "openssh-client", tcsh: "tcsh" });

const STAGES = [
  { name: "eslint", command: ["eslint", "."] },
  { name: "prettier", command: ["prettier", "--check", "."] },
  { name: "tsc", command: ["tsc"] },
  { name: "layers", command: ["depcruise", "client/src", "server/src"] },
  { name: "knip", command: ["knip"] },
  { name: "build", command: ["npm", "run", "build"] },
  vitest("unit", { needs: [ensurePs] }),
  vitest("differential", { needs: [ensureReferenceTools, ensureOldTools] }),
  {
    name: "editor",
    command: ["node", "test/editor/run.mjs"],
    only: (title) => title,
    needs: [ensurePs],
    wants: [...BROWSER_EDITOR, ensureLab],
  },
  vitest("live", {
    needs: [ensurePs, ensureLab],
    wants: [
      ensureSeveralHosts,
      ensureLivePrograms,
      ensureQemu,
      ensurePowerShell,
      ensureJupyter,
      ensureReferenceTools,
      ...BROWSER_EDITOR,
    ],
  }),
];

/** A stage that runs the Vitest project of test/NAME. `only` gives the argument that narrows it to some files. */
function vitest(name, requirements) {
  function only(prefix) {
    const files = readdirSync(join(PROJECT, "test", name));
    if (files.some((file) => file.startsWith(prefix.split("/")[0]))) return `test/${name}/${prefix}`;
    return misuse(`Nothing in test/${name} starts with "${prefix}". It holds: ${files.join(", ")}.`);
  }
  return { name, command: ["vitest", "run", "--project", name], only, ...requirements };
}

function chooseStages([name, filter, ...rest]) {
  if (name === undefined) return STAGES;
  const stage = STAGES.find((each) => each.name === name);
  if (!stage) misuse(`There is no stage "${name}". Choose from: ${STAGES.map((each) => each.name).join(", ")}.`);
  if (filter === undefined) return [stage];
  if (!stage.only || rest.length > 0) misuse(`"${stage.only ? rest[0] : filter}" is not expected here.`);
  // A few tests should not wait for all that the whole stage wants. Each still asks for what it uses.
  return [{ ...stage, wants: [], command: [...stage.command, stage.only(filter)] }];
}

function misuse(message) {
  console.error(`${message}\nUsage: npm test -- [STAGE [NAME]]`);
  process.exit(2);
}

function execute([program, ...args]) {
  const PATH = [join(PROJECT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  return show(program, args, { cwd: PROJECT, env: { ...process.env, PATH } });
}

const stages = chooseStages(process.argv.slice(2));
await ensureDependencies();

const results = [];
for (const stage of stages) {
  console.log(`\n=== ${stage.name}`);
  results.push(await runStage(stage, { strict: process.env.CI === "true", execute }));
}
console.log(`\n=== Summary\n${summarize(results)}`);
process.exitCode = results.some(({ outcome }) => outcome === "failed") ? 1 : 0;
