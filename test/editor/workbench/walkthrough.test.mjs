import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("The first five minutes", {}, (shared) => {
  const walkthrough = () => shared.ui.page.locator(".gettingStartedContainer");
  const pageOfStep = () => shared.ui.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");

  async function openStep(title, heading) {
    await walkthrough().locator(".step-title", { hasText: title }).click();
    await pageOfStep().getByRole("heading", { name: heading }).waitFor();
  }

  async function offered(text) {
    const { page } = shared.ui;
    await page.keyboard.press("F1");
    await page.locator(".quick-input-widget input[type=text]").fill(`>Poolkeeper: ${text}`);
    await shared.ui.choice("Poolkeeper: Open Pool Settings").waitFor();
    const titles = await page.locator(".quick-input-list .monaco-list-row:visible").allInnerTexts();
    await page.keyboard.press("Escape");
    return titles.join("\n");
  }

  it("every view says what it is for, and the walkthrough has not opened by itself", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    for (const view of ["Slots", "Queues", "Slurm", "Virtual Machines", "Placeholders", "Pools"]) {
      await ui.showOnly(view);
      await ui.view(view).locator(".welcome-view-content .monaco-link, .monaco-button").first().waitFor();
    }
    assert.equal(await ui.page.locator(".editor-group-container .tab").count(), 0);
    assert.doesNotMatch(await offered(""), /Drain|Hold|Dashboard|Verify/);
  });

  it("the walkthrough opens from the Pools view, and each step has its page", async () => {
    const { ui } = shared;
    await ui.view("Pools").getByText("Get started").click();
    await walkthrough().getByRole("heading", { name: "Get Started with Poolkeeper", level: 2 }).waitFor();
    // A narrow editor leaves the pages out.
    await ui.runCommand("View: Toggle Primary Side Bar Visibility");
    await pageOfStep().getByRole("heading", { name: "Mistakes show as you type" }).waitFor();
    await ui.screenshotInBothThemes("walkthrough");
    await openStep("Set up something new", "Recipes");
    await ui.screenshot("walkthrough recipes");
    await openStep("Browse and run it", "What is in a pool");
    await openStep("Add a pool", "Four ways to a pool");
    await ui.screenshot("walkthrough pools");
  });

  it("its example has the two mistakes that it promises", async () => {
    const { ui } = shared;
    await openStep("Check a file", "Mistakes show as you type");
    await walkthrough().getByText("Try an Example").click();
    await ui.squiggle("error").waitFor();
    await ui.squiggle("warning").waitFor();
  });

  it("the first pool brings its commands to the palette, though the sidebar is hidden", async () => {
    const { ui } = shared;
    await ui.writePools({ name: "campus" });
    await ui.runCommand("Poolkeeper: Refresh");
    await ui.runCommand("Poolkeeper: Filter Slots");
    await ui.inputBox("Filter Slots").waitFor();
    await ui.page.keyboard.press("Escape");
  });

  it("a pool that cannot be asked leaves the Virtual Machines view its welcome", async () => {
    const { ui } = shared;
    await ui.writePools({ name: "campus" });
    await ui.runCommand("View: Toggle Primary Side Bar Visibility");
    await ui.clickAction(ui.view("Pools"), "Refresh");
    await ui.row("Pools", /condor_status/).waitFor();
    await ui.showOnly("Virtual Machines");
    await ui.view("Virtual Machines").getByRole("button", { name: "Set Up a VM Pool" }).waitFor();
  });

  it("a question to a pool that hangs can be cancelled", async () => {
    const { ui } = shared;
    const programs = ui.sandbox.withoutCondor.PATH;
    await mkdir(programs);
    await writeFile(join(programs, "condor_status"), "#!/bin/sh\nexec /bin/sleep 300\n", { mode: 0o755 });
    await ui.writePools({ name: "silent", deadline: 300 });
    await ui.runCommand("Poolkeeper: Explain Why a Job Waits");
    const progress = ui.progress("Querying the pools");
    await progress.waitFor();
    await ui.screenshotInBothThemes("a slow question");
    await progress.getByRole("button", { name: "Cancel" }).click();
    await ui.statusItem("Querying the pools").waitFor({ state: "detached" });
    assert.equal(await ui.page.locator(".notification-toast .codicon-error").count(), 0);
  });
});
