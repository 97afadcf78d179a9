// Usage: npm run package && node test/editor/screenshot-lenses.mjs
// Retakes docs/images/lenses.png from a real pool. Its twin in the dark theme goes to test-results/.
import { join } from "node:path";
import { startLab } from "../lab/index.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { lens, loadPoolFromLens } from "./workbench/lens.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const files = {
  "poolkeeper.jsonc": JSON.stringify({ version: 1, pools: [{ name: "campus" }] }),
  "fit.sub": [
    "executable     = /bin/true",
    "request_memory = 1 GB",
    'requirements   = OpSysName == "Debian" && TotalCpus >= 4 && (HasFileTransfer || HasDocker)',
    "queue\n",
  ].join("\n"),
  "policy.condor_config": [
    "LARGEST_MB = 32 * 1024",
    "SYSTEM_PERIODIC_HOLD = RequestMemory > $(LARGEST_MB)",
    'PREEMPT = TARGET.Owner == "bob"',
    "START = TARGET.RequestMemory <= $(LARGEST_MB)\n",
  ].join("\n"),
};

const lab = await startLab("pool");
try {
  const ui = await openWorkbench({ lab, files, settings: { "editor.minimap.enabled": false } });
  try {
    await ui.page.setViewportSize({ width: 1560, height: 640 });
    await ui.openFile("fit.sub");
    await loadPoolFromLens(ui);
    await lens(ui, "matches").waitFor();
    await ui.runCommand("View: New Editor Group Below");
    await ui.openFile("policy.condor_config");
    await ui.runCommand("View: Toggle Primary Side Bar Visibility");
    await lens(ui, /would hold .* more than/).click();
    await ui.line(/Would\shold/).waitFor();
    await ui.page.screenshot({ animations: "disabled", path: join(PROJECT, "docs/images/lenses.png") });
    await ui.useTheme("dark");
    await ui.screenshot("lenses dark");
  } finally {
    await ui.close();
  }
} finally {
  await lab.stop();
}
