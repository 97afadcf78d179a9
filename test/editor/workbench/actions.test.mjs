import assert from "node:assert/strict";
import { afterEach, before, it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

const files = { "poolkeeper.jsonc": JSON.stringify({ version: 1, pools: [{ name: "campus" }] }) };

describeWorkbench("An action asks what its offer says", { scenario: "two-pools", files }, (shared) => {
  const attribute = (id, name) => shared.lab.output("condor_q", ["-allusers", id, "-af", name]);
  const job = (pattern) => shared.ui.row("Queues", pattern);

  // A queue super user counts as one only after a first submission.
  before(() => shared.lab.output("condor_submit", ["-"], { input: "executable = /bin/true\nhold = true\nqueue\n" }));
  afterEach(() => shared.ui.runCommand("Notifications: Clear All Notifications"));

  it("an attribute and its value, which is checked as it is typed", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    await ui.showOnly("Queues");
    await job(/^simulation, 2 running/).click();
    await ui.chooseFromMenu(job(/^1\.1, running/), "Edit Job Attribute");
    await ui.enter("Edit Job Attribute (1/2)", "Budget");
    await ui.type("Edit Job Attribute (2/2)", "RequestMemroy * 2");
    await ui.inputBox("RequestMemory").waitFor();
    await ui.screenshotInBothThemes("a misspelt value");
    await ui.enter("Edit Job Attribute (2/2)", "6 * 7");
    await ui.answer("Edit");
    await ui.notification("Budget of").waitFor();
    assert.equal(await attribute("1.1", "Budget"), "42\n");
  });

  it("a number, and takes nothing else", async () => {
    const { ui } = shared;
    await ui.chooseFromMenu(job(/^1\.1, running/), "Set Job Priority");
    await ui.enter("Set Job Priority", "high");
    await ui.inputBox("Give a whole number").waitFor();
    await ui.enter("Set Job Priority", "-3");
    await ui.answer("Set Priority");
    await ui.notification("JobPrio of").waitFor();
    assert.equal(await attribute("1.1", "JobPrio"), "-3\n");
  });

  it("a choice", async () => {
    const { ui } = shared;
    await ui.chooseFromMenu(job(/^1\.1, running/), "Vacate Jobs");
    await ui.choice("Jobs are killed now").waitFor();
    await ui.screenshotInBothThemes("how fast to vacate");
    await ui.pick("Jobs are killed now");
    await ui.dialog.getByText("Each is killed at once.").waitFor();
    await ui.answer("Vacate");
    await ui.notification("has left its slot").waitFor();
  });

  it("or nothing at all", async () => {
    const { ui } = shared;
    await ui.showOnly("Pools");
    await ui.chooseFromMenu(ui.row("Pools", /^negotiator, node1/), "Reconfigure Daemons");
    await ui.dialog.waitFor();
    await ui.screenshotInBothThemes("dialog Reconfigure");
    await ui.answer("Reconfigure");
    await ui.notification(/negotiator/).waitFor();
  });
});
