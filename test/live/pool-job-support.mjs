import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { afterAll, afterEach, beforeAll } from "vitest";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { output } from "../setup/command.mjs";
import { shellWords } from "../setup/shell.mjs";

export const STATUS = { idle: "1", running: "2", removed: "3", completed: "4", held: "5" };
export const SLEEPER = "executable = /bin/sleep\narguments = 86400\ntransfer_executable = false\n";
export const SMALL = "request_memory = 64\nrequest_disk = 1024\nshould_transfer_files = yes\n";
export const NEVER_RUNS = "requirements = false\n";

/** For tests that are not about the deadline, on a machine that may be slow. */
export const PATIENT = { name: "local", deadline: 90 };

/** Each of these must arrive as it is. */
export const ODD_TEXTS = [
  `"quoted" and 'single'`,
  'back\\slash \\" and at the end\\',
  "-all $(id) $$(X) `id` ; & | > *",
  "[link](command:workbench.action.quit) <b>é 日本</b>",
];

/** A schedd of the lab, through HTCondor's own tools. */
export function queueOf(lab, host) {
  const lines = async (program, args) => (await lab.output(program, args, { host })).split("\n").slice(0, -1);
  const values = (id, attribute) => lines("condor_q", ["-allusers", id, "-af", attribute]);
  const reach = (id, state) =>
    waitFor(`${id} to be ${state}`, async () => (await values(id, "JobStatus")).join() === STATUS[state]);
  return {
    values,
    past: (id, attribute) => lines("condor_history", [id, "-af", attribute]),
    /** Gives the cluster. */
    async submit(user, text, count = 1) {
      const input = `${SLEEPER}${SMALL}${text}\nqueue ${count}\n`;
      return (await lab.output("condor_submit", ["-terse", "-"], { user, host, input })).split(".")[0];
    },
    /** Gives the job, once its program runs. */
    async start(user) {
      const id = `${await this.submit(user, "")}.0`;
      await waitFor(`${id} to start`, async () =>
        (await lines("condor_status", ["-af", "Activity", "JobId"])).includes(`Busy ${id}`),
      );
      await reach(id, "running");
      return id;
    },
    /** Gets the first exchanges between a new schedd and the negotiator over with, since they can block it. */
    async warmUp() {
      const id = `${await this.submit("alice", "request_memory = 1 TB")}.0`;
      const isRejected = async () => (await lab.run("condor_q", [id, "-af", "LastRejMatchTime > 0"], { host })).stdout;
      await waitFor("a first negotiation", async () => (await isRejected()) === "true\n", { timeoutMs: 120_000 });
      await this.clear();
    },
    async clear() {
      for (const user of ["alice", "bob", "admin"]) await lab.run("condor_rm", [user], { user, host });
      const left = () => lines("condor_q", ["-allusers", "-limit", "1", "-af", "ClusterId"]);
      await waitFor("an empty queue", async () => (await left()).length === 0, { timeoutMs: 120_000 });
    },
  };
}

/** Gives a file's tests one lab, whose jobs are removed after each test. */
export function withEmptyQueue(onStart) {
  let lab;
  beforeAll(async () => {
    lab = await startLab("pool", { jobs: false });
    await queueOf(lab).warmUp();
    onStart({ lab, queue: queueOf(lab) });
  });
  afterEach(() => queueOf(lab).clear());
  afterAll(() => lab?.stop());
}

/** A new folder that every host and user can write, with these files. */
export function sharedFolder(lab, files = {}, prefix = "job-") {
  const folder = mkdtempSync(join(lab.shared, prefix));
  chmodSync(folder, 0o777);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o755 });
  return folder;
}

const TOOLS = "status q history hold release rm vacate_job qedit submit ping config_val tail".split(" ");

/** The user's environment, with the tools under `prefix`. They are copied, as a host sees only the shared folder. */
export async function withTools(lab, user, prefix) {
  const copy = sharedFolder(lab);
  for (const folder of ["bin", "lib", "launchers"]) mkdirSync(join(copy, folder));
  const programs = TOOLS.map((tool) => join(prefix, "bin", `condor_${tool}`));
  const linked = [...(await output("ldd", programs)).matchAll(/=> (.*) \(/g)].map(([, file]) => file);
  for (const file of new Set(linked.filter((each) => each.startsWith(prefix)))) {
    copyFileSync(file, join(copy, "lib", basename(file)));
  }
  for (const program of programs) {
    const own = join(copy, "bin", basename(program));
    copyFileSync(program, own);
    const [launcher] = lab.command(own, [], { user });
    const script = `#!/bin/sh\nexec ${shellWords(launcher, own)} "$@"\n`;
    writeFileSync(join(copy, "launchers", basename(program)), script, { mode: 0o755 });
  }
  const env = lab.envFor(user);
  return { ...env, PATH: [join(copy, "launchers"), env.PATH].join(delimiter) };
}
