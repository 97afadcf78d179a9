import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { describeWorkbench } from "./suite.mjs";

const MARKUP = "[run](command:workbench.action.files.newUntitledFile)";

describeWorkbench("With no HTCondor", { files: { "notes.txt": "Not ours\n" } }, (shared) => {
  it("no server runs until it is needed", async () => {
    const { ui } = shared;
    await ui.openFile("notes.txt");
    await ui.runCommand("Developer: Show Running Extensions");
    await ui.page.getByText("Poolkeeper for HTCondor").waitFor();
    assert.deepEqual(await ui.serverProcesses(), []);
  });

  it("a broken START and a misspelt knob are underlined", async () => {
    const { ui } = shared;
    await ui.openFile("config.d/20-policy.conf");
    await ui.squiggle("error").waitFor();
    await ui.squiggle("warning").waitFor();
  });

  it("a knob and an attribute are completed", async () => {
    const { ui } = shared;
    await ui.page.keyboard.press("ControlOrMeta+End");
    await ui.page.keyboard.type("\nWANT_SUSP");
    await ui.suggestion("WANT_SUSPEND").click();
    await ui.page.keyboard.press("End");
    await ui.page.keyboard.type(" = KeyboardI");
    await ui.suggestion("KeyboardIdle").click();
    await ui.line(/^WANT_SUSPEND\s=\sKeyboardIdle$/).waitFor();
  });

  it("the sidebar says how to add a pool", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    await ui.view("Pools").getByText("No pool yet").waitFor();
    await ui.view("Slots").getByText("add a pool").waitFor();
    await ui.view("Queues").getByText("add a pool").waitFor();
  });

  it("a pool appears when its settings are saved", async () => {
    const { ui } = shared;
    await ui.view("Pools").getByText("edit the settings").click();
    await ui.line('"version"').waitFor();
    await ui.replaceText(JSON.stringify({ version: 1, pools: [{ name: "campus" }] }));
    await ui.page.keyboard.press("ControlOrMeta+S");
    await ui.row("Pools", /^campus/).waitFor();
    await ui.row("Pools", /condor_status/).waitFor();
  });

  it("a mistake in the settings is a row that starts with its cause", async () => {
    const { ui } = shared;
    await ui.replaceText(JSON.stringify({ version: 1, pools: [{ name: "campus", readonly: true }] }));
    await ui.page.keyboard.press("ControlOrMeta+S");
    await ui.row("Pools", /^There is no setting "readonly".*poolkeeper\.jsonc:1:/).waitFor();
  });

  it("automatically saved settings count only once they are saved by hand, or left", async () => {
    const { ui } = shared;
    const file = join(ui.sandbox.env.XDG_CONFIG_HOME, "poolkeeper/poolkeeper.jsonc");
    async function type(name) {
      await ui.replaceText(JSON.stringify({ version: 1, pools: [{ name }] }));
      await waitFor("an automatic save", async () => (await readFile(file, "utf8")).includes(name));
      await ui.savedTab().waitFor();
    }
    await ui.runCommand("File: Toggle Auto Save");
    await ui.line('"version"').click();

    // By the time of the second save, a reload after the first would have shown.
    await type("half");
    await type("whole");
    assert.equal(await ui.row("Pools", /^(half|whole)/).count(), 0);
    // VS Code drops a save by hand while the automatic one is still ending.
    await waitFor(
      "a save by hand to count",
      async () => {
        await ui.page.keyboard.press("ControlOrMeta+S");
        return ui.row("Pools", /^whole/).isVisible();
      },
      { intervalMs: 2000 },
    );

    await type("left");
    await ui.openFile("notes.txt");
    await ui.openSidebar();
    await ui.row("Pools", /^left/).waitFor();
  });

  it("a link in a message stays text", async () => {
    const { ui } = shared;
    await ui.writePools({ name: MARKUP, readOnly: true }, { name: "campus" });
    await ui.clickAction(ui.view("Pools"), "Refresh");
    await ui.row("Pools", MARKUP).waitFor();

    await ui.runCommand("Poolkeeper: Drain Machine");
    const message = ui.notification("There is no machine to drain");
    assert.ok((await message.innerText()).replaceAll("\u200b", "").includes(MARKUP));
    assert.equal(await message.locator("a[href]").count(), 0);
  });
});
