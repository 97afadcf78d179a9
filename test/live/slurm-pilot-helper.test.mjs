import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nodeAdminCommand } from "../../server/src/recipes/slurm/layout";
import { installFiles } from "../lab/product.mjs";
import { shareSlurmLab, soon } from "./slurm-pilot-support.mjs";

const FOLDER = "/usr/local/libexec/poolkeeper/slurm-guest";
const HELPER = `${FOLDER}/helper`;
const SUDOERS = "/etc/sudoers.d/poolkeeper-slurm-guest";

let lab, pilots;
shareSlurmLab({}, (...given) => ([lab, pilots] = given));

const sudo = (args, options) => lab.run("sudo", ["-n", ...args], { user: "pilot", ...options });
const asRoot = (host, ...command) => lab.output(command[0], command.slice(1), { host, user: "root" });
const restore = (path) =>
  installFiles(
    lab,
    lab.setup.files.filter((file) => file.path === path),
  );

/** Options for a pilot whose job runs this script instead. */
function running(script) {
  const file = join(lab.shared, `script-${crypto.randomUUID()}`);
  writeFileSync(file, `#!/bin/bash\n${script}\n`, { mode: 0o755 });
  return { on: "ep1", edit: (text) => text.replace(/^executable = .*/m, `executable = ${file}`) };
}

test("the sudoers line is valid, and gives one account one program", async () => {
  expect(await asRoot("ep1", "visudo", "--check", `--file=${SUDOERS}`)).toContain("parsed OK");
  expect((await sudo([`${FOLDER}/node`], { host: "ep1" })).stderr).toContain("password is required");
  expect((await sudo([HELPER, "run"], { host: "ep1", user: "alice" })).stderr).toContain("password is required");
});

test("a node's name and size are the startd's, whatever the job's files and environment say", async () => {
  // As a site might have it.
  await asRoot("ep1", "sh", "-c", "echo 'Defaults !env_reset' >/etc/sudoers.d/site");
  const pilot = await pilots.start(
    running(`rm -f .machine.ad .job.ad
      printf 'Cpus = 4\\nMemory = 4000\\nClusterId = 999\\n' | tee .machine.ad >.job.ad
      export SLURM_CONF=$PWD/none CONDOR_CONFIG=$PWD/none _CONDOR_STARTD_ADDRESS_FILE=$PWD/none
      sudo -n ${HELPER} run "$@" < <(sleep 600)`),
  );
  expect(await pilots.show("node", pilot.node)).toMatch(/CPUTot=1 .*RealMemory=512 /s);
  await asRoot("ep1", "rm", "/etc/sudoers.d/site");
});

test("bad limits and unknown features are refused", async () => {
  const cases = ["1 2", "0 60 60", "60 60 999999999", "60 60 1+1", "60 60 60 undeclared", "60 60 60 'a CPUs=4'"];
  const script = cases.map((args) => `sudo -n ${HELPER} run ${args}; [ $? = 64 ] || exit 1`).join("\n");
  expect((await pilots.ending(await pilots.submit(running(script)))).kind).toBe("clean");
});

test("outside a slot no node is started", async () => {
  const run = [HELPER, "run", "60", "60", "60"];
  expect(await sudo(run, { host: "ep1" })).toMatchObject({
    status: 65,
    stderr: expect.stringContaining("No condor_starter"),
  });
  expect(await sudo(run, { host: "head" })).toMatchObject({
    status: 64,
    stderr: expect.stringContaining("not set up"),
  });
});

test("the controller can drain, down and delete this guest's nodes, and no others", async () => {
  const change = (...args) => {
    const command = nodeAdminCommand(lab.settings, ...args);
    return lab.run(command.program, command.args, { user: "pilot" });
  };
  for (const node of ["ALL", "guest-placeholder1", "other-1x0", "guest-1x0,guest-placeholder1", "guest-1x[0-9]"]) {
    expect((await change("down", node, "why")).status, node).toBe(64);
  }
  expect((await sudo([HELPER, "resume", "guest-1x0", "why"])).status).toBe(64);
  expect((await sudo([HELPER, "drain", "guest-1x0", "why", "weight=1"])).status).toBe(64);

  await lab.slurm("scontrol", ["create", "nodename=guest-900x0", "state=cloud"]);
  expect((await change("drain", "guest-900x0", "it's é\nidle")).status).toBe(0);
  expect(await pilots.show("node", "guest-900x0")).toContain("Reason=it's ??idle");
  expect((await change("down", "guest-900x0", "stale")).status).toBe(0);
  expect((await change("delete", "guest-900x0", "stale")).status).toBe(0);
  await expect(pilots.show("node", "guest-900x0")).rejects.toThrow();
});

test("a job cannot change another pilot's node, even on a host that has Slurm's tools too", async () => {
  const other = await pilots.start({ on: "ep2" });
  expect((await sudo([HELPER, "down", other.node, "why"], { host: "ep1" })).status).toBe(64);

  const admin = lab.setup.files.find(({ path }) => path.endsWith("/admin"));
  await installFiles(lab, [{ ...admin, machine: "execute-nodes" }]);
  const job = await pilots.submit(running(`sudo -n ${HELPER} down ${other.node} why`));
  expect((await pilots.ending(job)).cause).toBe("The helper refused it.");
  await soon(() => pilots.show("node", other.node)).toMatch(/State=IDLE/);
});

test.for([
  ["its sudoers line is missing", SUDOERS, `rm ${SUDOERS}`, /Check the sudoers line.*password is required/],
  [
    "Slurm is too old",
    `${FOLDER}/settings`,
    `mkdir /opt/old; printf '#!/bin/sh\\necho slurm-wlm 23.02.7' >/opt/old/slurmd; chmod +x /opt/old/slurmd
     echo slurm_path=/opt/old >>${FOLDER}/settings`,
    /has slurm-wlm 23.02.7. Pilots need Slurm 24.05/,
  ],
  ["no port is free", `${FOLDER}/settings`, `echo 'first_port=1 last_port=0' >>${FOLDER}/settings`, /No port/],
])("a pilot says why it failed when %s", async ([, path, damage, cause]) => {
  await asRoot("ep1", "sh", "-ec", damage);
  const ending = await pilots.ending(await pilots.submit({ on: "ep1" }));
  await restore(path);
  expect(ending).toEqual({ kind: "failed", cause: expect.stringMatching(cause) });
});
