import assert from "node:assert/strict";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { failALaunch, joinAGuest, startFleetLab, submitPayloads, writeFleet } from "../../support/vm-view.mjs";
import { describeWorkbench } from "./suite.mjs";

const VIEW = "Virtual Machines";

describeWorkbench("The Virtual Machines view", { start: () => startFleetLab({ caps: { guests: 2 } }) }, (shared) => {
  const row = (name) => shared.ui.row(VIEW, name);
  let guest;

  async function show(changes) {
    const { ui, lab } = shared;
    await writeFleet(ui.sandbox.folder, lab, changes);
    await ui.clickAction(ui.view(VIEW), "Refresh");
  }

  it("leads to the recipes, and with a pool to Submit VM Job", async () => {
    const { ui } = shared;
    const button = (name) => ui.view(VIEW).getByRole("button", { name, exact: true });
    await ui.openSidebar();
    await ui.view("Pools").getByText("No pool yet").waitFor();
    await ui.showOnly(VIEW);
    await ui.widenSidebar(700);
    await button("Set Up a VM Pool").click();
    await ui.inputBox(/VM pool/i).waitFor();
    await ui.page.keyboard.press("Escape");
    assert.equal(await button("Submit VM Job").count(), 0);
    await show({ fleet: false });
    await button("Submit VM Job").click();
    await ui.pick("Pool campus");
    await ui.choice("QEMU on Windows").waitFor();
    await ui.screenshotInBothThemes("VMs welcome");
    await ui.page.keyboard.press("Escape");
  });

  it("guides a submission, refuses a bad image at once, and goes back", async () => {
    const { ui, lab } = shared;
    await show();
    await ui.clickAction(row(/0 of 2 guests/), "Submit VM Job");
    await ui.pick("QEMU on Linux, emulating");
    await ui.type("Job: Image", "guest.qcow2");
    await ui.inputBox("Give an absolute path").waitFor();
    await ui.enter("Job: Image", "/etc/passwd");
    await ui.inputBox("The image /etc/passwd on ap").waitFor();
    await ui.screenshotInBothThemes("VMs bad image");
    await ui.enter("Job: Image", lab.entry.image);
    await ui.enter("Job: Memory", "1G");
    await ui.inputBox("Job: Cores").getByRole("button", { name: "Back" }).click();
    assert.equal(await ui.field("Job: Memory").inputValue(), "1G");
    await ui.page.keyboard.press("Enter");
    await ui.enter("Job: Cores", "1");
    await ui.pick("NAT");
    await ui.enter("Job: Count", "5000");
    await ui.choice("1 of 1 host could run it").waitFor();
    await ui.line("universe = vanilla").waitFor();
    await ui.screenshotInBothThemes("VMs review");
    await ui.pick("Submit...");
    await ui.dialog.getByText("Submit 5000 guests in pool campus?").waitFor();
    await ui.screenshot("VMs confirmation");
    await ui.answer("Submit");
    await row(/2 in the queue, 4998 to submit/).waitFor();
  });

  it("ties a guest to its slot and payload", async () => {
    const { ui, lab } = shared;
    guest = await joinAGuest(lab);
    await submitPayloads(lab, 3);
    // A slow machine polls seldom, so the view is refreshed once there is something to see.
    await waitFor("a payload", async () => (await lab.vmPoolStatus("-af", "Activity")).includes("Busy"));
    await show();
    await row(/payload · alice/).click();
    await ui.activeTab(".job.ad").waitFor();
  });

  it("cancels the request from the palette, and removes a guest from its row", async () => {
    const { ui } = shared;
    await ui.runCommand("Cancel Request");
    await ui.pick("4998 to submit");
    await ui.answer("Cancel Request");
    await row(/^Requests/).waitFor({ state: "detached" });
    await ui.clickAction(row(`${guest}, busy`), "Remove Guest");
    await ui.answer("Remove");
    await row(`${guest}, busy`).waitFor({ state: "detached" });
  });

  it("offers the cure for a host, but nothing in a read-only pool", async () => {
    const { ui, lab } = shared;
    await failALaunch(lab);
    await show();
    await ui.clickAction(row(/^vmhost.*VMGAHP/), "Return Host to VM Service");
    await ui.dialog.getByText("Restore VM service").waitFor();
    await ui.screenshotInBothThemes("VMs cure");
    await ui.answer("Cancel");
    await show({ pool: { readOnly: true } });
    await row(/of 2 guests.*read-only$/).waitFor();
    assert.deepEqual(await ui.actionsOf(row(/of 2 guests.*read-only$/)), []);
    assert.deepEqual(await ui.actionsOf(row(/^Controller, not running/)), []);
  });

  it("submits a VM job with no fleet", async () => {
    const { ui, lab } = shared;
    const launchers = () =>
      lab.output("condor_q", ["-allusers", "-constraint", "PoolkeeperGuestMemory == 256", "-af", "PoolkeeperLauncher"]);
    await show({ fleet: false });
    await row(/of 2 guests/).waitFor({ state: "detached" });
    await ui.runCommand("Poolkeeper: Submit VM Job");
    await ui.pick("Pool campus");
    await ui.pick("QEMU on Linux, emulating");
    await ui.enter("Job: Image", lab.entry.image);
    await ui.enter("Job: Memory", "256M");
    await ui.enter("Job: Cores", "1");
    await ui.pick("NAT");
    await ui.enter("Job: Count", "2");
    await ui.pick("Submit...");
    await ui.dialog.waitFor();
    await ui.screenshotInBothThemes("VMs with no fleet");
    await ui.answer("Submit");
    await waitFor("the VM jobs", async () => (await launchers()) === "qemu\nqemu\n");
  });
});
