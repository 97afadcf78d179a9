import { readFile } from "node:fs/promises";
import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

const scenario = {
  hosts: {
    node1: {
      daemons: ["collector", "negotiator", "schedd", "startd"],
      config: ['Rack = "r7"', "STARTD_ATTRS = $(STARTD_ATTRS) Rack"],
    },
  },
};
const files = { "rack.sub": 'executable = /bin/true\nrequirements = Rack == "r1" && TARGET.HasLustre\nqueue\n' };

describeWorkbench("Files beside a pool", { scenario, files }, (shared) => {
  it("a loaded pool lends its attributes to hover, completion and findings", async () => {
    const { ui } = shared;
    await ui.openFile("rack.sub");
    // The palette lists only the commands that were there when it opened.
    await ui.statusItem("HTCondor Submit Description").waitFor();
    await ui.runCommand("Poolkeeper: Load Pool");
    await ui.squiggle("info").waitFor();
    await ui.goTo(2, 18);
    await ui.runCommand("Show or Focus Hover");
    await ui.hover('"r7" in 1').waitFor();
    await ui.screenshotInBothThemes("pool attribute");
    await ui.page.keyboard.press("Escape");
    await ui.goTo(2, 25);
    await ui.runCommand("Trigger Suggest");
    await ui.suggestion("r7").waitFor();
    await ui.page.keyboard.press("Escape");
  });

  it("unsaved edits are compared with the startd", async () => {
    const { ui, lab } = shared;
    const installed = await readFile((await lab.output("printenv", ["CONDOR_CONFIG"])).trim(), "utf8");
    await ui.openFile("condor_config");
    await ui.statusItem("HTCondor Configuration").waitFor();
    await ui.replaceText(`${installed}\nNUM_CPUS = 6\nRack = "r8"\n`);
    await ui.runCommand("Poolkeeper: Compare with a Running Daemon");
    await ui.pick(`startd/${lab.machine}`);
    await ui.difference().waitFor();
    await ui.line("Needs a RESTART of the startd").waitFor();
    await ui.line('Rack = "r8"').waitFor();
    await ui.runCommand("View: Toggle Primary Side Bar Visibility");
    await ui.screenshotInBothThemes("drift");
  });
});
