import { waitFor } from "../../lab/wait.mjs";

/** The button shows only under the pointer, and a sidebar that is still loading can move the row from under it. */
export async function openDashboardFrom(ui, pool) {
  const row = ui.row("Pools", new RegExp(`^${pool}, .*cores in use`));
  await ui.clickAction(row, "Open Dashboard");
  await ui.activeTab(`Dashboard: ${pool}`).waitFor();
}

/** The dashboard's webview in a workbench, which is a frame within a frame. */
export function dashboardOf({ page }) {
  const frame = page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  const panel = (name) => frame.getByRole("region", { name, exact: true });
  return {
    frame,
    panel,
    tile: (text) => frame.locator(".tile", { hasText: text }),
    line: (name, text) => panel(name).getByRole("row", { name: text }),
    pool: (name, hasText) => frame.locator(".pool", { has: frame.getByRole("heading", { name }), hasText }),
    link: (name, hasText) => frame.locator(".link", { has: frame.getByRole("button", { name }), hasText }),
    /** Sooner than the next poll. */
    refreshUntil: (locator) =>
      waitFor(
        String(locator),
        async () => {
          await frame.getByRole("button", { name: "Refresh" }).click();
          return locator.waitFor({ timeout: 15_000 }).then(
            () => true,
            () => false,
          );
        },
        { timeoutMs: 120_000 },
      ),
    chooser: frame.getByRole("combobox", { name: "Pool" }),
    map: frame.getByRole("application", { name: "Map of machines" }),
    tooltip: (text) => frame.locator(".tooltip", { hasText: text }),
    settled: () => frame.locator("main:has(.tile):not(:has(.badge.loading))").waitFor(),
    themed: (kind) => frame.locator(`body.vscode-${kind}`).waitFor(),
  };
}
