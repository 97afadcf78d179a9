// Usage: npm run package && node test/editor/screenshot.mjs
// Retakes docs/images/overview.png from a real pool. Its twin in the light theme goes to test-results/.
import { join } from "node:path";
import { startLab } from "../lab/index.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const lab = await startLab("pool");
try {
  const ui = await openWorkbench({ lab, settings: { "editor.minimap.enabled": false } });
  try {
    await arrange(ui);
    await ui.screenshot("overview light");
    await ui.useTheme("dark");
    await ui.page.screenshot({ path: join(PROJECT, "docs/images/overview.png") });
  } finally {
    await ui.close();
  }
} finally {
  await lab.stop();
}

async function arrange(ui) {
  await ui.page.setViewportSize({ width: 1560, height: 860 });
  await ui.openFile("config.d/20-policy.conf");
  await ui.squiggle("error").waitFor();
  await ui.runCommand("View: Toggle Problems");
  await ui.openSidebar();
  await ui.widenSidebar(440);
  await ui.row("Pools", /^negotiator/i).waitFor();
  await ui.row("Queues", /running/).waitFor();
  await ui.row("Slots", /Claimed/).waitFor();
}
