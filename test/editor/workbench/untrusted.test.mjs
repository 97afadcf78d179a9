import assert from "node:assert/strict";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

const LOG_OF_OWN_POOL = Buffer.from(JSON.stringify(["own", { log: "startd/a.test" }])).toString("base64url");

const files = {
  "link.md": `[A log](poolkeeper:/pool/own/startd.log?${LOG_OF_OWN_POOL})\n`,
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

  it("its submit files and its links do not reach the user's own pool", async () => {
    const { ui } = shared;
    const folder = join(ui.sandbox.env.XDG_CONFIG_HOME, "poolkeeper");
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, "poolkeeper.jsonc"), JSON.stringify({ version: 1, pools: [{ name: "own" }] }));
    await ui.clickAction(ui.view("Pools"), "Refresh");
    await ui.row("Pools", /^own/).waitFor();

    await ui.openFile("jobs/analysis.sub");
    for (const command of ["Submit Job File", "Submit to Best Pool", "Rank Pools for a Job", "Run Now"]) {
      await ui.runCommand(command);
      await ui.notification("untrusted workspace", "error").waitFor();
      await ui.runCommand("Notifications: Clear All Notifications");
    }

    await ui.openFile("link.md");
    await ui.followLink(1, 20);
    await ui.line(/does\snot\sask\sa\spool/).waitFor();

    await rm(folder, { recursive: true });
    await ui.openSidebar();
    await ui.clickAction(ui.view("Pools"), "Refresh");
  });

  it("its settings count as soon as it is trusted", async () => {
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
