import assert from "node:assert/strict";
import { startSlurmLab } from "../lab/slurm.mjs";
import { Dice } from "../support/dice.mjs";
import { importServer, median } from "./measure.mjs";
import { timed } from "./pools-editor.mjs";

const JOBS = 10_000;
const BATCH = 100;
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
  const edit = `sed -i 's/^SchedulerParameters=.*/SchedulerParameters=defer/; $a MaxJobCount=${10 * JOBS}' slurm.conf`;
  await lab.stopSlurmctld();
  await lab.output("sh", ["-ec", `cd /etc/slurm; ${edit}`], { user: "root" });
  await lab.startSlurmctld();
  const updates = [];
  for (let batch = 1; batch < JOBS / BATCH; batch++) {
    const id = await lab.sbatch("alice", "true", `--array=1-${BATCH}`, ...options(dice));
    for (let task = 1; task <= BATCH; task++) {
      const memory = `${dice.pick(["MinMemoryNode", "MinMemoryCPU"])}=${100 * (1 + dice.below(30))}`;
      updates.push(`update JobId=${id}_${task} TimeLimit=${1 + dice.below(60)} ${memory}\n`);
    }
  }
  // An update makes an array's task a job with a record of its own, far faster than an sbatch for each would.
  await lab.slurm("scontrol", [], { input: updates.join("") });
  for (let whole = 0; whole < BATCH; whole++) await lab.sbatch("bob", "true", "--array=1-100%10", ...options(dice));
}

function options(dice) {
  const nodes = dice.pick(["-n1", "-n1", "-n1", "-N2", "-N2-4", "-N4 --ntasks-per-node=2", `-n${2 + dice.below(60)}`]);
  const more = dice.pick([[], [], [], [], "--gres=gpu:1", "--exclusive", "--constraint=fast", "--hold"]);
  return [nodes.split(" "), `-c${dice.pick([1, 1, 2, 4, 8])}`, more].flat();
}

function machine(dice, index) {
  const [cores, gpus] = [dice.pick([16, 32]), dice.oneIn(10) ? 4 : 0];
  const size = (some) => ({ cores: some, memoryMiB: some * 4096, gpus });
  const [features, rack] = [dice.oneIn(3) ? ["fast"] : [], `rack${index >> 5}`];
  return { machine: `m${index}`, partitionable: true, total: size(cores), free: size(dice.below(8)), features, rack };
}
