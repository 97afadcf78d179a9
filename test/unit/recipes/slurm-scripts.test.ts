import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { slurmRecipe } from "../../../server/src/recipes/slurm";
import { temporaryFolder } from "../../support/temporary-folder";

/** The recipe's scripts in one folder, with stand-ins for some programs first on their PATH. */
function install(programs, more = {}) {
  const standIns = Object.entries(programs).map(([name, body]) => [`bin/${name}`, `#!/bin/sh\n${body}\n`]);
  const prefix = temporaryFolder(Object.fromEntries(standIns));
  for (const [name] of standIns) chmodSync(join(prefix, name), 0o755);
  const { files } = slurmRecipe.make(slurmRecipe.options.parse({ head: "slurm.example.org", slurmPrefix: prefix }));
  return temporaryFolder({ ...Object.fromEntries(files.map(({ path, text }) => [basename(path), text])), ...more });
}

describe.skipIf(process.platform !== "linux")("a pilot", () => {
  test.for([
    ["dir_7", "dir_7/.update.ad"],
    ["dir_7/scratch", "dir_7/htcondor/.update.ad"],
  ])("in %s learns of a drain from %s", ([scratch, update]) => {
    const node = 'echo "The node was told: $(timeout 15 head -n 1)"';
    const folder = install(
      { sudo: node, condor_config_val: "exit 1" },
      { [`${scratch}/.machine.ad`]: "", [update]: "Draining = true\n" },
    );
    // HTCondor gives a job a file as its standard error, and the pilot reads that back.
    const { stdout } = spawnSync("bash", ["-c", 'bash "$0/pilot" 1 1 1 2>"$0/log"; cat "$0/log"', folder], {
      env: { PATH: process.env.PATH, _CONDOR_SCRATCH_DIR: join(folder, scratch) },
      encoding: "utf8",
    });
    expect(stdout).toBe("The node was told: retire\n");
  });
});

describe.skipIf(process.platform !== "linux")("a node", () => {
  function start(release) {
    const folder = install({ slurmd: `echo slurm ${release}` });
    // With no slurm.conf, it goes no further than its checks.
    appendFileSync(join(folder, "settings"), `slurm_conf=${folder}/absent.conf\n`);
    const args = [join(folder, "work"), "guest-1x0", "1", "128", "", "1", "1", "1"];
    return spawnSync("bash", [join(folder, "node"), ...args], { encoding: "utf8" }).stderr;
  }

  test.for(["23.02.7", "23.11.4"])("refuses Slurm %s", (release) => {
    expect(start(release)).toMatch(/Pilots need Slurm 24\.05 or later/);
  });

  test.for(["24.05.0", "26.05.3"])("accepts Slurm %s", (release) => {
    expect(start(release)).toMatch(/absent\.conf cannot be read/);
  });
});
