// Usage: npm run package && node test/editor/screenshot.mjs [NAME...]
// Retakes the pictures in docs/images from real pools. Their twins in the light theme go to test-results/.
import { join } from "node:path";
import { startLab } from "../lab/index.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const PICTURES = {
  overview: {
    scenario: "pool",
    async arrange(ui) {
      await ui.openFile("config.d/20-policy.conf");
      await ui.squiggle("error").waitFor();
      await ui.runCommand("View: Toggle Problems");
      await openSidebar(ui, 440);
    },
  },
  explorer: {
    scenario: "two-pools",
    async arrange(ui) {
      await ui.writePools({ name: "campus" }, { name: "cluster", collector: "far.lab.test", readOnly: true });
      await openSidebar(ui, 560);
      await ui.row("Queues", /^simulation/).click();
      await ui.row("Queues", /^1\.0/).click();
      await ui.line("ClusterId").waitFor();
    },
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
  const { scenario, arrange } = PICTURES[name];
  const lab = await startLab(scenario);
  try {
    const ui = await openWorkbench({ lab, settings: { "editor.minimap.enabled": false } });
    try {
      await ui.page.setViewportSize({ width: 1560, height: 900 });
      await arrange(ui);
      await ui.screenshot(`${name} light`);
      await ui.useTheme("dark");
      await ui.page.screenshot({ animations: "disabled", path: join(PROJECT, `docs/images/${name}.png`) });
    } finally {
      await ui.close();
    }
  } finally {
    await lab.stop();
  }
}

async function openSidebar(ui, width) {
  await ui.openSidebar();
  await ui.widenSidebar(width);
  await ui.row("Pools", /^negotiator/i).waitFor();
  await ui.row("Queues", /running/).waitFor();
  await ui.row("Slots", /Claimed/).waitFor();
}
