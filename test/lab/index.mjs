import { mkdtemp, readFile, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startMaster } from "./daemons.mjs";
import { submitBatch } from "./jobs.mjs";
import { Lab } from "./lab.mjs";
import { layout } from "./layout.mjs";
import { provision } from "./provision.mjs";
import { loadScenario } from "./scenario.mjs";
import { chooseSite } from "./site.mjs";
import { startSshd } from "./sshd.mjs";
import { tearDown, tearDownOnExit } from "./teardown.mjs";
import { waitFor } from "./wait.mjs";

const START_TIMEOUT_MS = 120_000;

/** Installs what a lab needs, or throws Unavailable. `startLab` does this too. */
export async function ensureLab({ hosts = 1, mode } = {}) {
  await chooseSite(hosts, mode);
}

/**
 * Starts a scenario, given by name or as a declaration, and resolves once its daemons and jobs are as declared.
 * It rejects with DaemonDied if a daemon ends first. The lab ends with `stop()`, or with this process.
 *
 * Options: `config`, lines added on every host; `jobs: false`, for an empty queue; `mode`, "loopback" or "namespaces";
 * `packages`, more of Debian's for hosts in namespaces; `prepare(lab)`, awaited before HTCondor starts.
 */
export async function startLab(scenario, { mode, packages, prepare, ...changes } = {}) {
  const declared = await loadScenario(scenario, changes);
  const laptops = declared.hosts.some((host) => host.sshd) ? 1 : 0;
  const site = await chooseSite(declared.hosts.length + laptops, mode, packages);
  const dir = await mkdtemp(join(await realpath(tmpdir()), "poolkeeper-lab-"));
  const dismissWatchdog = tearDownOnExit(dir);
  try {
    const state = { dir, mode: site.mode, hosts: await provision(dir, declared.hosts, site) };
    await writeFile(layout.state(dir), JSON.stringify(state));
    const lab = new Lab(state, dismissWatchdog);
    for (const host of state.hosts.filter(({ sshd }) => sshd)) await startSshd(host);
    await prepare?.(lab);
    await bringUp(lab, state.hosts, declared.jobs);
    return lab;
  } catch (error) {
    await tearDown(dir);
    await dismissWatchdog();
    throw error;
  }
}

/** A lab that another process started in `dir`. */
export async function attachLab(dir) {
  return new Lab(JSON.parse(await readFile(layout.state(dir), "utf8")));
}

async function bringUp(lab, hosts, batches) {
  const deathChecks = hosts.map(startMaster);
  const until = (description, probe) => {
    const probeWhileAlive = () => {
      for (const throwIfDied of deathChecks) throwIfDied();
      return probe();
    };
    return waitFor(description, probeWhileAlive, { timeoutMs: START_TIMEOUT_MS });
  };

  await until("every daemon to be listed", () => lab.isComplete());
  const arrivals = [];
  for (const batch of batches) arrivals.push([batch, await submitBatch(lab, batch)]);
  for (const [{ owner, state }, hasArrived] of arrivals) await until(`${owner}'s jobs to be ${state}`, hasArrived);
}
