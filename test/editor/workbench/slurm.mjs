import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startSlurmLab } from "../../lab/slurm.mjs";

/** A lab for an editor whose user is the pilots' account. */
export async function startPilotsLab(options) {
  const lab = await startSlurmLab(options);
  return Object.assign(lab, { env: lab.envFor("pilot") });
}

/** Puts the lab's guest in the workspace's settings, and has the editor read them. */
export async function showGuest(ui, lab, pool = {}) {
  const settings = {
    version: 1,
    pools: [{ name: "campus", ...pool }],
    controller: { interval: 2 },
    slurm: [lab.entry],
  };
  await writeFile(join(ui.sandbox.folder, "poolkeeper.jsonc"), JSON.stringify(settings));
  await ui.clickAction(ui.view("Slurm"), "Refresh");
}
