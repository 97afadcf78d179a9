import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { writeVariedPool } from "../../support/varied-pool.mjs";
import { dashboardOf, openDashboardFrom } from "./dashboard-page.mjs";
import { describeWorkbench } from "./suite.mjs";

const MARKUP = "<b id=marked>bold</b>";
const pools = [{ name: "campus" }, { name: "friday", snapshot: "friday" }, { name: "lost", snapshot: "lost" }];
const files = { "poolkeeper.jsonc": JSON.stringify({ version: 1, pools }) };

describeWorkbench("The dashboard", { scenario: "pool", files }, (shared) => {
  const [violations, requests] = [[], []];
  let dashboard;

  /** Of the first machine, which is full. */
  const colourOnMap = () =>
    dashboard.map.evaluate((canvas) => canvas.getContext("2d").getImageData(3, 3, 1, 1).data.join());
  const filterOf = (view, text) => shared.ui.view(view).getByText(`Filter: ${text}`);

  it("opens from a pool's row, with the pool's figures", async () => {
    const { ui } = shared;
    dashboard = dashboardOf(ui);
    writeVariedPool(join(ui.sandbox.folder, "friday"), 400);
    await ui.page.setViewportSize({ width: 1560, height: 900 });
    await ui.openSidebar();
    await ui.row("Pools", /^campus/).waitFor();
    ui.page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && violations.push(message.text()),
    );
    ui.page.on("request", (request) => request.frame().parentFrame() && requests.push(new URL(request.url())));
    await openDashboardFrom(ui, "campus");
    await dashboard.tile("75% Cores in use").waitFor();
    await dashboard.line("Use by user", "alice@lab.test 2 67% 1 GiB").waitFor();
    await dashboard.line("Idle cores", "No waiting job matches 1 100%").waitFor();
    await dashboard.panel("Versions").getByText("Every daemon runs").waitFor();
  });

  it("a click leads to the rows", async () => {
    const { ui } = shared;
    await dashboard.line("Holds", "submitted on hold").click();
    await filterOf("Queues", "JobStatus == 5 && HoldReasonCode == 15").waitFor();
    await ui.showOnly("Queues");
    await ui.row("Queues", /^bob, 2 held/).waitFor();
    await ui.row("Queues", /^alice/).waitFor({ state: "detached" });
  });

  it("Refresh brings news, and markup in an ad stays text", async () => {
    await shared.lab.output("condor_hold", ["-reason", MARKUP, "-constraint", "JobStatus == 1"], { user: "alice" });
    await dashboard.frame.getByRole("button", { name: "Refresh" }).click();
    await dashboard.line("Holds", MARKUP).waitFor();
    assert.equal(await dashboard.frame.locator("#marked").count(), 0);
  });

  it("a pool that cannot be read shows why, and no zero", async () => {
    await dashboard.chooser.selectOption("lost");
    await dashboard.frame.locator(".notice.fault", { hasText: "lost:" }).first().waitFor();
    await dashboard.tile(/^\?unknown Held jobs/).waitFor();
  });

  it("the map and the lines work by keyboard", async () => {
    const { ui } = shared;
    await ui.showOnly("Slots");
    await dashboard.chooser.selectOption("friday");
    await dashboard.tile("400 Machines").waitFor();
    await dashboard.settled();
    await dashboard.tile("Held jobs").press("Tab");
    await dashboard.tooltip("node0.example.org").waitFor();
    await ui.page.keyboard.press("ArrowRight");
    await dashboard.tooltip("node1.example.org").waitFor();
    await ui.page.keyboard.press("n");
    await dashboard.tooltip(/node92\.example\.org\s+Failing jobs/).waitFor();
    await ui.page.keyboard.press("Enter");
    await filterOf("Slots", 'Machine == "node92.example.org"').waitFor();
    await ui.row("Slots", /^node92\.example\.org/).waitFor();

    await dashboard.panel("Use by user").getByRole("button", { name: "genomes" }).press("Enter");
    await filterOf("Slots", 'RemoteUser == "genomes@example.org"').waitFor();
  });

  it("the map is painted anew in each theme", async () => {
    const { ui } = shared;
    const seen = [await colourOnMap()];
    await ui.screenshot("dashboard in light");
    await ui.useTheme("dark");
    await dashboard.themed("dark");
    await waitFor("the dark theme's colour", async () => !seen.includes(await colourOnMap()));
    await ui.screenshot("dashboard in dark");
    await ui.page.emulateMedia({ forcedColors: "active" });
    await dashboard.themed("high-contrast");
    await ui.screenshot("dashboard in high contrast");
    await ui.page.emulateMedia({ forcedColors: "none" });
  });

  it("comes back as it was left after it was hidden", async () => {
    const { ui } = shared;
    await ui.openFile("condor_config");
    await ui.runCommand("Poolkeeper: Open Dashboard");
    await dashboard.tile("400 Machines").waitFor();
  });

  it("has loaded only its own two files, and broken no policy", async () => {
    const policy = await dashboard.frame.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
    assert.match(policy, /^default-src 'none'; script-src 'nonce-\w{32}'; style-src 'nonce-\w{32}';/);
    assert.deepEqual(violations, []);
    // VS Code serves an extension's files under a name of its own, from a service worker.
    const foreign = requests.filter(({ hostname }) => !["", "127.0.0.1"].includes(hostname));
    const names = foreign.map(({ pathname }) => pathname.replace(/.*\/dist\//, ""));
    assert.deepEqual(new Set(names), new Set(["dashboard.css", "dashboard.js"]));
  });
});
