import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("Connect Pools", {}, (shared) => {
  it("asks about each pool in turn, and previews each machine's file", async () => {
    const { ui } = shared;
    async function choose(question, choice) {
      await ui.inputBox(question).waitFor();
      await ui.pick(choice);
    }

    await ui.runCommand("Poolkeeper: Connect Pools");
    await ui.enter("Your pool › Name", "campus");
    await ui.enter("Your pool › Central manager", "cm.example.org");
    await ui.enter("Your pool › Access point", "ap.example.org");
    await ui.inputBox("Your pool › Behind NAT").waitFor();
    await ui.screenshotInBothThemes("connect nat");
    await ui.pick(/^no$/);
    await choose("Other pool: add one", /^yes$/);
    await ui.enter("Other pool 1 › Name", "partner");
    await choose("You run it", /^no$/);
    await ui.enter("Other pool 1 › Central manager", "cm.partner.example");
    await ui.enter("Other pool 1 › Access point", "login.partner.example");
    await ui.enter("Other pool 1 › Account", "guest");
    await choose("Other pool: add another", /^no$/);
    await choose("Kind of set-up", /^mixed$/);
    await ui.enter("Meta collector", "meta.example.org");
    await ui.enter("Your account", "admin");
    await ui.enter("User: add one", "");

    await ui.inputBox("Connect pools: Answers").waitFor();
    await ui.screenshotInBothThemes("connect answers");
    await ui.type("Connect pools: Answers", "Preview");
    await ui.pick("Preview the Files");
    await ui.choice("to-the-admin-of-partner.txt").waitFor();
    await ui.screenshotInBothThemes("connect files");
  });
});
