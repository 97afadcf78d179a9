import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFailed, onTestFinished } from "vitest";
import { waitFor } from "../lab/wait.mjs";
import { capture } from "../setup/command.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const PILOTS = 'Owner == "pilot" && PoolkeeperKind =?= "slurm"';
/** A copy that follows a killed one waits for the pool's deadline. */
const QUICK = { pools: [{ name: "lab", deadline: 15 }], controller: { interval: 1 } };

export const IDS = ["-af", 'strcat(ClusterId, ".", ProcId)'];
export const linesOf = (text) => text.split("\n").filter((line) => line !== "");
export const until = (description, probe) => waitFor(description, probe, { timeoutMs: 120_000, intervalMs: 500 });

/** Both systems as their own tools show them, and the built command as the pilots' account, for one test. */
export async function siteOf(lab, changes = {}, { env: base = lab.envFor("pilot"), ...rest } = {}) {
  const env = { ...base, XDG_STATE_HOME: temporaryFolder() };
  const settings = await lab.writeSettings(changes, { ...QUICK, ...rest });
  const command = (args) => [lab.bundle, ...args, "--settings", settings];
  const gates = mkdtempSync(join(lab.shared, "gates-"));
  chmodSync(gates, 0o777);
  const query = async (program, ...args) => linesOf(await lab.output(program, args));
  const pilotsIn = (program, more = "true") =>
    query(program, ...(program === "condor_q" ? ["-allusers"] : []), "-constraint", `${PILOTS} && ${more}`, ...IDS);
  const earlier = new Set([...(await pilotsIn("condor_q")), ...(await pilotsIn("condor_history"))]);
  const trapped = (...what) => site.start({ PATH: [standIn(...what), env.PATH].join(delimiter) });

  const site = {
    run: (...args) => capture(process.execPath, command(args), { env }),
    async json(...args) {
      const result = await site.run(...args, "--format", "json");
      if (result.stdout === "") throw new Error(result.stderr);
      return JSON.parse(result.stdout);
    },
    /** One round. Gives its log. */
    round: async () =>
      linesOf((await site.run("run", "--once", "--format", "json")).stdout).map((line) => JSON.parse(line)),
    start: (overrides) => startController(command(["run", "--format", "json"]), { ...env, ...overrides }),
    /** Runs the controller until it is killed, just before or just after it runs a command that holds `words`. */
    async killAt(moment, program, words = "") {
      const { process } = trapped(program, words, `${moment === "after" ? "real; " : ""}kill -KILL $PPID`);
      await until(`the controller to reach ${program} ${words}`, () => process.signalCode === "SIGKILL");
    },
    /** Runs the controller, and holds back such a command until `resume`. */
    pauseAt(program, words) {
      const [reached, resumed] = [join(gates, "reached"), join(gates, "resumed")];
      const wait = `touch ${reached}; while [ -e ${reached} ] && [ ! -e ${resumed} ]; do sleep 0.1; done; real`;
      onTestFinished(() => rmSync(reached, { force: true }));
      return {
        controller: trapped(program, words, wait),
        reached: () => until(`the controller to reach ${program} ${words}`, () => existsSync(reached)),
        resume: () => writeFileSync(resumed, ""),
      };
    },

    pilots: (more) => pilotsIn("condor_q", more),
    /** Every pilot that this test has launched. The queue comes first, since they move to the history. */
    launched: async () =>
      [...new Set([...(await site.pilots()), ...(await pilotsIn("condor_history"))])]
        .filter((id) => !earlier.has(id))
        .sort(),
    nodes: async () =>
      [
        ...(await lab.slurm("scontrol", ["-o", "show", "nodes"])).matchAll(
          new RegExp(`^NodeName=(${lab.entry.name}-\\d+x\\d+) `, "gm"),
        ),
      ].map(([, name]) => name),
    field: async (job, name) =>
      new RegExp(`\\b${name}=(\\S*)`).exec(await lab.slurm("scontrol", ["show", "job", job]))[1],
    reaches: (job, state) =>
      until(`Slurm job ${job} to be ${state}`, async () => (await site.field(job, "JobState")) === state),

    /** A Slurm job that notes each of its starts, and runs until it is told to finish. */
    async hold(user, ...options) {
      const gate = join(gates, String(Math.random()));
      const script = `echo started >> ${gate}.starts; until [ -e ${gate} ]; do sleep 0.2; done`;
      const id = await lab.sbatch(user, script, "--time=10", "--output=/dev/null", ...options);
      const starts = () => (existsSync(`${gate}.starts`) ? linesOf(readFileSync(`${gate}.starts`, "utf8")).length : 0);
      return {
        id,
        starts,
        started: (times = 1) => until(`start ${times} of Slurm job ${id}`, () => starts() >= times),
        async finish() {
          writeFileSync(gate, "");
          await site.reaches(id, "COMPLETED");
        },
      };
    },

    /** Waits until there is no pilot, no node, no claim and no process of Slurm's on an execute host. */
    async allReturned() {
      await until("the pilots to leave", async () => (await site.pilots()).length === 0);
      await until("the nodes to go", async () => (await site.nodes()).length === 0);
      await until("the slots to be free", async () => (await query("condor_status", "-af", "Cpus")).join() === "4,4");
      for (const host of ["ep1", "ep2"]) {
        await until(
          `${host} to be clean`,
          async () => (await lab.run("pgrep", ["-r", "D,R,S", "^slurm"], { host })).status === 1,
        );
      }
    },
  };
  return site;
}

function startController(args, env) {
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  let text = "";
  child.stdout.on("data", (chunk) => (text += chunk));
  const log = () => linesOf(text.slice(0, text.lastIndexOf("\n") + 1)).map((line) => JSON.parse(line));
  const stop = () => (child.kill(), exited);
  onTestFinished(stop);
  onTestFailed(() => console.error(text));
  return {
    process: child,
    log,
    stop,
    says: (code, pattern = /./) =>
      until(`the controller to say ${code}`, () =>
        log().find((line) => line.code === code && pattern.test(line.message)),
      ),
  };
}

/** A folder with a stand-in for the program. For a command that holds `words` it runs `script`, where `real` is the command. */
function standIn(program, words, script) {
  const folder = temporaryFolder();
  const real = `PATH=\${PATH#*:} ${program} "$@"`;
  const text = `#!/bin/sh\ncase "$*" in *"${words}"*) ${script.replace(/\breal\b/, () => real)} ;; *) ${real} ;; esac\n`;
  writeFileSync(join(folder, program), text, { mode: 0o755 });
  return folder;
}
