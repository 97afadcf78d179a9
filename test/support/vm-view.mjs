/** The VM lab, as an editor on another machine reaches it. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startVmLab } from "../lab/vm.mjs";
import { waitFor } from "../lab/wait.mjs";

const ssh = "ap.lab.test";

/** Its `env` logs in as the fleet's account. Without ssh, the seeds would go to this machine. */
export async function startFleetLab(settings) {
  const hosts = { ap: { sshd: true }, vmhost: { config: ["MASTER_BACKOFF_CONSTANT = 1"] } };
  const lab = await startVmLab({ boot: false, settings, hosts });
  return Object.assign(lab, { env: await lab.laptop("pilot") });
}

/** `pool` and `fleet` are changes to their entries. With `fleet: false` there is none. */
export function writeFleet(folder, lab, { pool = {}, fleet = {} } = {}) {
  const settings = {
    version: 1,
    pools: [{ name: "campus", ssh, ...pool }, ...(fleet ? [{ ...lab.setup.settings.pool, ssh }] : [])],
    controller: { interval: 2 },
    vms: fleet ? [{ ...lab.entry, ...fleet }] : [],
  };
  return writeFile(join(folder, "poolkeeper.jsonc"), JSON.stringify(settings));
}

/** Lets one of the guests that run join, and gives its name. */
export async function joinAGuest(lab) {
  const running = ["-allusers", "-constraint", "JobStatus == 2 && PoolkeeperGuest =!= undefined"];
  const first = async () => (await lab.output("condor_q", [...running, "-af", "PoolkeeperGuest"])).split("\n")[0];
  const name = await waitFor("a VM job to run", first);
  await lab.joinGuest(name);
  return name;
}

/** Jobs of alice's that only a guest can run. */
export function submitPayloads(lab, count) {
  const lines = ["executable = /bin/sleep", "arguments = 900", "should_transfer_files = yes", "request_memory = 100"];
  const input = [...lines, "requirements = TARGET.PoolkeeperGuest =!= undefined", `queue ${count}\n`].join("\n");
  return lab.output("condor_submit", ["-"], { user: "alice", input });
}

/** Tells the host's startd what a starter tells it after a failed launch. */
export async function failALaunch(lab) {
  const file = join(lab.shared, "offline.ad");
  await writeFile(file, 'HasVM = false\nVMOfflineReason = "VMGAHP_ERR_INTERNAL"\n');
  await lab.output("condor_update_machine_ad", [file], { host: "vmhost", user: "root" });
  const reasons = () => lab.output("condor_status", ["-af", "VMOfflineReason"]);
  await waitFor("the collector to hear of it", async () => (await reasons()).includes("VMGAHP"));
}
