import { it } from "mocha";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("Why a job waits", { scenario: "pool" }, (shared) => {
  it("a held job is chosen from the palette, and an idle one by its row", async () => {
    const { ui } = shared;
    await ui.openSidebar();
    await ui.row("Queues", /3 running, 2 idle, 2 held/).waitFor();
    await ui.runCommand("Poolkeeper: Explain Why a Job Waits");
    await ui.pick("4.1");
    await ui.line(/Job\s4\.1:\sIt\sis\sheld\.\sSubmitted\son\shold/).waitFor();

    await ui.showOnly("Queues");
    await ui.row("Queues", /^large-memory/).click();
    await ui.clickAction(ui.row("Queues", /^3\.0, idle/), "Explain Why a Job Waits");
    await ui.line(/Job\s3\.0:\sIt\sasks\sfor\s64\sGiB\sof\smemory/).waitFor();
  });
});
