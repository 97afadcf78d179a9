import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startNotebookLab } from "../../lab/notebooks.mjs";
import { READ_RECIPE_FILES } from "../../lab/product.mjs";

export const VIEW = "Placeholders";

/** For an editor that logs in to the pool's one machine as its admin, since the controller's files must go there. */
export async function startPlaceholdersLab(cores) {
  const daemons = ["collector", "negotiator", "schedd", "startd"];
  const config = [READ_RECIPE_FILES, `NUM_CPUS = ${cores}`, "MEMORY = 16384"];
  const lab = await startNotebookLab({ hosts: { node1: { daemons, config, sshd: true } } });
  return Object.assign(lab, { env: await lab.laptop("admin") });
}

/** Puts placeholders in the workspace's settings, and has the editor read them. */
export async function showStock(ui, entry, pool = {}) {
  const settings = {
    version: 1,
    pools: [{ name: "campus", ssh: "node1.lab.test", ...pool }],
    controller: { interval: 2 },
    interactive: [{ name: "notebooks", account: "admin", ...entry }],
  };
  await writeFile(join(ui.sandbox.folder, "poolkeeper.jsonc"), JSON.stringify(settings));
  await ui.clickAction(ui.view(VIEW), "Refresh");
}

export const NOTEBOOK = [
  ...["executable = /bin/sleep", "arguments = 3600", "transfer_executable = false", "should_transfer_files = yes"],
  ...["request_memory = 512 MB", "request_disk = 1 MB", "MY.IsNotebook = true", "queue\n"],
].join("\n");

/** Gives its id. */
export async function submitNotebook(lab, user) {
  const [id] = (await lab.output("condor_submit", ["-terse", "-"], { user, input: NOTEBOOK })).split(" ");
  return id;
}
