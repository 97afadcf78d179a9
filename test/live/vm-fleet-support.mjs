import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { waitFor } from "../lab/wait.mjs";

/** Long enough for an emulated boot on a busy machine. */
const BOOT_MS = 15 * 60_000;

export const until = (description, probe, timeoutMs = BOOT_MS) =>
  waitFor(description, probe, { timeoutMs, intervalMs: 3000 });

const linesOf = (text) => text.split("\n").filter(Boolean);
const adsOf = (json) => JSON.parse(json || "[]");

/** A fleet of the lab's, through the built command and as HTCondor's own tools show it. */
export async function fleetOf(lab, name, changes) {
  const pools = [{ name: "lab" }, lab.setup.settings.pool].map((pool) => ({ ...pool, deadline: 180 }));
  const settings = await lab.writeSettings({ name, caps: { guests: 1 }, ...changes }, { pools });
  const runAs = (user, ...args) => lab.poolkeeper([...args, "--settings", settings], { user });
  const run = (...args) => runAs("pilot", ...args);
  return {
    run,
    runAs,
    /** One round of the controller. Gives its log. */
    round: async () => linesOf((await run("run", "--once", "--format", "json")).stdout).map((line) => JSON.parse(line)),
    status: async () => JSON.parse((await run("vm", "status", "--format", "json")).stdout),
    slots: async () => adsOf(await lab.vmPoolStatus("-json", "-constraint", `PoolkeeperFleet == "${name}"`)),
    submitPayload: () => submitPayload(lab, name),
    async job() {
      const own = `PoolkeeperName == "${name}" && PoolkeeperGuest =!= undefined`;
      const [ad] = adsOf(await lab.output("condor_q", ["-allusers", "-json", "-constraint", own]));
      return ad && vmJob(lab, ad);
    },
  };
}

function vmJob(lab, { ClusterId, ProcId, PoolkeeperGuest: name, PoolkeeperTokenExpires: tokenExpires }) {
  const id = `${ClusterId}.${ProcId}`;
  return {
    ...{ id, name, tokenExpires },
    field: (attribute) => fieldOf(lab, id, attribute),
    ending: () => endingOf(lab, id),
    /** Their process ids. The seed disk is named after the guest. */
    qemus: async () =>
      linesOf((await lab.run("pgrep", ["-f", `^\\S*qemu-system.*${name}`], { host: "vmhost" })).stdout),
  };
}

/** A job of alice's for this fleet's guests alone. It prints its host's name, and runs until it is told to finish. */
async function submitPayload(lab, fleet) {
  await writeFile(join(lab.shared, `${fleet}.sh`), '#!/bin/sh\nhostname\nexec sleep "$1"\n', { mode: 0o755 });
  const lines = [
    ...[`executable = ${fleet}.sh`, "arguments = 7200", `output = ${fleet}.out`, "should_transfer_files = yes"],
    ...["request_memory = 64", "request_disk = 1MB", `requirements = TARGET.PoolkeeperFleet =?= "${fleet}"`, "queue"],
  ];
  const submitted = await lab.output("condor_submit", ["-terse", "-"], {
    user: "alice",
    input: `${lines.join("\n")}\n`,
  });
  const [id] = submitted.split(" ");
  return {
    id,
    status: () => fieldOf(lab, id, "JobStatus"),
    /** Lets its next start end at once, and gives what that printed. */
    async finish() {
      await lab.output("condor_qedit", [id, "Args", '"0"'], { user: "alice" });
      await endingOf(lab, id);
      return (await readFile(join(lab.shared, `${fleet}.out`), "utf8")).trim();
    },
  };
}

async function fieldOf(lab, id, attribute) {
  const ask = async (program) => (await lab.output(program, [id, "-af", attribute])).trim();
  return (await ask("condor_q")) || ask("condor_history");
}

function endingOf(lab, id) {
  return until(`job ${id} to end`, async () => adsOf(await lab.output("condor_history", [id, "-json"]))[0]);
}
