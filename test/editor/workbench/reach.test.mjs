import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, it } from "mocha";
import { startLab } from "../../lab/index.mjs";
import { output } from "../../setup/command.mjs";
import { orSkip } from "../../setup/or-skip.mjs";
import { stopAtFirstFailure } from "./suite.mjs";
import { openWorkbench } from "./workbench.mjs";

const PASSPHRASE = "open sesame";
const SETTINGS = '{\n  "version": 1 // Keep this comment.\n}\n';

describe("From a laptop", () => {
  let lab, ui;
  stopAtFirstFailure();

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
    await ui.type("Where to log in", "-v");
    await ui.enter("leading dash", "far.lab.test");
    await ui.enter("Leave it empty", "");
    await ui.enter("What to call", "far");
    await ui.pick("Allow changes");
  });

  it("ssh's prompt is a password box, and declining it gives the cause", async () => {
    await ui.type("Enter passphrase", "half");
    const field = ui.field("Enter passphrase");
    assert.equal(await field.getAttribute("type"), "password");
    await ui.screenshotInBothThemes("ssh prompt");
    await field.press("Escape");
    await ui.dialog.getByText(/cancelled at its prompt/).waitFor();
    await ui.screenshotInBothThemes("add pool anyway");
    await ui.answer("Add Anyway");
    await ui.notification("Added pool far").waitFor();
    assert.match(await settings(), /Keep this comment.*\{ "name": "far", "ssh": "far.lab.test" \}.*Not yet saved/s);
  });

  it("the doctor logs in, and names the missing right", async () => {
    await ui.runCommand("Poolkeeper: Diagnose Pool Access");
    await ui.enter("Enter passphrase", PASSPHRASE);
    await ui.line(/denies\sADMINISTRATOR\sto\salice/).waitFor();
    await ui.screenshotInBothThemes("doctor");
  });

  it("the sidebar and a further pool use the same login", async () => {
    await ui.openSidebar();
    await ui.row("Queues", /far\.lab\.test/).waitFor();
    await ui.runCommand("Poolkeeper: Add Pool");
    await ui.pick("Through ssh");
    await ui.enter("Where to log in", "far.lab.test");
    await ui.enter("Leave it empty", "far.lab.test");
    await ui.type("What to call", "far");
    await ui.enter("already a pool", "watched");
    await ui.pick("Read-only");
    await ui.notification("Added pool watched").waitFor();
    await ui.row("Slots", /^watched/).waitFor();
    assert.match(await settings(), /"name": "watched".*"readOnly": true/);
  });
});
