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
let editor, cluster;
try {
  editor = await Editor.open(scratch, { name: "lab" }, { ...lab.env, ...measurable(scratch) });
  let lastJobs;
  let changes = 0;
  for (let done = 1; done <= REFRESHES; done++) {
    const [jobs] = await Promise.all([jobsAfterRefresh(), changePool()]);
    if (jobs !== lastJobs) changes++;
    lastJobs = jobs;
    if (done % 100 === 0)
      console.log(JSON.stringify({ done, changes, ...(await footprintOf(editor.server.pid, scratch)) }));
  }
} finally {
  await editor?.close();
  await lab.stop();
  rmSync(scratch, { recursive: true });
}

/** Submits a job, or removes the last. */
async function changePool() {
  const [program, args] = cluster ? ["condor_rm", [cluster]] : ["condor_submit", ["-terse", "-"]];
  const said = await lab.output(program, args, { user: "bob", input: JOB });
  cluster = cluster ? undefined : said.split(".")[0];
}

async function jobsAfterRefresh() {
  await editor.refresh();
  const jobs = [];
  for await (const { row } of editor.walk("queues")) if (row.kind === "job") jobs.push(row.id);
  return jobs.join();
}
