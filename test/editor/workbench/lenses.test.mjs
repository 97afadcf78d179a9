import { it } from "mocha";
import { lens, loadPoolFromLens } from "./lens.mjs";
import { describeWorkbench } from "./suite.mjs";

const submitFile = (requirements) =>
  `executable = /bin/true\nrequest_memory = 100\nrequirements = ${requirements}\nqueue\n`;
const files = {
  "poolkeeper.jsonc": JSON.stringify({ version: 1, pools: [{ name: "campus" }] }),
  "probe.sub": submitFile("Memory > 100 && HasFileTransfer"),
  "holds.condor_config": "SYSTEM_PERIODIC_HOLD = RequestMemory > 32 * 1024\n",
};

describeWorkbench("Lenses", { scenario: "pool", files }, (shared) => {
  it("a submit file offers to load a pool, and then counts its slots", async () => {
    const { ui } = shared;
    await ui.openFile("probe.sub");
    await loadPoolFromLens(ui);
    await lens(ui, "matches 1 of 1 slot in campus").waitFor();
    await ui.line(/100\s*1\sslot\s*&&\sHasFileTransfer\s*1\sslot/).waitFor();
  });

  it("the counts follow the typing", async () => {
    const { ui } = shared;
    await ui.line("executable").click();
    await ui.replaceText(submitFile("Memory > 100 && Cpus > 64"));
    await lens(ui, "matches 0 of 1 slot in campus").waitFor();
    await ui.line(/Cpus\s>\s64\s*0\sslots/).waitFor();
  });

  it("a policy says which jobs it would hold, and a click lists them", async () => {
    const { ui } = shared;
    await ui.openFile("holds.condor_config");
    await lens(ui, "would hold 2 of 5 jobs in campus · 2 more than the running value").click();
    await ui.activeTab("What if SYSTEM_PERIODIC_HOLD.txt").waitFor();
    await ui.line(/#3\.1\s+idle\s+alice/).waitFor();
  });
});
