// Usage: npm run package && node test/editor/screenshot-notebooks.mjs
// Retakes placeholders.png and run-now.png in docs/images from real daemons. Their dark twins go to test-results/.
import { join } from "node:path";
import { PROJECT } from "../setup/dependencies.mjs";
import { showStock, startPlaceholdersLab, submitNotebook, VIEW } from "./workbench/notebooks.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const SIZES = [
  { count: 3, diskMiB: 16 },
  { count: 1, cores: 2, memoryMiB: 4096, diskMiB: 16 },
];

async function take(ui, name) {
  await ui.page.mouse.move(0, 0);
  await ui.page.screenshot({ animations: "disabled", path: join(PROJECT, `docs/images/${name}.png`) });
  await ui.useTheme("dark");
  await ui.screenshot(`${name} dark`);
  await ui.useTheme("light");
}

const lab = await startPlaceholdersLab(8);
try {
  const ui = await openWorkbench({ lab, settings: { "editor.minimap.enabled": false } });
  try {
    await ui.page.setViewportSize({ width: 1200, height: 560 });
    await ui.openSidebar();
    await ui.view("Pools").getByText("No pool yet").waitFor();
    await ui.showOnly(VIEW);
    await ui.widenSidebar(620);
    await showStock(ui, { sizes: SIZES });
    await ui.clickAction(ui.row(VIEW, /^Controller, not running/), "Start Controller");
    await ui.pick("As an HTCondor job");
    await ui.answer("Start Controller");
    await ui.row(VIEW, /^notebooks, 4 of 4 ready/).waitFor();
    await ui.clickAction(ui.row(VIEW, /^\d+\.0, ready/), "Open Ad");
    await ui.activeTab(".job.ad").waitFor();
    await lab.fill(3);
    await ui.row(VIEW, /^Last decision.*4 ready/).waitFor();
    await ui.clickAction(ui.view(VIEW), "Refresh");
    await ui.row(VIEW, /^Idle core-hours, 0\.\d+ so far/).waitFor();
    await ui.runCommand("Notifications: Clear All Notifications");
    await take(ui, "placeholders");

    const id = await submitNotebook(lab, "alice");
    await ui.runCommand("View: Close All Editors");
    await ui.showOnly("Queues");
    await ui.row("Queues", /^alice/).click();
    await ui.clickAction(ui.row("Queues", `${id}, idle`), "Run Now");
    await ui.dialog.waitFor();
    await take(ui, "run-now");
  } finally {
    await ui.close();
  }
} finally {
  await lab.stop();
}
