// npm run bench [-- NAME...]. Each figure is a ratio to a peer that ran on the same input, moments apart.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { output } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { benchConfig } from "./config.mjs";
import { benchInteractive } from "./interactive.mjs";
import { benchMatch } from "./match.mjs";
import { benchRefresh } from "./pools-live.mjs";
import { benchSnapshot } from "./pools-snapshot.mjs";
import { benchSlurmPlan } from "./slurm-plan.mjs";
import { benchSlurm } from "./slurm.mjs";

const BENCHES = {
  match: benchMatch,
  config: benchConfig,
  "pools-live": benchRefresh,
  "pools-snapshot": benchSnapshot,
  "slurm-plan": benchSlurmPlan,
  "slurm-live": benchSlurm,
  interactive: benchInteractive,
};

// "pools" and "slurm" each stand for both of their parts.
const named = (word) => Object.keys(BENCHES).filter((name) => name === word || name.startsWith(`${word}-`));
const words = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
if (words.some((word) => named(word).length === 0)) {
  console.error(`Choose from: pools, slurm, ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(2);
}

await output("npm", ["run", "build"], { cwd: PROJECT });
const reference = await ensureReferenceTools();
const scratch = mkdtempSync(join(tmpdir(), "poolkeeper-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
process.on("SIGINT", () => process.exit(130));

for (const name of words.flatMap(named)) {
  for await (const { what, ours, peer, unit, atMost } of BENCHES[name]({ reference, scratch })) {
    const holds = ours / peer <= (atMost ?? Infinity);
    const limit = atMost === undefined ? "" : ` (at most ${atMost.toFixed(3)}) ${holds ? "holds" : "MISSED"}`;
    const ratio = (ours / peer).toFixed(3) + limit;
    console.log(`${what}\n    ${ours.toFixed(1)} ${unit} against ${peer.toFixed(1)} ${unit}: ${ratio}`);
    if (!holds) process.exitCode = 1;
  }
}
