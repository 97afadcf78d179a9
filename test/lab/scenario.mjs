import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { DOMAIN } from "./users.mjs";

const FOLDER = new URL("scenarios/", import.meta.url);
const HOST_NAME = /^[a-z][a-z0-9-]*$/;

/**
 * A scenario's declaration, checked and with its defaults filled in. docs/testing.md describes the fields.
 * `config` is appended to every host's own; `jobs: false` leaves the queue empty.
 */
export async function loadScenario(nameOrDeclaration, { config = [], jobs = true } = {}) {
  const declared = typeof nameOrDeclaration === "string" ? await readScenario(nameOrDeclaration) : nameOrDeclaration;
  const entries = Object.entries(declared.hosts ?? {});
  const managers = entries.filter(([, host]) => host.daemons?.includes("collector")).map(([name]) => name);
  if (managers.length === 0) throw new Error('A scenario needs a host with "collector" among its daemons.');

  const hosts = entries.map(([name, host]) => {
    if (!HOST_NAME.test(name)) throw new Error(`"${name}" cannot name a host. Use lower-case letters, digits and "-".`);
    const manager = host.manager ?? (managers.includes(name) ? name : managers[0]);
    if (!managers.includes(manager)) {
      throw new Error(`The manager of ${name}, "${manager}", runs no collector. Choose from: ${managers.join(", ")}.`);
    }
    return {
      name,
      fqdn: `${name}.${DOMAIN}`,
      manager: `${manager}.${DOMAIN}`,
      daemons: host.daemons ?? [],
      sshd: host.sshd ?? false,
      secured: host.secured ?? true,
      nat: host.nat ?? false,
      config: [host.config ?? [], config].flat(),
    };
  });
  return { hosts, jobs: jobs ? (declared.jobs ?? []) : [] };
}

async function readScenario(name) {
  const names = readdirSync(FOLDER).map((file) => basename(file, ".mjs"));
  if (!names.includes(name)) throw new Error(`There is no scenario "${name}". Choose from: ${names.join(", ")}.`);
  return (await import(new URL(`${name}.mjs`, FOLDER).href)).default;
}
