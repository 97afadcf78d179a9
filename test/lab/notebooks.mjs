/** A pool whose only set-up for notebooks is the files and commands of the recipe. */
import { startInteractiveLab } from "./interactive.mjs";
import { installFiles, loadSource } from "./product.mjs";
import { waitFor } from "./wait.mjs";

/** HTCondor's own values, in place of the lab's quick ones. */
const DEFAULT_PACE = [
  "NEGOTIATOR_INTERVAL = 60",
  "NEGOTIATOR_MIN_INTERVAL = 5",
  "NEGOTIATOR_CYCLE_DELAY = 20",
  "SCHEDD_INTERVAL = 300",
  "SCHEDD_MIN_INTERVAL = 5",
];

/** Options are `startInteractiveLab`'s. docs/testing.md lists what it adds to a lab. */
export async function startNotebookLab({ config = [], ...options } = {}) {
  const lab = await startInteractiveLab({ config: [...DEFAULT_PACE, ...config], ...options });
  const { notebooksRecipe } = await loadSource(lab, "recipes/notebooks");
  lab.recipe = (answers) => notebooksRecipe.make(notebooksRecipe.options.parse(answers));
  lab.follow = (setup, nodes = ["node1"]) => follow(lab, setup, nodes);
  lab.slots = (constraint, ...attributes) => slots(lab, constraint, attributes);
  return lab;
}

async function follow(lab, { files, instructions }, nodes) {
  lab.machines = { "notebook-nodes": nodes, "central-manager": ["node1"], "access-points": ["node1"] };
  await installFiles(lab, files);
  const lastOnNodes = instructions.findLast(({ machine }) => machine === "notebook-nodes");
  for (const step of instructions) {
    const hosts = lab.machines[step.machine];
    for (const host of hosts) await lab.output("sh", ["-ec", step.commands.join("\n")], { host, user: "root" });
    if (step === lastOnNodes) await Promise.all(hosts.map((host) => reservedSlotOn(lab, host)));
  }
}

function reservedSlotOn(lab, host) {
  const reserved = `NotebookSlot && Machine == "${host}.lab.test"`;
  return waitFor(`a reserved slot on ${host}`, async () => (await lab.slots(reserved, "Name")).length > 0);
}

/** A line for each slot that meets the constraint, in order. */
async function slots(lab, constraint, attributes) {
  const listing = await lab.output("condor_status", ["-constraint", constraint, "-af", ...attributes]);
  return listing.split("\n").filter(Boolean).sort();
}
