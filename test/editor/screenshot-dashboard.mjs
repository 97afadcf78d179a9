// Usage: npm run package && node test/editor/screenshot-dashboard.mjs
// Retakes docs/images/dashboard.png from a made-up snapshot. Its twin in the light theme goes to test-results/.
import { join } from "node:path";
import { PROJECT } from "../setup/dependencies.mjs";
import { writeVariedPool } from "../support/varied-pool.mjs";
import { dashboardOf, openDashboardFrom } from "./workbench/dashboard-page.mjs";
import { openWorkbench } from "./workbench/workbench.mjs";

const MACHINES = 1800;
const pools = [{ name: "campus", snapshot: "campus" }];

const ui = await openWorkbench({ files: { "poolkeeper.jsonc": JSON.stringify({ version: 1, pools }) } });
try {
  const dashboard = dashboardOf(ui);
  writeVariedPool(join(ui.sandbox.folder, "campus"), MACHINES);
  await ui.page.setViewportSize({ width: 1560, height: 1130 });
  await ui.openSidebar();
  await openDashboardFrom(ui, "campus");
  // A second click on its icon closes the sidebar.
  await ui.page.locator(".activitybar").getByRole("tab", { name: "Poolkeeper" }).click();
  await ui.activeTab("Dashboard").click();
  await dashboard.settled();
  await ui.screenshot("dashboard light");
  await ui.useTheme("dark");
  await dashboard.themed("dark");
  await dashboard.map.hover({ position: { x: 860, y: 110 } });
  await dashboard.tooltip("in use").waitFor();
  await ui.page.screenshot({ path: join(PROJECT, "docs/images/dashboard.png") });
} finally {
  await ui.close();
}
