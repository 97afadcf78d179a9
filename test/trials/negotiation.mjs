/**
 * Which arrangements of daemons shorten or avoid the wait for a negotiation cycle. docs/why-slow.md has the results.
 * As root, after `npm run build`: node test/trials/negotiation.mjs [NAME...]
 */
import { median } from "../bench/measure.mjs";
import { startInteractiveLab } from "../lab/interactive.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { installFiles, READ_RECIPE_FILES } from "../lab/product.mjs";
import { waitFor } from "../lab/wait.mjs";

const ROUNDS = 5;
const GIVE_UP_SECONDS = 90;
const BATCH_CORES = 2;
const GENTLY = { intervalMs: 1000, timeoutMs: 300_000 };

/** The lab is tuned, and these are HTCondor's own values. */
const DEFAULTS = [
  ...["UPDATE_INTERVAL = 300", "SCHEDD_INTERVAL = 300", "SCHEDD_MIN_INTERVAL = 5"],
  ...["NEGOTIATOR_INTERVAL = 60", "NEGOTIATOR_MIN_INTERVAL = 5", "NEGOTIATOR_CYCLE_DELAY = 20"],
];
const RESERVED = "START = TARGET.IsNotebook =?= true";
const TWO_SLOTS = [
  ...[`NUM_CPUS = ${2 * BATCH_CORES}`, "SLOT_TYPE_1 = 50%", "SLOT_TYPE_2 = 50%", "NUM_SLOTS_TYPE_2 = 1"],
  ...["SLOT_TYPE_2_PARTITIONABLE = true", `SLOT_TYPE_2_${RESERVED}`],
];
// The startd makes its offer when it updates the collector.
const ATTACH = [
  "STARTD_DIRECT_ATTACH_SCHEDD_NAME = node1.lab.test",
  "STARTD_DIRECT_ATTACH_INTERVAL = 1",
  "UPDATE_INTERVAL = 2",
];
const OWN_TOKENS = "/etc/condor/startd-tokens";

/** `second` names the daemons of a second host, whose startd is reserved. `later` are lines that follow the defaults. */
const TRIALS = {
  "same-startd": { config: TWO_SLOTS },
  "second-startd": { second: ["startd"] },
  "second-schedd": { second: ["startd", "schedd"] },
  "second-pool": { second: ["startd", "schedd", "collector", "negotiator"] },
  tuned: {
    config: TWO_SLOTS,
    later: ["NEGOTIATOR_CYCLE_DELAY = 1", "NEGOTIATOR_MIN_INTERVAL = 1", "SCHEDD_MIN_INTERVAL = 1"],
  },
  "no-negotiator": { second: ["startd"], negotiates: false },
  "attach-as-condor": { second: ["startd"], negotiates: false, later: ATTACH },
  "attach-as-owner": { second: ["startd"], negotiates: false, later: ATTACH, prepare: runStartdAsAlice },
};

async function runTrial({ config = [], second, later = [], negotiates = true, prepare }) {
  const hosts = second && { node2: { daemons: second, config: [READ_RECIPE_FILES, RESERVED] } };
  const lab = await startInteractiveLab({ config: [`NUM_CPUS = ${BATCH_CORES}`, ...config], hosts });
  lab.machines = { node1: ["node1"], node2: ["node2"] };
  try {
    await lab.fill(BATCH_CORES);
    await prepare?.(lab);
    await configure(lab, "node1", "pace", [...DEFAULTS, ...(second ? [] : later)]);
    if (second) await configure(lab, "node2", "pace", [...DEFAULTS, ...later]);
    if (!negotiates) await lab.stopDaemon("negotiator");

    const host = second?.includes("schedd") ? "node2" : "node1";
    const waits = [];
    // The first job only sets the clocks going: each of the others follows a job that has just started.
    while (waits.length <= ROUNDS) {
      const wait = await timeOneJob(lab, host);
      if (wait === undefined) return `job ${waits.length + 1} did not start in ${GIVE_UP_SECONDS} s`;
      waits.push(wait);
    }
    return `median ${median(waits.slice(1))} s of ${waits.slice(1).join(", ")}`;
  } finally {
    await lab.stop();
  }
}

async function configure(lab, host, name, lines) {
  await installFiles(lab, [{ machine: host, path: `/etc/condor/config.d/${name}`, text: `${lines.join("\n")}\n` }]);
  await lab.output("condor_reconfig", [], { host });
}

/** The schedd gives a slot that attaches itself only the jobs of whoever its startd authenticates as. */
async function runStartdAsAlice(lab) {
  const host = "node2";
  const token = await lab.output("condor_token_create", ["-identity", "alice@lab.test"], { host, user: "root" });
  await installFiles(lab, [{ machine: host, path: `${OWN_TOKENS}/alice`, text: token, mode: 0o600 }]);
  await configure(lab, "node1", "alice", ["ALLOW_ADVERTISE_STARTD = $(ALLOW_DAEMON), alice@lab.test"]);
  await configure(lab, host, "alice", [`STARTD.SEC_TOKEN_SYSTEM_DIRECTORY = ${OWN_TOKENS}`]);
  await lab.stopDaemon("startd", { host });
  await lab.startDaemon("startd", { host });
}

/** Seconds from submission to execution, by the job's own ad. */
async function timeOneJob(lab, host) {
  const asAlice = { user: "alice", host };
  await submitBatch(lab, { owner: "alice", state: "idle", host, submit: { "+IsNotebook": true } });
  const query = ["alice", "-af", "ServerTime - QDate", "JobCurrentStartExecutingDate - QDate"];
  const { wait } = await waitFor(
    "the job to start",
    async () => {
      const [age, wait] = (await lab.output("condor_q", query, asAlice)).split(" ").map(Number);
      return Number.isNaN(wait) ? age > GIVE_UP_SECONDS && {} : { wait };
    },
    GENTLY,
  );
  await lab.output("condor_rm", ["alice"], asAlice);
  // Otherwise the next job would reuse the claim, and need no cycle.
  const isFree = async () => !(await lab.output("condor_status", ["-af", "RemoteUser"], asAlice)).includes("alice");
  await waitFor("the claim to end", isFree, GENTLY);
  return wait;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TRIALS);
const unknown = names.find((name) => !Object.hasOwn(TRIALS, name));
if (unknown) throw new Error(`There is no trial "${unknown}". Choose from: ${Object.keys(TRIALS).join(", ")}.`);
for (const name of names) console.log(`${name}: ${await runTrial(TRIALS[name])}`);
