// Real Slurm is the judge of what sbatch's options mean, and of whether the planned pilots are enough.
import { afterAll, beforeEach, expect, test } from "vitest";
import { pilotSubmitText } from "../../server/src/provision/slurm/pilot-submit";
import { planPilots } from "../../server/src/provision/slurm/plan";
import { localTransport } from "../../server/src/tools/local-transport";
import { Runner } from "../../server/src/tools/runner";
import { slurmLicences } from "../../server/src/tools/slurm/licences";
import { slurmNodes } from "../../server/src/tools/slurm/nodes";
import { endedSlurmJobs, slurmJobs } from "../../server/src/tools/slurm/squeue";
import { startSlurmLab } from "../lab/slurm.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { REQUESTS } from "../support/slurm-requests.mjs";

const MACHINE = { cores: 20, memoryMiB: 16384, gpus: 0 };

/** sbatch's options, the cores of the pilots for them, and the jobs that then run. */
const SIZED = [
  ["-c3 --mem=1500", [3], 1],
  ["-N2 -n5 --mem-per-cpu=300", [3, 2], 1],
  ["-N2-4 -c2", [2, 2], 1],
  ["--array=1-2 --exclusive", [2, 2], 2],
  ["--array=1-2 --mem=0", [2, 2], 2],
  ["--array=1-9%3 -c2", [6], 3],
  ["--array=1-9 --licenses=solver", [3], 3],
  ["-N2 -n4", [3, 1], 1],
];
/** The cores and features of small machines that the plan is told of, for whole machines and for uneven tasks. */
const SMALL = [
  [2, ["only3", "only4"]],
  [3, ["only7"]],
  [1, ["only7"]],
];
const FEATURES = ["fast", "big", ...SIZED.map((_, index) => `only${index}`)];

let starting, lab, runner;

beforeEach(async (context) => {
  await orSkip(context, (starting ??= start()));
  await lab.slurm("scancel", ["--partition=guest"]);
});
afterAll(() => lab?.stop());

async function start() {
  const features = Object.fromEntries(FEATURES.map((name) => [name, "true"]));
  const answers = { gpus: 2, pilots: 16, totalCores: 40, features };
  lab = await startSlurmLab({ answers, config: [`NUM_CPUS = ${MACHINE.cores}`, `MEMORY = ${MACHINE.memoryMiB}`] });
  await lab.stopSlurmctld();
  const edit = "echo Licenses=solver:3 >> slurm.conf; sed -i 's/DefMemPerCPU=[0-9]*/DefMemPerCPU=100/' *.conf";
  await lab.output("sh", ["-ec", `cd /etc/slurm; ${edit}`], { user: "root" });
  await lab.startSlurmctld();
  runner = new Runner(localTransport(lab.envFor("pilot")), { readOnly: true });
}

const jobs = () => runner.run(slurmJobs("guest"));
const sbatch = (options, ...more) => lab.sbatch("alice", "sleep 600", "-J", options, ...options.split(" "), ...more);

async function plan() {
  const [nodes, licences] = [await runner.run(slurmNodes()), await runner.run(slurmLicences())];
  const machine = (total, features) => ({ machine: "ep", partitionable: true, total, free: total, features });
  const large = machine(
    MACHINE,
    FEATURES.filter((name) => !SMALL.some(([, features]) => features.includes(name))),
  );
  const slurm = { jobs: await jobs(), nodes, licences };
  return planPilots({
    now: Date.now() / 1000,
    settings: lab.settings,
    pilots: [],
    capacity: [
      large,
      large,
      ...SMALL.map(([cores, features]) => machine({ cores, memoryMiB: 1024, gpus: 0 }, features)),
    ],
    ...slurm,
  });
}

test("sbatch's options are read as the demand that they make", async () => {
  for (const { options } of REQUESTS) await sbatch(options);
  const read = (await jobs()).map(({ name, demand, array }) => ({ options: name, demand, array }));
  expect(read).toHaveLength(REQUESTS.length);
  for (const request of REQUESTS)
    expect(read.find(({ options }) => options === request.options)).toMatchObject(request);
});

test("Slurm starts jobs on pilots of the planned sizes", async () => {
  // A feature of its own keeps each job off the others' pilots.
  for (const [index, [options]] of SIZED.entries()) await sbatch(options, `--constraint=only${index}`);
  const pilots = (await plan()).launches.flatMap((launch) => launch.pilots);
  const coresFor = (index) => pilots.filter(({ features }) => features[0] === `only${index}`).map(({ cores }) => cores);
  expect(SIZED.map((_, index) => coresFor(index))).toEqual(SIZED.map(([, cores]) => cores));

  await lab.output("condor_submit", ["-terse"], { user: "pilot", input: pilotSubmitText(lab.settings, pilots) });
  await waitFor("every job to run", async () => {
    const running = (await jobs()).filter(({ state }) => state === "RUNNING");
    return SIZED.every(([options, , count]) => running.filter(({ name }) => name === options).length === count);
  });
  const nodes = await runner.run(slurmNodes());
  // --mem=0 takes all the memory of its node, and only the CPUs that it asks for.
  const taken = pilots.map(({ cores, features }) => (features[0] === "only4" ? 1 : cores));
  expect(nodes.map(({ allocatedCpus }) => allocatedCpus).sort()).toEqual(taken.sort());
  expect(nodes.every(({ lastBusy }) => Math.abs(lastBusy - Date.now() / 1000) < 600)).toBe(true);
  expect((await plan()).launches).toEqual([]);

  const lost = (await jobs()).find(({ name }) => name === SIZED[0][0]);
  await lab.slurm("scancel", ["--batch", "--signal=KILL", lost.id]);
  const ended = await waitFor("the job's end", async () => {
    return (await runner.run(endedSlurmJobs("guest"))).find(({ id }) => id === lost.id);
  });
  expect(ended).toMatchObject({ user: "alice", nodes: lost.nodes });
});
