import assert from "node:assert/strict";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { showGuest, startPilotsLab } from "./slurm.mjs";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("The Slurm view", { start: startPilotsLab }, (shared) => {
  const row = (name) => shared.ui.row("Slurm", name);
  const queued = (constraint) =>
    shared.lab.output("condor_q", ["-allusers", "-constraint", constraint, "-af", "Owner"]);
  let job;

  async function confirm(question, button) {
    const { ui } = shared;
    await ui.dialog.getByText(question).waitFor();
    await ui.screenshotInBothThemes(`Slurm dialog ${button}`);
    await ui.answer(button);
  }

  it("is closed at first, and leads to the recipe", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    await ui.view("Pools").getByText("No pool yet").waitFor();
    assert.equal(await ui.view("Slurm").locator(".pane-header").getAttribute("aria-expanded"), "false");
    await ui.showOnly("Slurm");
    await ui.widenSidebar(620);
    await ui.view("Slurm").getByRole("button", { name: "Set Up Slurm as a Guest" }).click();
    await ui.inputBox("Slurm").waitFor();
    await ui.screenshotInBothThemes("Slurm welcome");
    await ui.page.keyboard.press("Escape");
  });

  it("shows a waiting job, and offers nothing on a read-only pool", async () => {
    const { ui, lab } = shared;
    job = await lab.sbatch("alice", "sleep 600", "--job-name=fit", "--time=20", "--cpus-per-task=2", "--mem=1G");
    await showGuest(ui, lab, { readOnly: true });
    await row(/^\d+ fit, alice · without pilots/).waitFor();
    assert.deepEqual(await ui.actionsOf(row(/^Controller, not running/)), []);
    await ui.view("Slurm").hover();
    assert.equal(await ui.view("Slurm").getByRole("button", { name: "Launch slurmd Pilots" }).count(), 0);
  });

  it("launches the pilot that the job needs", async () => {
    const { ui, lab } = shared;
    await showGuest(ui, lab);
    await ui.clickAction(row(/^guest, 0 of 8 pilots.*campus$/), "Launch slurmd Pilots");
    await ui.pick("What the waiting jobs need");
    await confirm("Launch 1 slurmd pilot in pool campus?", "Launch Pilots");
    await row(/^guest-\w+, busy · 2 cores, 1 GiB · ep\d/).waitFor();
    await row(/^\d+ fit, running · alice/).waitFor();
    await ui.clickAction(row(/^guest-/), "Open Ad");
    await ui.activeTab(".job.ad").waitFor();
  });

  it("retires it from its row, and its job goes on", async () => {
    const { ui, lab } = shared;
    await ui.chooseFromMenu(row(/^guest-/), "Retire Pilot");
    await confirm(/^Retire guest-\w+ in pool campus/, "Retire");
    await row(/^guest-\w+, retiring/).waitFor();
    assert.equal((await lab.slurm("squeue", ["--noheader", "--format=%T"])).trim(), "RUNNING");
    await lab.slurm("scancel", [job]);
  });

  it("launches by size from the palette, and says what is wrong with a size", async () => {
    const { ui } = shared;
    await ui.runCommand("Launch slurmd Pilots");
    await ui.pick("Pilots of a given size");
    await ui.type("The size of each pilot", "1 core");
    await ui.inputBox("Write cores and memory").waitFor();
    await ui.enter("Launch slurmd Pilots", "1 core, 512 MB");
    await ui.enter("How many pilots", "2");
    await ui.dialog.getByText("Launch 2 slurmd pilots").waitFor();
    await ui.answer("Launch Pilots");
    await waitFor("two pilots", async () => (await queued("RequestCpus == 1")) === "pilot\npilot\n");
  });

  it("starts the controller as a job, and shows its decision", async () => {
    const { ui } = shared;
    await ui.clickAction(row(/^Controller, not running/), "Start Controller");
    await ui.choice("As a systemd unit").waitFor();
    await ui.screenshotInBothThemes("Slurm start");
    await ui.pick("As an HTCondor job");
    await confirm("start the controller", "Start Controller");
    await row(/^Controller, running on head.* · HTCondor job/).waitFor();
    await row(/^Last decision/).waitFor();
  });

  it("stops it from the view's title", async () => {
    const { ui } = shared;
    await ui.clickAction(ui.view("Slurm"), "More Actions");
    await ui.page.getByRole("menuitem", { name: "Stop Controller" }).hover();
    await ui.page.keyboard.press("Enter");
    await confirm("Stop the controller", "Stop Controller");
    await row(/^Controller, not running$/).waitFor();
    assert.equal(await queued("JobUniverse == 7 && JobStatus == 2"), "");
  });
});
