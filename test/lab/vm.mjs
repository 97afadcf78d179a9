import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { output } from "../setup/command.mjs";
import { startLab } from "./index.mjs";
import { layout } from "./layout.mjs";
import { addCommand, installFiles, loadSource, READ_RECIPE_FILES, writeSettings } from "./product.mjs";
import { emulatedHosts } from "./vm-emulated.mjs";
import { standInHosts } from "./vm-stand-in.mjs";

const MACHINES = { "access-points": ["ap"], "vm-pool-manager": ["manager"], "vm-hosts": ["vmhost"] };
const ANSWERS = {
  ...{ manager: "manager.lab.test", guests: 8, memoryMiB: 768, emulate: true },
  // Guests have no DNS. The manager is the second host.
  collector: "10.77.0.2",
};

/**
 * A pool of `ap` and `vmhost`, and a VM pool on `manager`, all set up by the recipe's files and commands.
 * docs/testing.md lists its options, and what it adds to a lab.
 */
export async function startVmLab({ boot = false, answers = {}, settings = {}, config = [], hosts = {} } = {}) {
  const kind = await (boot ? emulatedHosts() : standInHosts());
  const declared = {
    ap: { daemons: ["collector", "negotiator", "schedd"], config: [READ_RECIPE_FILES, "PERIODIC_EXPR_INTERVAL = 2"] },
    manager: {
      ...{ daemons: ["collector", "negotiator"], secured: false, sshd: true },
      config: ["USE_SHARED_PORT = true", "LOCAL_CONFIG_DIR = /etc/condor/config.d", "NEGOTIATOR_INTERVAL = 10"],
    },
    vmhost: { daemons: ["startd"], config: [READ_RECIPE_FILES, ...kind.config, ...config] },
    ...kind.hosts,
  };
  for (const [name, more] of Object.entries(hosts)) {
    declared[name] = { ...declared[name], ...more, config: [declared[name]?.config ?? [], more.config ?? []].flat() };
  }
  const prepare = (lab) => setUp(lab, kind, answers, settings);
  return startLab({ hosts: declared }, { packages: kind.packages, prepare });
}

async function setUp(lab, kind, answers, changes) {
  const { vmPoolRecipe, fleetSchema } = await loadSource(lab, "recipes/vm", "pools/settings/vm");
  lab.machines = MACHINES;
  const make = (more) => vmPoolRecipe.make(vmPoolRecipe.options.parse({ ...ANSWERS, ...more, ...answers }));
  const setup = make(await kind.answers(lab));
  await installFiles(lab, setup.files);
  // The rest start daemons, which the lab does itself.
  for (const step of setup.instructions.slice(0, 2)) await follow(lab, step);
  await kind.prepare(lab, make);

  const entry = { ...setup.settings.entry, ...changes };
  // A cycle that starts while the schedd first logs in to the VM pool's negotiator stalls both for 20 seconds.
  const pools = [{ name: "lab", deadline: 60 }, setup.settings.pool];
  await addCommand(lab);
  Object.assign(lab, {
    setup,
    entry,
    settings: fleetSchema.parse(entry),
    writeSettings: (more = {}, rest = {}) => writeSettings(lab, { pools, vms: [{ ...entry, ...more }], ...rest }),
    vmPoolStatus: (...args) => lab.output("condor_status", ["-pool", ANSWERS.manager, ...args], { user: "pilot" }),
  });
  await letPilotIn(lab);
}

async function follow(lab, { machine, commands }) {
  for (const host of MACHINES[machine]) await lab.output("sh", ["-ec", commands.join("\n")], { host, user: "root" });
}

/** From the access point to the manager, with a key that the manager's sshd knows. */
async function letPilotIn(lab) {
  const [ap, manager] = ["ap", "manager"].map((name) => ({ dir: layout.host(lab.dir, name) }));
  const folder = join(layout.home(ap, "pilot"), ".ssh");
  await output("install", ["-D", "-m", "600", layout.sshd(manager, "pilot"), join(folder, "id_ed25519")]);
  const hostKey = await readFile(layout.sshd(manager, "host.pub"), "utf8");
  await writeFile(join(folder, "known_hosts"), `${ANSWERS.manager} ${hostKey}`);
  await lab.output("chown", ["-R", "pilot:", folder], { user: "root" });
}
