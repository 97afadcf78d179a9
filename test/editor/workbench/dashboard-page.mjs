/** The dashboard's webview in a workbench, which is a frame within a frame. */
export function dashboardOf({ page }) {
  const frame = page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  const panel = (name) => frame.getByRole("region", { name, exact: true });
  return {
    frame,
    panel,
    tile: (text) => frame.locator(".tile", { hasText: text }),
    line: (name, text) => panel(name).getByRole("row", { name: text }),
    chooser: frame.getByRole("combobox", { name: "Pool" }),
    map: frame.getByRole("application", { name: "Map of machines" }),
    tooltip: (text) => frame.locator(".tooltip", { hasText: text }),
    settled: () => frame.locator("main:has(.tile):not(:has(.badge.loading))").waitFor(),
    themed: (kind) => frame.locator(`body.vscode-${kind}`).waitFor(),
  };
}
