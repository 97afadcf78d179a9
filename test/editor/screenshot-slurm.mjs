// Usage: npm run package && node test/editor/screenshot-slurm.mjs
// Retakes docs/images/slurm.png from real daemons. Its twin in the dark theme goes to test-results/.
import { join } from "node:path";
import { PROJECT } from "../setup/dependencies.mjs";
import { showGuest, startPilotsLab } from "./workbench/slurm.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const lab = await startPilotsLab({ settings: { caps: { pilots: 3, cores: 8 } } });
const sbatch = (user, name, ...options) => lab.sbatch(user, "sleep 900", `--job-name=${name}`, "--time=30", ...options);
try {
  const ui = await openWorkbench({ lab, settings: { "editor.minimap.enabled": false } });
  try {
    const first = await sbatch("alice", "climate", "--nodes=2", "--cpus-per-task=3", "--mem=2G");
    await ui.page.setViewportSize({ width: 1400, height: 560 });
    await ui.openSidebar();
    await ui.view("Pools").getByText("No pool yet").waitFor();
    await ui.showOnly("Slurm");
    await ui.widenSidebar(800);
    await showGuest(ui, lab);
    await ui.clickAction(ui.row("Slurm", /^Controller, not running/), "Start Controller");
    await ui.pick("As an HTCondor job");
    await ui.answer("Start Controller");
    await ui.row("Slurm", /climate, running/).waitFor();
    await sbatch("bob", "align", "--cpus-per-task=2", "--mem=1G");
    await sbatch("bob", "assemble", "--cpus-per-task=4", "--mem=3G");
    await sbatch("alice", "plot", `--dependency=afterok:${first}`);
    await ui.row("Slurm", /^guest-\w+, queued/).waitFor();
    await ui.row("Slurm", /align/).click();
    await ui.clickAction(ui.row("Slurm", /^guest-\w+, busy/), "Open Ad");
    await ui.activeTab(".job.ad").waitFor();
    await ui.runCommand("Notifications: Clear All Notifications");
    await ui.page.mouse.move(0, 0);
    await ui.page.screenshot({ animations: "disabled", path: join(PROJECT, "docs/images/slurm.png") });
    await ui.useTheme("dark");
    await ui.screenshot("slurm dark");
  } finally {
    await ui.close();
  }
} finally {
  await lab.stop();
}
