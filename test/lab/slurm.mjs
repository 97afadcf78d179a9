import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shellWords } from "../setup/shell.mjs";
import { startLab } from "./index.mjs";
import { runLauncher } from "./launchers.mjs";
import { layout } from "./layout.mjs";
import { startProcess } from "./processes.mjs";
import { addCommand, installFiles, loadSource, READ_RECIPE_FILES, writeSettings } from "./product.mjs";
import { USERS } from "./users.mjs";
import { waitFor } from "./wait.mjs";

const HEAD = "head";
const WORKERS = ["ep1", "ep2"];
const TOOLS = ["sbatch", "scancel", "scontrol", "sinfo", "squeue", "srun", "sudo"];
const ANSWERS = { head: "head.lab.test", cores: 4, memoryGiB: 4, pilots: 8, jobHours: 1, acceptHours: 1 };

/** Slurm waits for a credential's lifetime before it runs a requeued job again, and is slow to look at its queue. */
const SLURM_PACE = ["SchedulerParameters=sched_interval=1,batch_sched_delay=0,bf_interval=2", "MessageTimeout=5"];
const SHORT_CREDENTIALS = "cred_expire=10";

/**
 * A pool of `head`, `ep1` and `ep2`, with Slurm set up by the recipe's files. docs/testing.md lists what it adds to a lab.
 * Options: `answers` for the recipe; `settings`, changes to its entry; `config`, the execute hosts' own lines; `hosts`, more fields for each host.
 */
export async function startSlurmLab({ answers = {}, settings = {}, config = [], hosts = {} } = {}) {
  const host = (name, daemons, lines) => {
    return [name, { daemons, ...hosts[name], config: [...lines, ...(hosts[name]?.config ?? [])] }];
  };
  const head = host(HEAD, ["collector", "negotiator", "schedd"], ["PERIODIC_EXPR_INTERVAL = 2"]);
  const makeRoom = Boolean(answers.makeRoom ?? settings.makeRoom);
  const mayDrain = makeRoom ? ["ALLOW_ADMINISTRATOR = $(ALLOW_ADMINISTRATOR), pilot@lab.test"] : [];
  const workers = WORKERS.map((name) => host(name, ["startd"], [...mayDrain, ...config]));
  for (const [, worker] of workers) worker.config.push(READ_RECIPE_FILES);
  const lab = await startLab({ hosts: Object.fromEntries([head, ...workers]) });
  try {
    return await addSlurm(lab, { ...answers, makeRoom }, settings);
  } catch (error) {
    await lab.stop();
    throw error;
  }
}

async function addSlurm(lab, answers, changes) {
  const isShared = answers.form !== "single-user";
  const folder = isShared ? undefined : join(lab.shared, "slurm");
  const { slurmRecipe, slurmSchema } = await loadSource(lab, "recipes/slurm", "pools/settings/slurm");
  const setup = slurmRecipe.make(slurmRecipe.options.parse({ ...ANSWERS, folder, ...answers }));
  const shell = (host, user, script, ...args) => lab.output("sh", ["-ec", script, "-", ...args], { host, user });
  const conf = isShared ? "/etc/slurm/slurm.conf" : join(folder, "etc/slurm.conf");

  lab.machines = { "slurm-head": [HEAD], "execute-nodes": WORKERS, "shared-folder": [HEAD] };
  await installFiles(lab, setup.files.map(quickened));
  const slurm = (program, args = [], options = {}) =>
    lab.output("env", [`SLURM_CONF=${conf}`, program, ...args], { user: isShared ? "root" : "pilot", ...options });
  const answersPing = () => slurm("scontrol", ["ping"]).then(Boolean, () => false);
  const daemon = (host, user, ...command) => {
    const [launcher, args] = lab.command(command[0], command.slice(1), { host, user });
    startProcess(layout.host(lab.dir, host), [launcher, ...args], join(lab.dir, `${host}-slurm.log`));
  };

  if (isShared) {
    // The hosts share one image, and so the key that its munge package made.
    const munged = "install -d -o munge -g munge /run/munge; runuser -u munge -- munged";
    await Promise.all([HEAD, ...WORKERS].map((host) => shell(host, "root", munged)));
    await shell(HEAD, "root", "install -d -o slurm -g slurm /var/spool/slurmctld /var/log/slurm");
    await Promise.all(WORKERS.map((host) => lab.output("condor_reconfig", [], { host })));
  } else {
    await shell(HEAD, "pilot", setup.instructions[0].commands[0]);
  }

  await addLaunchers(lab);
  const entry = { ...setup.settings.entry, ...changes };
  await addCommand(lab);
  Object.assign(lab, {
    setup,
    entry,
    settings: slurmSchema.parse(entry),
    slurm,
    async startSlurmctld() {
      if (isShared) daemon(HEAD, "root", "slurmctld", "-D");
      else daemon(HEAD, "pilot", join(folder, "start"));
      await waitFor("slurmctld to answer", answersPing);
    },
    async stopSlurmctld() {
      await slurm("scontrol", ["shutdown", "slurmctld"]);
      const running = ["-r", "D,R,S", "-x", "slurmctld"];
      await waitFor("slurmctld to end", async () => (await lab.run("pgrep", running)).status === 1);
    },
    async sbatch(user, script, ...options) {
      return (await slurm("sbatch", ["--parsable", ...options, "--wrap", script], { user })).trim();
    },
    writeSettings: (more = {}, rest = {}) =>
      writeSettings(lab, { pools: [{ name: "lab" }], slurm: [{ ...entry, ...more }], ...rest }),
  });
  await lab.startSlurmctld();
  return lab;
}

/** So that `lab.envFor(user)` has Slurm's tools too. */
async function addLaunchers(lab) {
  const head = { dir: layout.host(lab.dir, HEAD) };
  for (const { name } of USERS) {
    for (const tool of TOOLS) {
      const script = `#!/bin/sh\nexec ${shellWords(runLauncher(head, name), tool)} "$@"\n`;
      await writeFile(join(layout.launchers(head, name), tool), script, { mode: 0o755 });
    }
  }
}

function quickened(file) {
  if (!file.path.endsWith("/slurm.conf")) return file;
  const hasAuthInfo = /^AuthInfo=/m.test(file.text);
  const text = hasAuthInfo
    ? file.text.replace(/^AuthInfo=.*/m, `$&,${SHORT_CREDENTIALS}`)
    : `${file.text}AuthInfo=${SHORT_CREDENTIALS}\n`;
  return { ...file, text: `${text}${SLURM_PACE.join("\n")}\n` };
}
