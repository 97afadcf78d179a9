import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("A recipe for VMs", {}, (shared) => {
  async function begin(recipe, question, answer, next) {
    const { ui } = shared;
    await ui.runCommand("Poolkeeper: Set Up from a Recipe");
    await ui.pick(recipe);
    await ui.enter(question, answer);
    await ui.inputBox(next).waitFor();
    await ui.inputBox(next).getByRole("button", { name: "All Answers" }).click();
    await ui.inputBox(`${recipe}: Answers`).waitFor();
  }

  async function change(recipe, question) {
    await shared.ui.type(`${recipe}: Answers`, question);
    await shared.ui.pick(question);
    await shared.ui.inputBox(`${recipe}: ${question}`).waitFor();
  }

  async function preview(recipe, file) {
    const { ui } = shared;
    await ui.screenshotInBothThemes(`${recipe} answers`);
    await ui.type(`${recipe}: Answers`, "Preview");
    await ui.pick("Preview the Files");
    await ui.inputBox(`${recipe}: Files`).waitFor();
    await ui.screenshotInBothThemes(`${recipe} files`);
    await ui.type(`${recipe}: Files`, file);
    await ui.pick(file);
    await ui.activeTab(file).waitFor();
    await ui.statusItem("HTCondor Config").waitFor();
  }

  it("desktops fetch their policy only with TLS", async () => {
    const { ui } = shared;
    const recipe = "Windows desktops";
    await begin(recipe, "Central manager", "cm.example.org", "Idle minutes");
    await change(recipe, "Fetch the policy");
    await ui.pick(/^yes/i);
    await change(recipe, "URL");
    await ui.enter(`${recipe}: URL`, "http://config.example.org");
    await ui.inputBox("Desktops obey this URL as SYSTEM").waitFor();
    await ui.screenshotInBothThemes(`${recipe} refusal`);
    await ui.enter(`${recipe}: URL`, "https://config.example.org");
    await ui.inputBox(`${recipe}: Answers`).waitFor();
    await preview(recipe, "base.conf");
  });

  it("a VM pool needs only its manager and an image", async () => {
    const { ui } = shared;
    const recipe = "A pool of VM guests";
    await begin(recipe, "The VM pool's manager", "vmpool.example.org", `${recipe}: Name`);
    await change(recipe, "Image");
    await ui.enter(`${recipe}: Image`, "/srv/poolkeeper/guest.qcow2");
    await ui.choice("Preview the Files").waitFor();
    await preview(recipe, "config.d");
  });
});
