import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeEach, expect } from "vitest";
import { readAds } from "../../server/src/classad/ad-reader";
import { PILOT_ATTRIBUTES, pilotEnding, toPilot } from "../../server/src/provision/slurm/pilot-job";
import { pilotSubmitText } from "../../server/src/provision/slurm/pilot-submit";
import { startSlurmLab } from "../lab/slurm.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

export const soon = (probe) => expect.poll(probe, { timeout: 90_000, interval: 300 });

/** One lab for a file's tests, emptied after each. `use` is given the lab and its pilots. */
export function shareSlurmLab(options, use) {
  let starting, lab;
  beforeEach(async (context) => {
    lab = await orSkip(context, (starting ??= startSlurmLab(options)));
    use(lab, pilotsOf(lab));
  });
  afterEach(() => lab && pilotsOf(lab).clear());
  afterAll(() => lab?.stop());
}

/** Pilots submitted as the controller would, with no controller. */
function pilotsOf(lab) {
  const asPilot = (program, args, input) => lab.output(program, args, { user: "pilot", input });
  const ads = async (program, id) =>
    readAds(await asPilot(program, [id, "-long", "-attributes", PILOT_ATTRIBUTES.join()]));
  const lines = (text) => text.split("\n").filter(Boolean);
  return {
    /** `on` names a host. `limits` replaces the seconds to stay idle, to accept jobs and to live. */
    async submit({ on, limits, settings, edit = (text) => text, ...request } = {}) {
      const requirements = on && `TARGET.Machine == "${on}.lab.test"`;
      const requests = [{ cores: 1, memoryMiB: 512, gpus: 0, features: [], ...request }];
      let text = pilotSubmitText({ ...lab.settings, requirements, ...settings }, requests);
      if (limits) text = text.replace(/^arguments = \d+ \d+ \d+/m, `arguments = ${limits.join(" ")}`);
      const [id] = (await asPilot("condor_submit", ["-terse", "-"], edit(text))).split(" ");
      return { id, node: `${settings?.name ?? lab.settings.name}-${id.replace(".", "x")}` };
    },
    /** The same, once its node has registered. */
    async start(options) {
      const pilot = await this.submit(options);
      await waitFor(`${pilot.node} to register`, async () => {
        const [ad] = await ads("condor_history", pilot.id);
        if (ad) throw new Error(`${pilot.node} ended. ${pilotEnding(ad).cause}`);
        return (await this.nodes()).includes(pilot.node);
      });
      return pilot;
    },
    read: async ({ id }) => toPilot(lab.settings, (await ads("condor_q", id))[0]),
    async ending({ id }) {
      const past = async () => (await ads("condor_history", id))[0];
      return pilotEnding(await waitFor(`${id} to end`, past, { timeoutMs: 120_000 }));
    },
    nodes: async () => [...new Set(lines(await lab.slurm("sinfo", ["-hN", "-o", "%N"])))],
    show: (kind, name) => lab.slurm("scontrol", ["show", kind, name]),
    /** A Slurm job that runs until `finish()`. `runs()` counts its starts. */
    async job(user, ...options) {
      const base = join(lab.shared, `job-${crypto.randomUUID()}`);
      const script = `echo >>${base}.runs; setsid sleep 9999 & until [ -e ${base}.end ]; do sleep 0.2; done; kill $!`;
      const id = await lab.sbatch(user, script, "--mem=100", ...options);
      return {
        id,
        runs: () => (existsSync(`${base}.runs`) ? readFileSync(`${base}.runs`, "utf8").length : 0),
        finish: () => lab.output("touch", [`${base}.end`]),
        state: async () => /JobState=(\w+)/.exec(await this.show("job", id))[1],
      };
    },
    /** What a Slurm job prints. */
    async outputOf(user, script, ...options) {
      const file = join(lab.shared, `out-${crypto.randomUUID()}`);
      const id = await lab.sbatch(user, script, "--mem=100", `--output=${file}`, ...options);
      await soon(() => this.show("job", id)).toMatch(/JobState=(COMPLETED|FAILED)/);
      return lines(readFileSync(file, "utf8"));
    },
    /** The processes on a host that are neither its own daemons nor its first process's. */
    async leftOn(host) {
      const commands = lines(await lab.output("ps", ["-e", "-o", "stat=,args="], { host, user: "root" }));
      return commands.filter((line) => !/^Z|^\S+ +(condor_|munged$|ps -e|sleep infinity|bash \S+host\.sh)/.test(line));
    },
    async clear() {
      await lab.slurm("scancel", ["--partition", lab.settings.partition]);
      for (const user of ["pilot", "alice", "bob"]) await lab.run("condor_rm", [user], { user });
      await soon(() => asPilot("condor_q", ["-allusers", "-af", "ClusterId"])).toBe("");
      for (const node of await this.nodes()) {
        await lab.slurm("scontrol", ["update", `nodename=${node}`, "state=down", "reason=test"]);
        await waitFor(`${node} to go`, () =>
          lab.slurm("scontrol", ["delete", `nodename=${node}`]).then(
            () => true,
            () => false,
          ),
        );
      }
    },
  };
}
