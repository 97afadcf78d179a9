import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { NOTEBOOK, showStock, startPlaceholdersLab, submitNotebook, VIEW } from "./notebooks.mjs";
import { describeWorkbench } from "./suite.mjs";

const STOCK = { sizes: [{ count: 2, memoryMiB: 1024, diskMiB: 16 }] };
const FILES = { "notebook.sub": NOTEBOOK, "poolkeeper.jsonc": '{ "version": 1 }', "out/notes.txt": "" };

describeWorkbench("Notebooks", { start: () => startPlaceholdersLab(4), files: FILES }, (shared) => {
  const row = (name) => shared.ui.row(VIEW, name);
  const jobRow = (id, state) => shared.ui.row("Queues", new RegExp(`^${id}, ${state}`));
  const clearNotifications = () => shared.ui.runCommand("Notifications: Clear All Notifications");

  async function running(constraint) {
    const args = ["-allusers", "-constraint", `JobStatus == 2 && ${constraint}`, "-af:j", "JobUniverse"];
    return (await shared.lab.output("condor_q", args)).match(/^\d+\.\d+/gm) ?? [];
  }
  const placeholders = () => running('JobUniverse == 5 && JobBatchName =?= "poolkeeper-interactive-notebooks"');
  const batch = () => running('Owner == "bob"');

  /** Gives the dialog's text. A button may lead to another dialog. */
  async function answer(question, button) {
    const { ui } = shared;
    await ui.dialog.getByText(question).waitFor();
    const text = await ui.dialog.innerText();
    await ui.screenshotInBothThemes(`Notebooks dialog ${button}`);
    await ui.dialog.getByRole("button", { name: button, exact: true }).click();
    await ui.dialog.getByText(question).waitFor({ state: "detached" });
    return text;
  }

  it("the view is closed at first, leaves the others their room, and leads to the recipe", async () => {
    const { ui } = shared;
    const recipe = "Slots for notebooks";
    await ui.openSidebar();
    await ui.view("Pools").getByText("No pool yet").waitFor();
    assert.equal(await ui.view(VIEW).locator(".pane-header").getAttribute("aria-expanded"), "false");
    const heights = await Promise.all(
      ["Pools", "Slots", "Queues"].map(async (name) => (await ui.view(name).boundingBox()).height),
    );
    assert.ok(Math.min(...heights) > ui.page.viewportSize().height / 5, `The open views are ${heights} high.`);

    await ui.showOnly(VIEW);
    await ui.widenSidebar(620);
    await ui.view(VIEW).getByRole("button", { name: "Set Up for Notebooks" }).click();
    await ui.inputBox(`${recipe}: Attribute`).getByRole("button", { name: "All Answers" }).click();
    await ui.type(`${recipe}: Answers`, "Placeholders");
    await ui.pick("Placeholders");
    await ui.pick(/^yes/i);
    await ui.choice("Count").waitFor();
    await ui.screenshotInBothThemes("Notebooks recipe");
    await ui.type(`${recipe}: Answers`, "Preview");
    await ui.pick("Preview the Files");
    await ui.type(`${recipe}: Files`, "slots.conf");
    await ui.pick("slots.conf");
    await ui.line("IsNotebook").waitFor();
  });

  it("the recipe's files and its entry are written", async () => {
    const { ui } = shared;
    const read = (name) => readFile(join(ui.sandbox.folder, name), "utf8");
    await ui.statusItem("Continue Set-Up").click();
    await ui.writeRecipeTo("out");
    await ui.dialog.getByRole("button", { name: "Write", exact: true }).click();
    await ui.answer("Add");
    await waitFor("the entry", async () => (await read("poolkeeper.jsonc")).includes('"interactive"'));
    assert.match(await read("out/INSTRUCTIONS.md"), /notebook-slots\.conf/);
  });

  it("the view warns of a missing user record, and offers nothing on a read-only pool", async () => {
    const { ui } = shared;
    await showStock(ui, STOCK, { readOnly: true });
    await row(/^1 core, 1 GiB, admin · 0 of 2 ready/).waitFor();
    await row(/no user record/).waitFor();
    assert.deepEqual(await ui.actionsOf(row(/^notebooks, 0 of 2 ready · shared/)), []);
    assert.deepEqual(await ui.actionsOf(row(/^Controller, not running/)), []);
  });

  it("placeholders are submitted and removed by hand, and the controller refills them", async () => {
    const { ui, lab } = shared;
    await showStock(ui, STOCK);
    await ui.clickAction(row(/^notebooks.*campus$/), "Submit Missing Placeholders");
    await answer(/^Submit 2 placeholders/, "Submit Placeholders");
    await ui.clickAction(row(/^1\.0, /), "Remove Placeholder");
    await answer(/^Remove 1\.0/, "Remove");
    await ui.clickAction(row(/^Controller, not running/), "Start Controller");
    await ui.pick("As an HTCondor job");
    await answer("start the controller", "Start Controller");
    await waitFor("the refill", async () => (await placeholders()).length === 2);
    await lab.fill(2);
    await ui.clickAction(ui.view(VIEW), "Refresh");
    await row(/^notebooks, 2 of 2 ready/).waitFor();
    await row(/^1\.1, ready · node1\.lab\.test/).waitFor();
    await row(/^Last decision/).waitFor();
    await row(/^Idle core-hours, .* 336 a week/).waitFor();
    assert.equal(await row(/no user record/).count(), 0);
    await clearNotifications();
    await ui.screenshotInBothThemes("Notebooks view");

    await ui.clickAction(row(/^Controller, running/), "Stop Controller");
    await answer("Stop the controller", "Stop Controller");
    await row(/^Controller, not running/).waitFor();
  });

  it("an idle job runs now from its row, in the place of the placeholder that the dialog names", async () => {
    const { ui, lab } = shared;
    const [before, working] = [await placeholders(), await batch()];
    // On a full pool, nothing but Run Now starts it.
    const id = await submitNotebook(lab, "alice");
    await ui.showOnly("Queues");
    await ui.clickAction(ui.view("Queues"), "Refresh");
    await ui.row("Queues", /^alice/).click();
    await ui.clickAction(jobRow(id, "idle"), "Run Now");
    const [, used] = /Placeholder (\S+) of admin/.exec(await answer(`Run now ${id} in pool campus?`, "Run Now"));
    await ui.notification(`${id} is running on slot1_`).waitFor();
    await ui.screenshotInBothThemes("Notebooks started");
    assert.deepEqual(await running('Owner == "alice"'), [id]);
    assert.deepEqual([await placeholders(), await batch()], [before.filter((each) => each !== used), working]);
    assert.ok(!(await ui.actionsOf(jobRow(id, "running"))).includes("Run Now..."));
  });

  it("a submit file takes the last placeholder, and the next time one is started for it", async () => {
    const { ui, lab } = shared;
    async function submit() {
      await clearNotifications();
      await ui.runCommand("Poolkeeper: Run Now");
      await ui.enter("The folder on node1", "");
      await answer(/^Submit and run now/, "Run Now");
    }
    await ui.openFile("notebook.sub");
    await submit();
    await ui.notification(/is running on slot1_.*placeholder/s).waitFor();
    assert.deepEqual(await placeholders(), []);

    await submit();
    await answer(/^No placeholder fits/, "Start a Placeholder...");
    await answer(/^Start 1 placeholder/, "Start Placeholder");
    await ui.notification("Try again in").waitFor();
    assert.equal((await running('Owner == "admin" && IsNotebook')).length, 1);
    const onDemand = ["-constraint", 'PoolkeeperName =?= "on-demand"', "-af", "Owner"];
    assert.equal(await lab.output("condor_q", onDemand), "admin\n");
  });

  it("with none left, a job is evicted only with consent that is not withdrawn", async () => {
    const { ui, lab } = shared;
    const id = await submitNotebook(lab, "alice");
    const everyone = await running("JobUniverse == 5");
    async function choose(button) {
      await ui.clickAction(jobRow(id, "idle"), "Run Now");
      return answer(`No placeholder fits ${id}.`, button);
    }
    await clearNotifications();
    await ui.openSidebar();
    await ui.clickAction(ui.view("Queues"), "Refresh");
    // A view that was hidden may have closed its rows.
    const owner = ui.row("Queues", /^alice, 1 running, 1 idle/);
    if ((await owner.getAttribute("aria-expanded")) !== "true") await owner.click();
    await ui.runCommand("View: Close All Editors");
    await ui.runCommand("Poolkeeper: Run Now");
    await ui.type("", "alice");
    await ui.choice(id).waitFor();
    await ui.screenshotInBothThemes("Notebooks choosing a job");
    await ui.pick(id);
    await answer(`No placeholder fits ${id}.`, "Leave It Queued");
    await choose("Evict...");
    // A schedd that hangs keeps the progress there to be cancelled.
    await ui.dialog.getByText(`Run now ${id}`).waitFor();
    await lab.signal("schedd", "SIGSTOP");
    await ui.answer("Evict and Run");
    await ui.progress("Evict and Run in campus").getByRole("button", { name: "Cancel" }).click();
    await lab.signal("schedd", "SIGCONT");
    await ui.notification(`${id} was not started now`, "error").waitFor();
    assert.deepEqual(await running("JobUniverse == 5"), everyone);

    await choose("Evict...");
    const [, victim] = /Job (\S+) of .* is killed/.exec(await answer(`Run now ${id}`, "Evict and Run"));
    await ui.notification(new RegExp(`${id} is running.*job ${victim} of`, "s")).waitFor();
    assert.deepEqual(
      new Set(await running("JobUniverse == 5")),
      new Set([...everyone, id].filter((each) => each !== victim)),
    );
  });

  it("a slow start is explained for a job, an owner and a constraint", async () => {
    const { ui } = shared;
    await clearNotifications();
    await ui.chooseFromMenu(jobRow("\\d+\\.0", "running"), "Why Is the Start Slow?");
    await ui.line(/^Job\s\d+\.0:/).waitFor();
    await ui.chooseFromMenu(ui.row("Queues", /^bob/), "Why Is the Start Slow?");
    await ui.line(/^Jobs\swith\sOwner\s=\?=\s"bob":/).waitFor();
    await ui.screenshotInBothThemes("Notebooks report");
    await ui.runCommand("Poolkeeper: Why Is the Start Slow?");
    await ui.type("Why Is the Start Slow?", "IsNotebook &&");
    await ui.inputBox("Why Is the Start Slow?").locator(".monaco-inputbox.error").waitFor();
    await ui.type("Why Is the Start Slow?", "IsNotebook =?= true");
    await ui.inputBox("for which this is true").waitFor();
    await ui.page.keyboard.press("Enter");
    await ui.line(/Submission\sto\sexecution\s+3\s/).waitFor();
  });

  it("of two negotiators, a factor reaches the one that the row is under", async () => {
    const { ui, lab } = shared;
    const { files, instructions } = lab.recipe({ negotiator: "dedicated" });
    const onManager = ({ machine }) => machine === "central-manager";
    await lab.follow({ files: files.filter(onManager), instructions: instructions.filter(onManager) });
    const names = () => lab.output("condor_status", ["-negotiator", "-af", "Name"]);
    const dedicated = await waitFor("the second negotiator", async () => /^notebook.*/im.exec(await names())?.[0]);
    async function factorAt(negotiator) {
      const listing = await lab.output("condor_userprio", [
        "-name",
        negotiator,
        "-allusers",
        "-af",
        "Name",
        "PriorityFactor",
      ]);
      return /^bob@lab.test (\d+)/m.exec(listing)?.[1];
    }
    await waitFor("it to know bob", () => factorAt(dedicated));

    await ui.showOnly("Pools");
    await ui.row("Pools", "Users").click();
    // Its tooltip would cover the next row.
    await ui.page.mouse.move(0, 0);
    await ui.row("Pools", `${dedicated}, serves slots where`).waitFor();
    await ui.row("Pools", /^node1.lab.test, serves/).click();
    await ui.clickAction(ui.row("Pools", /^bob@lab.test/), "Set User Priority Factor");
    await ui.enter("Priority Factor", "250");
    await answer(`for ${dedicated}#bob@lab.test in pool`, "Set Factor");
    await ui.row("Pools", /^bob@lab.test, .* factor 250/).waitFor();
    assert.deepEqual([await factorAt(dedicated), await factorAt("node1.lab.test")], ["250", "1000"]);
  });
});
