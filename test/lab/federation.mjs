import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { startLab } from "./index.mjs";
import { layout } from "./layout.mjs";
import { addCommand, installFiles, loadSource, READ_RECIPE_FILES, writeSettings } from "./product.mjs";
import { DOMAIN, USERS } from "./users.mjs";
import { waitFor } from "./wait.mjs";

const ANSWERS = {
  home: { name: "workstations", manager: "desk.lab.test" },
  pools: [
    { name: "cluster", nat: "nodes", manager: "head.lab.test" },
    { name: "outside", yours: false, manager: "partner.lab.test", account: "pilot" },
  ],
  ...{ meta: "meta.lab.test", admin: "admin", users: ["alice"] },
};

const QUICK = [
  "JOB_ROUTER_POLLING_PERIOD = 1",
  "GRIDMANAGER_JOB_PROBE_INTERVAL = 2",
  "GRIDMANAGER_RESOURCE_PROBE_INTERVAL = 5",
  "GRIDMANAGER_CONTACT_SCHEDD_DELAY = 1",
  "C_GAHP_CONTACT_SCHEDD_DELAY = 1",
  "PERIODIC_EXPR_INTERVAL = 2",
  // A cycle that starts while the schedd first logs in to another pool's negotiator stalls both for this long.
  "SCHEDD.SEC_CLIENT_AUTHENTICATION_TIMEOUT = 5",
];

const POOL = ["collector", "negotiator", "schedd"];
// As in real pools, an account of one is not an account of another.
const domain = (pool) => `UID_DOMAIN = ${pool}.test`;

const HOSTS = {
  desk: { daemons: [...POOL, "startd"], config: ["NUM_CPUS = 2", "MEMORY = 2048", ...QUICK] },
  // Rarer cycles make that stall rarer.
  head: { daemons: POOL, config: [domain("cluster"), "NEGOTIATOR_INTERVAL = 5"] },
  node: { daemons: ["startd"], manager: "head", nat: true, config: [domain("cluster")] },
  partner: { daemons: [...POOL, "startd"], config: [domain("outside"), "NUM_CPUS = 8", "MEMORY = 16384"] },
  meta: { daemons: ["collector"], secured: false, config: ["LOCAL_CONFIG_DIR = /etc/condor/config.d"] },
};

const MEMBERS = { workstations: ["desk"], cluster: ["head", "node"], outside: ["partner"], meta: ["meta"] };

/**
 * Three pools and a meta collector, joined only by the files and commands of the recipe `connect`.
 * docs/testing.md lists its options, and what it adds to a lab.
 */
export async function startFederationLab({ answers = {}, hosts = {}, running = false } = {}) {
  const declared = {};
  for (const [name, host] of Object.entries({ ...HOSTS, ...hosts })) {
    if (host === null) continue;
    const config = [READ_RECIPE_FILES, ...(HOSTS[name]?.config ?? []), ...(hosts[name]?.config ?? [])];
    declared[name] = { ...HOSTS[name], ...host, config };
  }
  const lab = await startLab({ hosts: declared }, { prepare: (lab) => setUp(lab, declared, answers, running) });
  try {
    if (running) await joinRunningPools(lab);
    for (const host of Object.keys(declared)) await waitFor(`${host} to be reachable`, () => isReachable(lab, host));
    for (const step of stepsWith(lab.setup, "condor_submit")) await follow(lab, step);
    if (declared.meta) await waitFor("the meta collector to list the pools", () => isForwarded(lab));
    return lab;
  } catch (error) {
    await lab.stop();
    throw error;
  }
}

async function setUp(lab, hosts, answers, running) {
  const source = await loadSource(lab, "recipes/connect");
  const options = source.connectRecipe.options.parse({ ...ANSWERS, ...answers });
  const setup = source.connectRecipe.make(options);
  const named = Object.keys(hosts).map((name) => [`${name}.${DOMAIN}`, [name]]);
  lab.machines = { ...Object.fromEntries(named), "cluster-nodes": ["node"] };

  for (const [name, { manager = name }] of Object.entries(hosts)) await keepOwnTokens(lab, name, manager);
  await installFiles(lab, running ? configOf(setup).filter(isForMeta) : configOf(setup));
  for (const { text } of setup.files.filter(({ path }) => path.endsWith(".txt"))) await grantRequest(lab, text);
  // The meta collector is new, so it has its key before it first starts.
  for (const step of stepsWith(setup, running ? "meta-keys" : ".token")) await follow(lab, step);

  await addCommand(lab);
  const { pools, links } = setup.settings;
  const setArp = (pool, state) =>
    Promise.all(MEMBERS[pool].map((host) => asRoot(lab, host, [`ip link set eth0 arp ${state}`])));
  Object.assign(lab, {
    setup,
    pools,
    links,
    writeSettings: (changes = {}) => writeSettings(lab, { pools, links, ...changes }),
    poolkeeper: (args, options) => lab.run("node", [lab.bundle, ...args], options),
    // Without ARP, packets vanish as on a cut cable, and the host keeps its routes.
    cutOff: (pool) => setArp(pool, "off"),
    reconnect: (pool) => setArp(pool, "on"),
    override: (host, lines) => override(lab, host, lines),
    dropToken: (issuer, holder) => dropToken(lab, issuer, holder),
  });
}

const configOf = ({ files }) => files.filter(({ language }) => language === "config");
const isForMeta = ({ machine }) => machine === ANSWERS.meta;

/** As an admin does it: on daemons that have run without, and must take it all from a reconfig. */
async function joinRunningPools(lab) {
  await installFiles(lab, configOf(lab.setup));
  for (const step of [...stepsWith(lab.setup, ".token"), ...stepsWith(lab.setup, "condor_re")]) await follow(lab, step);
}

/** Other labs give every user a token for every pool. */
async function keepOwnTokens(lab, name, manager) {
  for (const user of USERS) {
    const folder = layout.tokens({ dir: layout.host(lab.dir, name) }, user.name);
    if (!existsSync(folder)) continue;
    const foreign = (await readdir(folder)).filter((file) => file !== `${manager}.${DOMAIN}`);
    for (const file of foreign) await rm(join(folder, file));
  }
}

/** Does as the outside pool's admin is asked: the message's first indented block is configuration, its second commands. */
async function grantRequest(lab, message) {
  const [config, commands] = message.match(/(^ {4}.*\n)+/gm);
  const file = { machine: `partner.${DOMAIN}`, path: "/etc/condor/config.d/50-guests.conf", text: config };
  await installFiles(lab, [file]);
  await asRoot(lab, "partner", [commands]);
}

const stepsWith = ({ instructions }, word) => instructions.filter(({ commands }) => commands.join().includes(word));

const asRoot = (lab, host, commands) => lab.output("sh", ["-ec", commands.join("\n")], { host, user: "root" });

async function follow(lab, { machine, commands }) {
  for (const host of lab.machines[machine]) await asRoot(lab, host, commands);
}

/** All hosts start at once, so a daemon's first ads can go out before it has found its broker. */
async function isReachable(lab, host) {
  const ask = async (tool, ...args) => (await lab.run(tool, args, { host, user: "root" })).stdout.trim();
  if ((await ask("condor_config_val", "CCB_ADDRESS")) === "") return true;
  const own = `Machine == "${host}.${DOMAIN}" && member(MyType, {"Machine", "Scheduler"})`;
  const addresses = await ask("condor_status", "-any", "-constraint", own, "-af", "MyAddress");
  return addresses.split("\n").every((address) => address.includes("CCBID"));
}

async function isForwarded(lab) {
  const { stdout } = await lab.run("condor_status", ["-any", "-af", "MyType", "Machine"], { host: "meta" });
  return ["Scheduler desk", "Machine desk", "Scheduler head", "Machine node"].every((ad) => stdout.includes(ad));
}

/** Adds lines after the recipe's and reconfigures the host. The result undoes it. */
async function override(lab, host, lines) {
  const write = async (text) => {
    await installFiles(lab, [{ machine: `${host}.${DOMAIN}`, path: "/etc/condor/config.d/99-test.conf", text }]);
    await lab.signal("master", "SIGHUP", { host });
  };
  await write(`${lines.join("\n")}\n`);
  return () => write("");
}

/** Takes away a token that the recipe gave. The result puts it back. */
async function dropToken(lab, issuer, { host = "desk", user = "root" } = {}) {
  const folder = layout.tokens({ dir: layout.host(lab.dir, host) }, user);
  const [kept, dropped] = [folder, join(folder, "..")].map((place) => join(place, `poolkeeper-${issuer}`));
  await asRoot(lab, host, [`mv ${kept} ${dropped}`]);
  return () => asRoot(lab, host, [`mv ${dropped} ${kept}`]);
}
