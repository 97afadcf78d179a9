import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { describeWorkbench } from "./suite.mjs";

const FILES = { "poolkeeper.jsonc": '{\n  // Keep this.\n  "version": 1\n}\n', "out/notes.txt": "" };
const HEAD = "Slurm's host";

describeWorkbench("A recipe, with no HTCondor", { files: FILES }, (shared) => {
  const at = (name) => join(shared.ui.sandbox.folder, name);
  const read = (name) => readFile(at(name), "utf8");
  const press = (name) => shared.ui.page.locator(".quick-input-titlebar").getByRole("button", { name }).click();

  it("an answer is checked as it is typed, and there is a way back", async () => {
    const { ui } = shared;
    await ui.runCommand("Poolkeeper: Set Up from a Recipe");
    await ui.pick("Slurm as a guest");
    await ui.type(HEAD, "two words");
    await ui.inputBox("Give a host's name").waitFor();
    await ui.screenshotInBothThemes("recipe question");
    await ui.enter(HEAD, "ctl.example.org");
    await ui.inputBox("guest: Name").waitFor();
    await press("Back");
    await waitFor("the answer", async () => (await ui.field(HEAD).inputValue()) === "ctl.example.org");
    await ui.page.keyboard.press("Enter");
    await ui.enter("guest: Name", "night");
    await ui.choice("single-user").waitFor();
    await ui.screenshotInBothThemes("recipe choice");
  });

  it("an answer brings the questions that depend on it", async () => {
    const { ui } = shared;
    await ui.pick(/^single-user/);
    await ui.inputBox("guest: Account").waitFor();
    await press("All Answers");
    await ui.choice("This needs an answer").waitFor();
    await ui.screenshotInBothThemes("recipe answers");
    await ui.pick(/Form\s*single-user/);
    await ui.pick(/^shared/);
    await ui.choice(/Form\s*shared/).waitFor();
  });

  it("a file is previewed under its machine, in its language, and the answers are kept", async () => {
    const { ui } = shared;
    await ui.type("guest: Answers", "Preview");
    await ui.pick("Preview the Files");
    await ui.type("guest: Files", "config.d");
    await ui.statusItem("HTCondor Config").waitFor();
    await ui.type("guest: Files", "");
    await ui.screenshotInBothThemes("recipe files");
    await ui.type("guest: Files", "config.d");
    await ui.pick("config.d");
    await ui.activeTab(/execute-nodes: .etc.condor.config\.d/).waitFor();
    await ui.statusItem("Continue Set-Up").waitFor();
    await ui.screenshotInBothThemes("recipe preview");
    await ui.statusItem("Continue Set-Up").click();
  });

  it("the files and the entry are written once each is agreed to", async () => {
    const { ui } = shared;
    await ui.writeRecipeTo("out");
    await ui.dialog.getByText("INSTRUCTIONS.md").waitFor();
    await ui.screenshotInBothThemes("recipe confirmation");
    await ui.dialog.getByRole("button", { name: "Write", exact: true }).click();
    await ui.answer("Add");
    await waitFor("the entry", async () => (await read("poolkeeper.jsonc")).includes('"name": "night"'));
    assert.match(await read("poolkeeper.jsonc"), /Keep this/);
    assert.equal(JSON.parse(await read("out/answers.json")).answers.head, "ctl.example.org");
    await ui.activeTab("INSTRUCTIONS.md").waitFor();
  });

  it("a file that differs is shown, and replaced only with consent", async () => {
    const { ui } = shared;
    const written = await read("out/INSTRUCTIONS.md");
    await writeFile(at("out/INSTRUCTIONS.md"), "Mine.\n");
    const question = ui.notification("Replace these", "warning");
    async function writeAgain() {
      await ui.runCommand("Poolkeeper: Set Up from a Recipe");
      await ui.pick("Slurm as a guest");
    }

    await writeAgain();
    await ui.pick("Preview the Files");
    await ui.writeRecipeTo("out");
    await ui.difference().waitFor();
    // A warning hides after some seconds, unless the pointer is on it.
    await question.hover();
    await ui.screenshotInBothThemes("recipe difference");
    await question.getByRole("button", { name: "Cancel" }).click();
    await question.waitFor({ state: "detached" });

    await writeAgain();
    await ui.writeRecipeTo("out");
    await question.waitFor();
    assert.equal(await read("out/INSTRUCTIONS.md"), "Mine.\n");
    await question.getByRole("button", { name: "Replace" }).click();
    await waitFor("the file", async () => (await read("out/INSTRUCTIONS.md").catch(() => "")) === written);
  });
});
