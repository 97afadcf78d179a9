import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startSlurmLab } from "../../lab/slurm.mjs";

/** For an editor that logs in to the head as the pilots' account. Without ssh, the controller's files would go to this machine. */
export async function startPilotsLab(options) {
  const lab = await startSlurmLab({ ...options, hosts: { head: { sshd: true } } });
  return Object.assign(lab, { env: await lab.laptop("pilot") });
}

/** Puts the lab's guest in the workspace's settings, and has the editor read them. */
export async function showGuest(ui, lab, pool = {}) {
  const settings = {
    version: 1,
    pools: [{ name: "campus", ssh: "head.lab.test", ...pool }],
    controller: { interval: 2 },
    slurm: [lab.entry],
  };
  await writeFile(join(ui.sandbox.folder, "poolkeeper.jsonc"), JSON.stringify(settings));
  await ui.clickAction(ui.view("Slurm"), "Refresh");
}
