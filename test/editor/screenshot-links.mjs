// Usage, as root: npm run package && node test/editor/screenshot-links.mjs
// Retakes docs/images/dashboard-links.png from the federation lab.
import { join } from "node:path";
import { startFederationLab } from "../lab/federation.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { dashboardOf } from "./workbench/dashboard-page.mjs";
import { spreadJobs, writeFederation } from "./workbench/federation-lab.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const lab = await startFederationLab();
let ui;
try {
  ui = await openWorkbench({ lab });
  const dashboard = dashboardOf(ui);
  await Promise.all([writeFederation(ui, lab), spreadJobs(lab)]);
  await lab.override("desk", ["FLOCK_TO ="]);
  await ui.page.setViewportSize({ width: 1400, height: 1000 });
  await ui.useTheme("dark");
  await ui.runCommand("Poolkeeper: Open Dashboard");
  await dashboard.refreshUntil(dashboard.link("Job route to outside", "1 job running"));
  await dashboard.refreshUntil(dashboard.link("Flocking to cluster", "Cure:"));
  await dashboard.panel("Pools and links").screenshot({ path: join(PROJECT, "docs/images/dashboard-links.png") });
} finally {
  await ui?.close();
  await lab.stop();
}
