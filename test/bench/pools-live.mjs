import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { median } from "./measure.mjs";
import { slotAds, writeAds } from "./pools-ads.mjs";
import { Editor, timed } from "./pools-editor.mjs";

const SLOTS = 20_000;
const JOBS = 50_000;
const SUBMITS = 4;
const ROUNDS = 7;

/** With no negotiator, the jobs stay as they are and nothing contacts the made-up slots. */
const SCENARIO = { hosts: { node1: { daemons: ["collector", "schedd"], config: ["CLASSAD_LIFETIME = 86400"] } } };

export async function* benchRefresh({ scratch }) {
  const lab = await startLab(SCENARIO);
  try {
    await fill(lab);
    const commands = await observe(lab, scratch);
    const editor = await Editor.open(scratch, { name: "large" }, lab.env);
    const [ours, theirs] = [[], []];
    try {
      await editor.refresh();
      for (let round = 0; round < ROUNDS; round++) {
        ours.push(await timed(() => editor.refresh()));
        theirs.push(await timed(() => runBare(commands, lab.env)));
      }
      assert.equal((await editor.survey("slots", "slot")).count, SLOTS);
      assert.equal((await editor.survey("queues", "job")).count, JOBS);
    } finally {
      await editor.close();
    }
    const what = `a refresh of ${SLOTS} slots and ${JOBS} jobs, against the bare tools' ${commands.length} queries`;
    yield { what, ours: median(ours), peer: median(theirs), unit: "ms", atMost: 1.3 };
  } finally {
    await lab.stop();
  }
}

async function fill(lab) {
  const file = join(lab.shared, "slots.ads");
  writeAds(file, slotAds(SLOTS));
  await lab.output("condor_advertise", ["-tcp", "-multiple", "UPDATE_STARTD_AD", file], { user: "root" });
  for (let submit = 0; submit < SUBMITS; submit++) {
    const lines = ["executable = /bin/true", "transfer_executable = false", `hold = ${submit % 2 === 0}`];
    const input = [...lines, `queue ${JOBS / SUBMITS}`, ""].join("\n");
    await lab.output("condor_submit", ["-terse"], { user: submit < SUBMITS / 2 ? "alice" : "bob", input });
  }
  const listed = async () => (await lab.output("condor_status", ["-af", "Name"])).split("\n").length - 1;
  await waitFor("the collector to list every slot", async () => (await listed()) === SLOTS, { timeoutMs: 300_000 });
}

/** The commands of one refresh, as stand-ins on PATH saw them. So the peer is always what the product runs. */
async function observe(lab, scratch) {
  const [spies, calls] = [join(scratch, "spies"), join(scratch, "calls")];
  for (const folder of [spies, calls]) mkdirSync(folder);
  const spy = `#!/bin/sh\nprintf '%s\\0' "\${0##*/}" "$@" > "$CALLS/$$"\nPATH=\${PATH#*:} exec "\${0##*/}" "$@"\n`;
  for (const tool of ["condor_status", "condor_q", "condor_history"]) {
    writeFileSync(join(spies, tool), spy, { mode: 0o755 });
  }
  const env = { ...lab.env, PATH: [spies, lab.env.PATH].join(delimiter), CALLS: calls };
  const editor = await Editor.open(scratch, { name: "large" }, env);
  await editor.refresh().finally(() => editor.close());
  // A query that is run twice is the product's cost, not the tools'.
  const distinct = new Set(readdirSync(calls).map((name) => readFileSync(join(calls, name), "utf8")));
  return [...distinct].map((call) => call.split("\0").slice(0, -1));
}

/** As the product does: the collector and the schedd at the same time, and each one query after another. */
function runBare(commands, env) {
  const inTurn = async (toCollector) => {
    for (const [program, ...args] of commands.filter(([name]) => (name === "condor_status") === toCollector)) {
      const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "inherit"] });
      child.stdout.resume();
      assert.equal((await once(child, "close"))[0], 0, `${program} failed`);
    }
  };
  return Promise.all([inTurn(true), inTurn(false)]);
}
