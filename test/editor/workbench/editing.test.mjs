import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { describeWorkbench } from "./suite.mjs";

const files = {
  condor_config: "CONDOR_HOST = cm.example.org\nUID_DOMAIN = example.org\nLOCAL_CONFIG_DIR = /etc/condor/config.d\n",
  "config.d/20-policy.conf": "MIN_IDLE = 15 * $(MINUTE)\nSTART = KeyboardIdle > $(MIN_IDLE)\n",
  "config.d/30-site.conf": "START = ($(START)) && Memory > $(DETECTED_MEMORY) / 4\n",
  "site.conf": "DAEMON_LIST = MASTER, STARTD\nSTART = (true\n",
};

describeWorkbench(
  "Editing a configuration",
  { files, settings: { "editor.minimap.enabled": false, "editor.wordWrap": "on" } },
  (shared) => {
    it("a .conf is recognised by its content", async () => {
      await shared.ui.openFile("site.conf");
      await shared.ui.squiggle("error").waitFor();
    });

    it("a site's macro has another colour than a knob", async () => {
      const { ui } = shared;
      await ui.openFile("config.d/20-policy.conf");
      await waitFor("semantic colours", async () => {
        const [macro, knob, attribute] = await Promise.all(
          ["MIN_IDLE", "START", "KeyboardIdle"].map((word) => ui.colourOf(word)),
        );
        return new Set([macro, knob, attribute]).size === 3;
      });
    });

    it("hover has the effective value, and links to the line that set it", async () => {
      const { ui } = shared;
      await ui.goTo(2, 3);
      await ui.runCommand("Show or Focus Hover");
      const hover = ui.hover(/KeyboardIdle\s>\s15\s\*\s60/);
      await hover.waitFor();
      await ui.screenshotInBothThemes("hover");
      await hover.getByText("config.d/30-site.conf:1").click();
      await ui.activeTab("30-site.conf").waitFor();
    });

    it("a template opens from its name", async () => {
      const { ui } = shared;
      await ui.openFile("config.d/10-role.conf");
      await ui.page.getByRole("button", { name: "Show Effective Configuration" }).waitFor();
      await ui.goTo(3, 14);
      await ui.page.keyboard.press("F12");
      await ui.activeTab("ROLE.Execute").waitFor();
      await ui.line(/DAEMON_LIST.*STARTD/).waitFor();
    });

    it("the effective configuration follows an edit", async () => {
      const { ui } = shared;
      await ui.openFile("config.d/30-site.conf");
      await ui.page.getByRole("button", { name: "Show Effective Configuration" }).click();
      await ui.pick(/^STARTD/);
      await ui.line(/^CONDOR_HOST\s=\scm/).waitFor();
      await ui.screenshotInBothThemes("effective configuration");
      await ui.line(/^START\s=\s\(\$/).click();
      await ui.replaceText("CONDOR_HOST = other.$(UID_DOMAIN)\n");
      await ui.line(/^CONDOR_HOST\s=\sother\.example\.org/).waitFor();
    });

    it("an edit in one file marks another", async () => {
      const { ui } = shared;
      await ui.replaceText("RANK = $(LATER)\n");
      await ui.runCommand("View: Close Editors in Other Groups");
      await ui.openFile("config.d/20-policy.conf");
      await ui.replaceText("LATER = (1\n");
      await ui.squiggle("error").waitFor();

      await ui.runCommand("View: Split Editor Right");
      await ui.page.getByRole("treeitem", { name: "30-site.conf" }).first().click();
      await ui.activeTab("30-site.conf").click();
      await ui.replaceText("RANK = 1\n");
      await ui.squiggle("error").waitFor({ state: "detached" });
    });
  },
);
