import assert from "node:assert/strict";
import { it } from "mocha";
import { startFederationLab } from "../../lab/federation.mjs";
import { dashboardOf } from "./dashboard-page.mjs";
import { spreadJobs, writeFederation } from "./federation-lab.mjs";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("Several pools", { start: startFederationLab }, (shared) => {
  let dashboard;

  it("the dashboard draws the pools, their links and the jobs on each", async () => {
    const { ui, lab } = shared;
    dashboard = dashboardOf(ui);
    await Promise.all([writeFederation(ui, lab), spreadJobs(lab)]);
    await ui.page.setViewportSize({ width: 1560, height: 900 });
    await ui.openSidebar();
    await ui.runCommand("Poolkeeper: Open Dashboard");
    await dashboard.refreshUntil(dashboard.pool("workstations", /Answering.*1 job waiting, 3 running/));
    await dashboard.refreshUntil(dashboard.link("Flocking to cluster", /1 job running.*Working/));
    await dashboard.refreshUntil(dashboard.link("Job route to outside", /1 job running.*Working/));
    // The copy of the routed job is in that queue, but is not that pool's job.
    await dashboard.pool("outside", /6 of 8 cores in use.*No jobs/).waitFor();
    await dashboard.tile("3 Machines").waitFor();
    await dashboard.tile("3 Running jobs").waitFor();
    assert.equal(await dashboard.frame.locator(".wires .head").count(), lab.links.length);
    await ui.screenshotInBothThemes("diagram");
  });

  it("a pool leads to its rows, by keyboard too", async () => {
    const { ui } = shared;
    await dashboard.pool("cluster").getByRole("button", { name: "cluster" }).press("Enter");
    await ui
      .view("Slots")
      .getByRole("treeitem", { name: /^cluster/, selected: true })
      .waitFor();
    await dashboard.pool("workstations").getByRole("button", { name: "waiting" }).click();
    await ui
      .view("Queues")
      .getByRole("treeitem", { name: /^workstations/, selected: true })
      .waitFor();
  });

  it("the sidebar lists each job once, with where it runs", async () => {
    const { ui } = shared;
    await ui.widenSidebar(620);
    await ui.showOnly("Queues");
    await ui.row("Queues", /running · flocked to cluster.*@node/).waitFor();
    await ui.row("Queues", /running · routed to outside.*@partner/).waitFor();
    await ui.row("Queues", /^Jobs that flock here are under workstations/).waitFor();
    assert.equal(
      await ui
        .view("Queues")
        .getByRole("treeitem", { name: /^\d+\.\d+/ })
        .count(),
      4,
    );
    await ui.screenshotInBothThemes("one view of the queues");
    await ui.showOnly("Pools");
    await ui.row("Pools", /^All pools.*3 running, 1 idle/).waitFor();
    await ui.row("Pools", /flocks here from workstations/).waitFor();
    await ui.screenshotInBothThemes("one view of the pools");
    await ui.widenSidebar(300);
  });

  it("a broken link shows its cause and cure, and leads to its report", async () => {
    const { ui, lab } = shared;
    const restore = await lab.override("desk", ["FLOCK_TO ="]);
    const broken = dashboard.link("Flocking to cluster", /Broken.*does not flock.*Cure: Add/s);
    await dashboard.refreshUntil(broken);
    // The dark one is docs/images/dashboard-links.png.
    await ui.screenshotInBothThemes("diagram with a broken link");
    await broken.getByRole("button").click();
    await ui.activeTab("Links.txt").waitFor();
    await ui.line("does not flock").waitFor();
    await restore();
    await ui.runCommand("Poolkeeper: Open Dashboard");
  });

  it("a pool that is cut off is named, and the others go on", async () => {
    const { ui, lab } = shared;
    await lab.cutOff("outside");
    await lab.output("condor_hold", ["-constraint", 'regexp("nowhere", unparse(Requirements))'], { user: "alice" });
    await dashboard.refreshUntil(dashboard.pool("outside", /Cut off.*Last known figures.*6 of 8/s));
    await dashboard.pool("workstations", /Answering.*1 held/).waitFor();
    await dashboard.link("Job route to outside", /Unknown|Broken/).waitFor();
    await dashboard.refreshUntil(dashboard.link("Flocking to cluster", /Working/));
    await ui.screenshotInBothThemes("diagram with a pool cut off");
    await ui.page.emulateMedia({ forcedColors: "active" });
    await dashboard.themed("high-contrast");
    await ui.page.setViewportSize({ width: 760, height: 1100 });
    await ui.screenshot("diagram narrow in high contrast");
    assert.ok(await dashboard.frame.locator("html").evaluate((page) => page.scrollWidth <= page.clientWidth));
    await ui.page.emulateMedia({ forcedColors: "none" });
    await ui.page.setViewportSize({ width: 1560, height: 900 });
    await lab.reconnect("outside");
  });

  it("Connect Pools asks about each pool, and shows the files", async () => {
    const { ui } = shared;
    async function choose(question, answer) {
      await ui.inputBox(question).waitFor();
      await ui.pick(answer);
    }
    await ui.runCommand("Poolkeeper: Connect Pools");
    await ui.enter("Your pool › Name", "lab");
    await ui.enter("Your pool › Central manager", "cm.example.org");
    await ui.enter("Your pool › Access point", "");
    await choose("Your pool › Behind NAT", /^no$/);
    await choose("Other pool: add one", /^yes/);
    await ui.enter("Other pool 1 › Name", "cluster");
    await choose("Other pool 1 › You run it", /^yes/);
    await ui.inputBox("Other pool 1 › Behind NAT").waitFor();
    await ui.screenshotInBothThemes("Connect Pools question");
    await ui.pick(/^nodes/);
    await ui.enter("Other pool 1 › Central manager", "head.example.org");
    await choose("Other pool 1 › Has a queue", /^yes/);
    await ui.enter("Other pool 1 › Access point", "");
    await choose("Other pool: add another", /^no/);
    await choose("Kind of set-up", /^mixed/);
    await ui.enter(": Meta collector", "");
    await ui.enter("Your account", "admin");
    await ui.enter("User: add one", "");
    await ui.pick("Preview the Files");
    await ui.inputBox("Connect pools: Files").waitFor();
    await ui.screenshotInBothThemes("Connect Pools files");
    await ui.pick(/config\.d.*cm\.example\.org/);
    await ui.line(/FLOCK_TO.*head\.example\.org/).waitFor();
  });
});
