import assert from "node:assert/strict";
import { it } from "mocha";
import { submitBatch } from "../../lab/jobs.mjs";
import { describeWorkbench } from "./suite.mjs";

const scenario = {
  hosts: { node1: { daemons: ["collector", "negotiator", "schedd", "startd"] } },
  jobs: [{ owner: "alice", state: "running", submit: { request_cpus: 2 } }],
};

describeWorkbench("The drain planner", { scenario }, (shared) => {
  const press = (notification, name) => notification.getByRole("button", { name }).click();
  const isDraining = async () =>
    (await shared.lab.output("condor_status", ["-direct", shared.lab.machine, "-af", "Draining"])).includes("true");
  const progress = () => shared.ui.page.locator(".notification-toast", { hasText: "1 job left" });

  it("plans room for a job, and promises nothing", async () => {
    const { ui, lab } = shared;
    await submitBatch(lab, { owner: "bob", state: "idle", count: 2, submit: { request_cpus: 4, batch_name: "wide" } });
    await ui.openSidebar();
    await ui.row("Pools", /^local/).waitFor();
    await ui.showOnly("Queues");
    await ui.row("Queues", /^wide, 2 idle/).click();
    await ui.chooseFromMenu(ui.row("Queues", /^2\.0, idle/), "Make Room for a Job");
    await ui.pick("Lose the least work");
    await ui.line("negotiator gives it").waitFor();
    await ui.notification("Drain node1.lab.test").waitFor();
    assert.equal(await isDraining(), false);
  });

  async function askForAMachine() {
    const { ui } = shared;
    await ui.runCommand("Notifications: Clear All Notifications");
    await ui.runCommand("Plan a Drain");
    await ui.pick("Whole machines");
    await ui.enter("How many machines", "1");
    await ui.enter("The least that each must have", "4 cores");
    await ui.enter("A constraint on their slots", "");
    await ui.pick("Free soonest");
  }

  it("drains a whole machine, which goes on when the following is cancelled", async () => {
    const { ui } = shared;
    await askForAMachine();
    await ui.line("free 1 whole machine").waitFor();
    await press(ui.notification("Drain node1.lab.test"), "Drain...");
    await ui.answer("Drain");
    await press(progress(), "Cancel");
    await ui.notification("The drains go on").waitFor();
    assert.equal(await isDraining(), true);
  });

  it("follows it again, and says when the machine is empty", async () => {
    const { ui, lab } = shared;
    await askForAMachine();
    await press(ui.notification("No new drain is needed"), "Follow");
    await progress().waitFor();
    await lab.output("condor_rm", ["alice"], { user: "alice" });
    await ui.notification("Empty now: node1.lab.test").waitFor();
  });
});
