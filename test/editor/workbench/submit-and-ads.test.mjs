import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

const files = { "jobs/typo.sub": "executable = /bin/true\nrequest_memroy = 2 GB\nqueue\n" };

describeWorkbench(
  "Submit and ad files",
  { files, settings: { "editor.minimap.enabled": false, "editor.wordWrap": "on" } },
  (shared) => {
    it("a misspelt command is underlined, and a command is completed", async () => {
      const { ui } = shared;
      await ui.openFile("jobs/typo.sub");
      await ui.page.locator(".squiggly-warning, .squiggly-error").first().waitFor();
      await ui.replaceText("executable = /bin/true\n");
      await ui.page.keyboard.type("request_me");
      await ui.suggestion("request_memory").waitFor();
      await ui.page.keyboard.press("Escape");
    });

    it("the job ad is shown beside its file, and follows an edit", async () => {
      const { ui } = shared;
      await ui.openFile("jobs/analysis.sub");
      await ui.page.getByRole("button", { name: "Show Job Ad" }).click();
      await ui.line(/^RequestMemory\s=\s2048/).waitFor();
      await ui.screenshotInBothThemes("job ad");
      await ui.line(/^request_memory/).click();
      await ui.replaceText("executable = /bin/true\nrequest_memory = 3 GB\nqueue\n");
      await ui.line(/^RequestMemory\s=\s3072/).waitFor();
      await ui.runCommand("View: Close Editors in Other Groups");
    });

    it("hover gives an attribute's value in plain terms", async () => {
      const { ui } = shared;
      await ui.openFile("jobs/held.job.ad");
      await ui.goTo(8, 3);
      await ui.runCommand("Show or Focus Hover");
      await ui.hover(/Held/).waitFor();
      await ui.screenshotInBothThemes("ad hover");
      await ui.page.keyboard.press("Escape");
    });

    it("the selection is evaluated in its ad", async () => {
      const { ui } = shared;
      await ui.replaceText("RequestMemory = 2048\nTwice = RequestMemory * 2\n");
      await ui.goTo(2, 9);
      await ui.page.keyboard.press("Shift+End");
      await ui.runCommand("Evaluate Selection in Ad");
      await ui.notification("4096").waitFor();
    });
  },
);
