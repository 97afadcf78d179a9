// Usage: npm run build && node test/trials/refreshes.mjs
// Refreshes a real pool that changes each time, and prints what the server and the pool service hold.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Editor } from "../bench/pools-editor.mjs";
import { startLab } from "../lab/index.mjs";
import { footprintOf, measurable } from "../support/footprint.mjs";

const REFRESHES = 1000;
const JOB = "executable = /bin/sleep\narguments = 600\nqueue\n";

const lab = await startLab("pool");
const scratch = mkdtempSync(join(tmpdir(), "poolkeeper-trial-"));
let editor;
try {
  editor = await Editor.open(scratch, { name: "lab" }, { ...lab.env, ...measurable(scratch) });
  let cluster, lastSummary;
  let changes = 0;
  for (let done = 1; done <= REFRESHES; done++) {
    if (done % 2 === 0) await lab.output("condor_rm", [cluster], { user: "bob" });
    else [cluster] = (await lab.output("condor_submit", ["-terse", "-"], { user: "bob", input: JOB })).split(".");
    await editor.refresh();
    const { text } = await editor.ask("summary");
    if (text !== lastSummary) changes++;
    lastSummary = text;
    if (done % 100 === 0)
      console.log(JSON.stringify({ done, changes, ...(await footprintOf(editor.server.pid, scratch)) }));
  }
} finally {
  await editor?.close();
  await lab.stop();
  rmSync(scratch, { recursive: true });
}
