// Usage: npm run package && node test/editor/screenshot-vms.mjs
// Retakes docs/images/vms.png from real daemons, with a stand-in for QEMU. Its twin in the dark theme goes to test-results/.
import { join } from "node:path";
import { PROJECT } from "../setup/dependencies.mjs";
import { failALaunch, joinAGuest, startFleetLab, submitPayloads, writeFleet } from "../support/vm-view.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const VIEW = "Virtual Machines";

const lab = await startFleetLab({ caps: { guests: 3, waiting: 2 } });
try {
  const ui = await openWorkbench({ lab, settings: { "editor.minimap.enabled": false } });
  try {
    await submitPayloads(lab, 12);
    await ui.page.setViewportSize({ width: 1400, height: 720 });
    await ui.openSidebar();
    await ui.view("Pools").getByText("No pool yet").waitFor();
    await ui.showOnly(VIEW);
    await ui.widenSidebar(800);
    await writeFleet(ui.sandbox.folder, lab);
    await ui.clickAction(ui.view(VIEW), "Refresh");
    await ui.clickAction(ui.row(VIEW, /^Controller, not running/), "Start Controller");
    await ui.pick("As an HTCondor job");
    await ui.answer("Start Controller");
    await joinAGuest(lab);
    await failALaunch(lab);
    await ui.row(VIEW, /VMGAHP/).waitFor();
    await ui.row(VIEW, /payload/).waitFor();
    await ui.clickAction(ui.row(VIEW, /Claimed/), "Open Ad");
    await ui.activeTab(".ad").waitFor();
    await ui.runCommand("Notifications: Clear All Notifications");
    await ui.page.mouse.move(0, 0);
    await ui.page.screenshot({ animations: "disabled", path: join(PROJECT, "docs/images/vms.png") });
    await ui.useTheme("dark");
  } finally {
    await ui.screenshot("vms dark");
    await ui.close();
  }
} finally {
  await lab.stop();
}
