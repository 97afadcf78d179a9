import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "mocha";
import { startFederationLab } from "../../lab/federation.mjs";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("Verify Links", { start: startFederationLab }, (shared) => {
  it("reports on each link, and then on where its probe ran", async () => {
    const { ui, lab } = shared;
    const links = lab.links.filter(({ name }) => name === "flock-cluster");
    const missing = { name: "not-set-up", kind: "forward", from: "outside", to: "meta" };
    const settings = { version: 1, pools: lab.pools, links: [...links, missing] };
    await writeFile(join(ui.sandbox.folder, "poolkeeper.jsonc"), JSON.stringify(settings));

    await ui.runCommand("Poolkeeper: Verify Links");
    await ui.line(/Link\snot-set-up.*broken/).waitFor();
    await ui.line(/Cure:\sAdd\smeta\.lab\.test/).waitFor();
    await ui.screenshotInBothThemes("links");
    await ui.notification("1 broken").getByRole("button", { name: "Send Probes" }).click();
    await ui.dialog.getByText(/Send a probe job over flock-cluster/).waitFor();
    await ui.screenshotInBothThemes("probe plan");
    await ui.answer("Send Probes");
    await ui.line(/The\sprobe\sran\sin\spool\scluster/).waitFor({ timeout: 120_000 });
  });

  it("a probe that is cancelled is taken out of the queue", async () => {
    const { ui, lab } = shared;
    // With nowhere to run, it waits.
    await lab.output("condor_drain", ["node.lab.test"], { host: "head" });
    await ui.runCommand("Poolkeeper: Verify Links");
    await ui.notification("Only a probe").getByRole("button", { name: "Send Probes" }).click();
    await ui.answer("Send Probes");
    await ui.progress("flock-cluster: ").getByRole("button", { name: "Cancel" }).click();
    await ui.line(/The\swait\swas\scancelled/).waitFor();
    await ui.screenshotInBothThemes("a cancelled probe");
    assert.equal(await lab.output("condor_q", ["-allusers", "-af", "ClusterId"], { host: "desk" }), "");
  });
});
