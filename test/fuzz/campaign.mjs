import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { attempt } from "./attempt.mjs";
import { TARGETS } from "./targets/index.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { minutes: { type: "string", default: "10" }, seed: { type: "string", default: "1" } },
});
const [minutes, firstSeed] = [Number(values.minutes), Number(values.seed)];
if (!positionals.every((name) => Object.hasOwn(TARGETS, name)) || !(minutes >= 0) || !Number.isInteger(firstSeed)) {
  console.error(`Usage: npm run fuzz -- [${Object.keys(TARGETS).join("|")}]... [--minutes 10] [--seed 1]`);
  process.exit(2);
}
for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) fuzz(name);

function fuzz(name) {
  const [began, cpuBefore] = [performance.now(), cpuSeconds()];
  const counts = { read: 0, refused: 0, failed: 0 };
  const faults = new Set();
  let slowest = { cost: 0 };
  let seed = firstSeed;
  do {
    const before = cpuSeconds();
    const { input, outcome = "failed", error } = attempt(TARGETS[name], seed);
    const cost = cpuSeconds() - before;
    if (cost > slowest.cost) slowest = { cost, seed, input };
    counts[outcome]++;
    // A fault is shown once for each place that throws, and the search goes on.
    const fault = error && (/^ +at .*/m.exec(error.stack)?.[0] ?? "") + error.code;
    if (fault && !faults.has(fault)) {
      faults.add(fault);
      console.error(`${name}, seed ${seed}, kept in ${keep(`${name}-${seed}`, input)}\n${error.stack}`);
      process.exitCode = 1;
    }
    seed++;
  } while (performance.now() - began < minutes * 60_000);

  const [wall, cpu] = [(performance.now() - began) / 1000, cpuSeconds() - cpuBefore].map(Math.round);
  console.log(
    `${name}: ${seed - firstSeed} inputs in ${wall} s (${cpu} s of CPU): ` +
      `${counts.read} read, ${counts.refused} refused, ${counts.failed} failed. ` +
      `The slowest, seed ${slowest.seed}, took ${slowest.cost.toFixed(2)} s of CPU: ${keep(`${name}-slowest`, slowest.input)}`,
  );
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function keep(name, input) {
  const folder = join("test-results/fuzz", name);
  rmSync(folder, { recursive: true, force: true });
  for (const [file, bytes] of Object.entries(input)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), bytes);
  }
  return folder;
}
