import assert from "node:assert/strict";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("With a live pool", { scenario: "pool" }, (shared) => {
  /** Asks the startd itself, since the collector's copy lags. */
  async function isDraining() {
    const { lab } = shared;
    return (await lab.output("condor_status", ["-direct", lab.machine, "-af", "Draining"])).includes("true");
  }

  const machineRow = (state) => shared.ui.row("Slots", `${shared.lab.machine}, ${state}`);

  async function answerDrainQuestions() {
    await shared.ui.pick("Graceful");
    await shared.ui.pick("Stay out of service");
    await shared.ui.enter("Drain Machine (3/3)", "new disks");
  }

  async function startDrain() {
    await shared.ui.clickAction(machineRow(""), "Drain Machine");
    await answerDrainQuestions();
  }

  async function confirm(button, { draining }) {
    const { ui, lab } = shared;
    assert.ok((await ui.dialog.locator(".dialog-message-text").innerText()).includes(lab.machine));
    assert.match(await ui.dialog.innerText(), /This will run:\s+\S*condor_drain /);
    await ui.screenshot(`dialog ${button}`);
    await ui.answer(button);
    await ui.notification(lab.machine).waitFor();
    assert.equal(await isDraining(), draining);
    await ui.runCommand("Notifications: Clear All Notifications");
    await machineRow("draining").waitFor({ state: draining ? "visible" : "detached" });
  }

  it("the sidebar shows its daemons, slots and jobs", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    await ui.row("Pools", /^local/).waitFor();
    await ui.row("Pools", /^negotiator/i).waitFor();
    await machineRow("free: 1 of 4 cores, 2.5 GiB · alice, bob").waitFor();
    await ui.row("Slots", /Claimed\/Busy · alice/).waitFor();
    await ui.row("Queues", /3 running, 2 idle, 2 held/).waitFor();
  });

  it("a row offers only what can be done to it", async () => {
    const { ui } = shared;
    assert.deepEqual(await ui.actionsOf(machineRow("")), ["Drain Machine...", "Open Ad"]);
    assert.deepEqual(await ui.actionsOf(ui.row("Slots", /^slot1/)), ["Open Ad"]);
  });

  it("dismissing the dialog changes nothing", async () => {
    const { ui } = shared;
    await startDrain();
    await ui.answer("Cancel");
    await startDrain();
    await ui.dialog.waitFor();
    await ui.page.keyboard.press("Escape");
    // By the time a further plan has been made, anything that the first two set off would have arrived.
    await startDrain();
    await ui.dialog.waitFor();
    assert.equal(await isDraining(), false);
    await ui.answer("Cancel");
  });

  it("the machine is drained from its row", async () => {
    await startDrain();
    await confirm("Drain", { draining: true });
    assert.deepEqual(await shared.ui.actionsOf(machineRow("draining")), ["Cancel Drain...", "Open Ad"]);
  });

  it("the drain is cancelled from the row's menu", async () => {
    await shared.ui.chooseFromMenu(machineRow("draining"), "Cancel Drain");
    await confirm("Stop Draining", { draining: false });
  });

  it("the machine is drained from the palette", async () => {
    await shared.ui.runCommand("Poolkeeper: Drain Machine");
    await shared.ui.pick(shared.lab.machine);
    await answerDrainQuestions();
    await confirm("Drain", { draining: true });
  });

  it("the drain is cancelled from the palette", async () => {
    await shared.ui.runCommand("Poolkeeper: Cancel Drain");
    await shared.ui.pick(shared.lab.machine);
    await confirm("Stop Draining", { draining: false });
  });

  it("a pool that is made read-only behind the dialog's back is left alone", async () => {
    const { ui } = shared;
    await startDrain();
    await ui.dialog.waitFor();
    await ui.writePools({ name: "local", readOnly: true });
    await ui.answer("Drain");
    await ui.notification("nothing was done", "error").waitFor();
    await ui.row("Slots", /^local.*read-only/).waitFor();
    assert.equal(await isDraining(), false);
    await ui.runCommand("Notifications: Clear All Notifications");
  });

  it("a long list comes a page at a time", async () => {
    const { ui, lab } = shared;
    const input = "executable = /bin/true\nhold = true\nqueue 248\n";
    const [cluster] = (await lab.output("condor_submit", ["-terse", "-"], { user: "bob", input })).split(".");
    await ui.clickAction(ui.view("Queues"), "Refresh");
    await ui.row("Queues", /250 held/).waitFor();

    await ui.scrollToEnd("Queues");
    await ui.row("Queues", `Cluster ${cluster}, 248 held`).click();
    await ui.row("Queues", `${cluster}.0, held`).waitFor({ state: "attached" });
    await ui.scrollToEnd("Queues");
    await ui.row("Queues", "Show more 200 of 248 shown").click();
    await ui.row("Queues", "Show more").waitFor({ state: "detached" });
    await ui.scrollToEnd("Queues");
    await ui.row("Queues", `${cluster}.247, held`).waitFor();
  });

  it("a pool that cannot be chosen says why, in plain text", async () => {
    const { ui } = shared;
    await ui.writePools({ name: "campus" }, { name: "$(bug)", readOnly: true });
    await ui.clickAction(ui.view("Pools"), "Refresh");
    await ui.row("Pools", /^campus/).waitFor();

    await ui.runCommand("Poolkeeper: Drain Machine");
    assert.match((await ui.choice("read-only").innerText()).replaceAll("\u200b", ""), /\$\(bug\)/);
    await ui.screenshot("choosing a machine");
    await ui.page.keyboard.press("Escape");
  });

  it("the views come back after the server is killed", async () => {
    const { ui } = shared;
    await ui.writePools({ name: "reborn" });
    const [killed] = await ui.serverProcesses();
    process.kill(killed, "SIGKILL");
    await waitFor("a new server", async () => (await ui.serverProcesses()).some((pid) => pid !== killed));
    await ui.row("Slots", "reborn, 1 machine").waitFor();
  });

  it("a dead collector is a row that says so, above the last good data", async () => {
    const { ui, lab } = shared;
    await lab.stopDaemon("collector");
    await ui.clickAction(ui.view("Slots"), "Refresh");
    await ui.row("Slots", /collector.*showing data from/i).waitFor();
    await ui.row("Slots", /^reborn, stale/).waitFor();
    assert.deepEqual(await ui.actionsOf(machineRow("")), ["Open Ad"]);
  });
});
