import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { startPlaceholdersLab } from "./notebooks.mjs";
import { describeWorkbench } from "./suite.mjs";

const files = {
  "small.sub": "executable = /bin/sleep\narguments = 600\nrequest_memory = 128\nqueue\n",
  "small.ads": 'MyType = "Machine"\nName = "slot1@tiny"\nCpus = 1\nMemory = 64\nRequirements = true\n',
};

describeWorkbench("The best pool", { scenario: "pool", files }, (shared) => {
  it("the pools are ranked for an idle job and for a file, which is sent to the best", async () => {
    const { ui } = shared;
    await ui.writePools({ name: "campus" }, { name: "friday", snapshot: "small.ads" });
    await ui.openSidebar();
    await ui.showOnly("Queues");
    await ui.row("Queues", /^large-memory/).click();
    await ui.chooseFromMenu(ui.row("Queues", /^3\.0, idle/), "Rank Pools for a Job");
    await ui.line(/No\spool\scan\stake\sjob\s3\.0/).waitFor();

    await ui.openFile("small.sub");
    await ui.runCommand("Poolkeeper: Rank Pools for a Job");
    await ui.line(/The\sbest\spool\sfor\ssmall\.sub\sis\scampus/).waitFor();
    await ui.screenshotInBothThemes("best-pool-ranking");

    await ui.openFile("small.sub");
    await ui.runCommand("Poolkeeper: Submit to Best Pool");
    await ui.choice("does not fit").waitFor();
    await ui.screenshotInBothThemes("best-pool-choice");
    await ui.pick("campus");
    await ui.answer("Submit");
    await ui.notification(/small\.sub is cluster \d+ on node1/).waitFor();

    await ui.runCommand("Poolkeeper: Fetch Job Output");
    await ui.enter("The job, as CLUSTER", "1");
    await ui.enter("The folder for output", ui.sandbox.folder);
    await ui.notification(/Its output comes back by itself/, "error").waitFor();
  });
});

const COPY = {
  "in.txt": "carried there and back\n",
  "copy.sub":
    "executable = /bin/cat\ntransfer_executable = false\narguments = in.txt\ntransfer_input_files = in.txt\n" +
    "should_transfer_files = yes\nrequest_disk = 1 MB\noutput = out.txt\nqueue\n",
};

describeWorkbench("The best pool, over ssh", { start: () => startPlaceholdersLab(2), files: COPY }, (shared) => {
  it("a job takes its input along, and its output is fetched", async () => {
    const { ui, lab } = shared;
    await ui.writePools({ name: "campus", ssh: "node1.lab.test" });
    await ui.openFile("copy.sub");
    await ui.runCommand("Poolkeeper: Submit to Best Pool");
    await ui.pick("can start now");
    await ui.answer("Submit");
    await ui.notification(/copy\.sub is cluster 1 /).waitFor();
    await waitFor("the job's end", () => lab.output("condor_history", ["1", "-af", "ExitCode"]));

    await ui.runCommand("Poolkeeper: Fetch Job Output");
    await ui.enter("The job, as CLUSTER", "1");
    await ui.enter("The folder for output", ui.sandbox.folder);
    await ui.dialog.waitFor();
    await ui.screenshotInBothThemes("dialog Fetch");
    await ui.answer("Fetch");
    await ui.notification("The output of 1 is in").waitFor();
    assert.equal(await readFile(join(ui.sandbox.folder, "out.txt"), "utf8"), COPY["in.txt"]);
  });
});
