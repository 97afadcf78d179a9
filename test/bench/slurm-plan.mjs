import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startSlurmLab } from "../lab/slurm.mjs";
import { Dice } from "../support/dice.mjs";
import { importServer, median } from "./measure.mjs";
import { timed } from "./pools-editor.mjs";

const JOBS = 10_000;
const MACHINES = 1000;
const ROUNDS = 3;
const ANSWERS = { cores: 32, memoryGiB: 128, gpus: 4, pilots: 200, totalCores: 2000, features: { fast: "true" } };

export async function* benchSlurmPlan({ scratch }) {
  const { planPilots, slurmJobs } = await importServer(scratch, ["provision/slurm/plan", "tools/slurm/squeue"]);
  const lab = await startSlurmLab({ answers: ANSWERS });
  try {
    const dice = new Dice(1);
    await fill(lab, dice);
    const call = slurmJobs(lab.settings.partition);
    const capacity = Array.from({ length: MACHINES }, (_, index) => machine(dice, index));
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      let listing, plan;
      theirs.push(await timed(async () => (listing = await lab.slurm(call.program, call.args))));
      const bytes = Buffer.from(listing);
      const world = { now: Date.now() / 1000, settings: lab.settings, nodes: [], pilots: [], capacity };
      ours.push(await timed(() => (plan = planPilots({ ...world, jobs: call.parse(bytes) }))));
      assert.equal(plan.verdicts.length, JOBS);
      assert.ok(plan.launches.length > 0);
    }
    const what = `parsing and planning for ${JOBS} waiting jobs on ${MACHINES} machines, against squeue --json`;
    yield { what, ours: median(ours), peer: median(theirs), unit: "ms", atMost: 1 };
  } finally {
    await lab.stop();
  }
}

async function fill(lab, dice) {
  // At the lab's pace, slurmctld would be too busy scheduling to give squeue a fair time.
  const edit = `sed -i 's/^SchedulerParameters=.*/SchedulerParameters=defer/; $a MaxJobCount=${2 * JOBS}' slurm.conf`;
  await lab.stopSlurmctld();
  await lab.output("sh", ["-ec", `cd /etc/slurm; ${edit}`], { user: "root" });
  await lab.startSlurmctld();
  const file = join(lab.shared, "jobs");
  writeFileSync(file, Array.from({ length: JOBS }, () => `${options(dice).join(" ").trim()}\n`).join(""));
  await lab.slurm("xargs", ["-a", file, "-L1", "-P4", "sbatch", "--quiet", "--wrap=true"], { user: "alice" });
}

function options(dice) {
  return [
    dice.pick(["-n1", "-n1", "-n1", "-N2", "-N2-4", "-N4 --ntasks-per-node=2", `-n${2 + dice.below(60)}`]),
    `-c${dice.pick([1, 1, 2, 4, 8])}`,
    `${dice.pick(["--mem", "--mem-per-cpu"])}=${100 * (1 + dice.below(30))}`,
    `--time=${1 + dice.below(60)}`,
    dice.pick(["", "", "", "", "--gres=gpu:1", "--exclusive", "--constraint=fast", "--array=1-100%10", "--hold"]),
  ];
}

function machine(dice, index) {
  const [cores, gpus] = [dice.pick([16, 32]), dice.oneIn(10) ? 4 : 0];
  const size = (some) => ({ cores: some, memoryMiB: some * 4096, gpus });
  const [features, rack] = [dice.oneIn(3) ? ["fast"] : [], `rack${index >> 5}`];
  return { machine: `m${index}`, partitionable: true, total: size(cores), free: size(dice.below(8)), features, rack };
}
