import assert from "node:assert/strict";
import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

const pools = [{ name: "campus" }, { name: "cluster", collector: "far.lab.test" }];
const files = {
  "poolkeeper.jsonc": JSON.stringify({ version: 1, pools }),
  "probe.sub":
    "executable = /bin/true\ntransfer_executable = false\nshould_transfer_files = yes\ninitialdir = /tmp\nbatch_name = probe\nrequirements = false\nqueue 3\n",
};

describeWorkbench("With two pools", { scenario: "two-pools", files }, (shared) => {
  const statuses = (name) =>
    shared.lab.output("condor_q", ["-allusers", "-constraint", `JobBatchName == "${name}"`, "-af", "JobStatus"]);
  const clearNotifications = () => shared.ui.runCommand("Notifications: Clear All Notifications");

  it("the Pools view and the status bar add them up", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    await ui.widenSidebar(480);
    await ui.showOnly("Pools");
    await ui.row("Pools", "All pools, 3 of 8 cores in use · 3 running, 2 idle, 1 held").waitFor();
    await ui.statusItem("3/8 cores").waitFor();
    await ui.row("Pools", "Users").click();
    await ui.row("Pools", /^alice@lab.test, .* factor 1000/).waitFor();
    await ui.screenshotInBothThemes("pools view");
  });

  it("a user's priority factor is set from their row", async () => {
    const { ui, lab } = shared;
    await ui.clickAction(ui.row("Pools", /^alice@lab.test/), "Set User Priority Factor");
    await ui.enter("Priority Factor", "250");
    await ui.answer("Set Factor");
    await ui.row("Pools", /^alice@lab.test, .* factor 250/).waitFor();
    assert.match(
      await lab.output("condor_userprio", ["-allusers", "-af", "Name", "PriorityFactor"]),
      /^alice@lab.test 250/m,
    );
    await clearNotifications();
  });

  it("a daemon's log opens from its row", async () => {
    const { ui } = shared;
    await ui.chooseFromMenu(ui.row("Pools", /^negotiator, node1/), "Show Daemon Log");
    await ui.activeTab("negotiator node1.lab.test.log").waitFor();
    await ui.line("Negotiation Cycle").waitFor();
  });

  it("slots are grouped, and filtered by a constraint that is checked first", async () => {
    const { ui } = shared;
    await ui.showOnly("Slots");
    await ui.clickAction(ui.view("Slots"), "Group Slots By");
    await ui.pick("State");
    await ui.row("Slots", "Claimed, 1 machine · 2 of 2 cores in use").click();
    await ui.row("Slots", /^slot1_2/).waitFor();

    await ui.clickAction(ui.view("Slots"), "Filter Slots");
    await ui.type("Filter Slots", "Memroy > 1000");
    await ui.inputBox(/Memory/).waitFor();
    await ui.screenshotInBothThemes("a misspelt filter");
    await ui.enter("Filter Slots", "Memory > 1000");
    await ui.row("Slots", "campus, 1 machine · 1 slot matching").waitFor();
    await ui.row("Slots", /^Claimed/).waitFor({ state: "detached" });
    await ui.screenshotInBothThemes("filtered slots");
    await ui.clickAction(ui.view("Slots"), "Clear Slot Filter");
    await ui.runCommand("Poolkeeper: Group Slots By");
    await ui.pick("No groups");
  });

  it("a slot opens its ad, and two are compared", async () => {
    const { ui } = shared;
    await ui.row("Slots", /^slot1_1/).click();
    await ui.activeTab("slot1_1@node1.lab.test.ad").waitFor();
    await ui.line('Activity = "Busy"').waitFor();
    await ui.row("Slots", /^slot1_2/).click({ modifiers: ["ControlOrMeta"] });
    await ui.chooseFromMenu(ui.row("Slots", /^slot1_2/), "Compare Ads");
    await ui.activeTab("slot1_1 ↔ slot1_2").waitFor();
    await ui.difference().waitFor();
    await ui.screenshotInBothThemes("two ads");
  });

  it("rows stay open and selected through a refresh", async () => {
    const { ui, lab } = shared;
    await ui.showOnly("Queues");
    await ui.row("Queues", /^simulation, 2 running/).click();
    await ui.row("Queues", /^1\.1, running/).click();
    await lab.output("condor_submit", ["-"], { user: "alice", input: "executable = /bin/true\nhold = true\nqueue\n" });
    await ui.clickAction(ui.view("Queues"), "Refresh");
    await ui.row("Queues", "alice, 2 running, 1 held").waitFor();
    assert.equal(await ui.row("Queues", /^1\.1, running/).getAttribute("aria-selected"), "true");
    await ui.row("Queues", /^Held, by reason/).click();
    await ui.row("Queues", /^2 × submitted on hold/).waitFor();
    await ui.screenshotInBothThemes("queues view");
  });

  it("the open file is submitted", async () => {
    const { ui } = shared;
    await ui.openFile("probe.sub");
    await ui.openSidebar();
    await ui.runCommand("Poolkeeper: Submit Job File");
    await ui.pick("node1.lab.test");
    await ui.dialog.waitFor();
    await ui.screenshot("dialog Submit");
    await ui.answer("Submit");
    await ui.row("Queues", "probe, 3 idle").waitFor();
    assert.equal(await statuses("probe"), "1\n1\n1\n");
    await clearNotifications();
  });

  it("a batch and a job are held together, and each has its outcome", async () => {
    const { ui } = shared;
    await ui.row("Queues", /^1\.1, running/).click();
    await ui.row("Queues", /^probe/).click({ modifiers: ["ControlOrMeta"] });
    await ui.chooseFromMenu(ui.row("Queues", /^probe/), "Hold Jobs");
    await ui.enter("Hold", "see [this](command:workbench.action.quit)");
    await ui.dialog.waitFor();
    await ui.screenshotInBothThemes("dialog Hold");
    await ui.answer("Hold");
    await ui.notification("Hold in campus: 4 done.").getByRole("button", { name: "Show Each" }).click();
    await ui.panel(/done\s+node1\.lab\.test#1\.1/).waitFor();
    assert.deepEqual([await statuses("probe"), await statuses("simulation")], ["5\n5\n5\n", "2\n5\n"]);
    await ui.row("Queues", "4 × see [this](command:workbench.action.quit)").waitFor();
    await ui.screenshotInBothThemes("a bulk action");
  });

  it("jobs are removed from the palette, and turn up in the history", async () => {
    const { ui } = shared;
    await ui.runCommand("Poolkeeper: Remove Jobs");
    await ui.pick("probe");
    await ui.screenshot("choosing jobs");
    await ui.page.keyboard.press("Enter");
    await ui.enter("Remove", "");
    await ui.answer("Remove");
    await ui.row("Queues", "probe, 2 held").waitFor();
    await ui.clickAction(ui.view("Queues"), "Filter Jobs");
    await ui.enter("Filter Jobs", "removed");
    await ui.row("Queues", "No job matches the filter.").waitFor();
    await ui.row("Queues", "History").click();
    await ui.row("Queues", /removed · admin · true/).waitFor();
  });
});
