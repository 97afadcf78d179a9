import assert from "node:assert/strict";
import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

const files = {
  "poolkeeper.jsonc": JSON.stringify({ version: 1, pools: [{ name: "planted" }] }),
  // Known by its name, so only the activation event of its own language can start the extension.
  "broken.condor_config": "START = (true\n",
};

describeWorkbench("In an untrusted workspace", { files, trusted: false }, (shared) => {
  it("files are still checked", async () => {
    await shared.ui.openFile("broken.condor_config");
    await shared.ui.squiggle("error").waitFor();
  });

  it("its settings do not count, and the sidebar says so", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    await ui.view("Pools").getByText("do not count until").waitFor();
    assert.equal(await ui.row("Pools", /planted/).count(), 0);
  });

  it("they count as soon as it is trusted", async () => {
    const { ui } = shared;
    await ui.view("Pools").getByText("trust the workspace").click();
    await ui.page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await ui.row("Pools", /^planted/).waitFor();
    // Only a query finds that the tool is missing, so the new server has been told which views are visible.
    await ui.row("Slots", /condor_status/).waitFor();
  });
});
