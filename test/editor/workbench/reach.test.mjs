import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, it } from "mocha";
import { startLab } from "../../lab/index.mjs";
import { output } from "../../setup/command.mjs";
import { orSkip } from "../../setup/or-skip.mjs";
import { inputBox } from "./input-box.mjs";
import { openWorkbench } from "./workbench.mjs";

const PASSPHRASE = "open sesame";
const SETTINGS = '{\n  "version": 1 // Keep this comment.\n}\n';

describe("From a laptop", function () {
  let lab, ui;
  // A step starts where the last one ended.
  this.bail(true);

  before(async function () {
    lab = await orSkip(this, startLab({ hosts: { far: { daemons: ["collector", "schedd"], sshd: true } } }));
    const env = await lab.laptop("alice");
    await output("ssh-keygen", ["-p", "-P", "", "-N", PASSPHRASE, "-f", join(env.HOME, ".ssh/far")]);
    ui = await orSkip(this, openWorkbench({ lab: { env }, files: { "poolkeeper.jsonc": SETTINGS } }));
  });
  after(async () => {
    await ui?.screenshot("From a laptop");
    await ui?.close();
    await lab?.stop();
  });

  const settings = () => readFile(join(ui.sandbox.folder, "poolkeeper.jsonc"), "utf8");

  it("Add Pool has unsaved settings saved first, and checks what is typed", async () => {
    await ui.openFile("poolkeeper.jsonc");
    await ui.line(/Keep\sthis/).click();
    await ui.replaceText(`${SETTINGS}// Not yet saved.`);
    await ui.savedTab().waitFor({ state: "detached" });
    await ui.runCommand("Poolkeeper: Add Pool");
    await ui.answer("Save and Continue");
    await ui.choice("Through ssh").waitFor();
    await ui.screenshotInBothThemes("add pool");
    await ui.pick("Through ssh");
    await inputBox(ui, "Where to log in").type("-v");
    await inputBox(ui, "leading dash").submit("far.lab.test");
    await inputBox(ui, "Leave it empty").submit("");
    await inputBox(ui, "What to call").submit("far");
    await ui.pick("Allow changes");
  });

  it("ssh's prompt is a password box, and declining it gives the cause", async () => {
    const box = inputBox(ui, "Enter passphrase");
    await box.type("half");
    assert.equal(await box.field.getAttribute("type"), "password");
    await ui.screenshotInBothThemes("ssh prompt");
    await box.field.press("Escape");
    await ui.dialog.getByText(/cancelled at its prompt/).waitFor();
    await ui.screenshotInBothThemes("add pool anyway");
    await ui.answer("Add Anyway");
    await ui.notification("Added pool far").waitFor();
    assert.match(await settings(), /Keep this comment.*\{ "name": "far", "ssh": "far.lab.test" \}.*Not yet saved/s);
  });

  it("the doctor logs in, and names the missing right", async () => {
    await ui.runCommand("Poolkeeper: Diagnose Pool Access");
    await inputBox(ui, "Enter passphrase").submit(PASSPHRASE);
    await ui.line(/denies\sADMINISTRATOR\sto\salice/).waitFor();
    await ui.screenshotInBothThemes("doctor");
  });

  it("the sidebar and a further pool use the same login", async () => {
    await ui.openSidebar();
    await ui.row("Queues", /far\.lab\.test/).waitFor();
    await ui.runCommand("Poolkeeper: Add Pool");
    await ui.pick("Through ssh");
    await inputBox(ui, "Where to log in").submit("far.lab.test");
    await inputBox(ui, "Leave it empty").submit("far.lab.test");
    await inputBox(ui, "What to call").type("far");
    await inputBox(ui, "already a pool").submit("watched");
    await ui.pick("Read-only");
    await ui.notification("Added pool watched").waitFor();
    await ui.row("Pools", /^watched/).waitFor();
    assert.match(await settings(), /"name": "watched".*"readOnly": true/);
  });
});
