import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { output } from "../setup/command.mjs";
import { ensureDebianRoot } from "../setup/debian-root.mjs";
import { ensureSystemPackages, findProgram } from "../setup/system.mjs";
import { layout } from "./layout.mjs";
import { addNatRouter, HIDDEN_BRIDGE, HIDDEN_GATEWAY, HIDDEN_SUBNET } from "./nat.mjs";
import { startProcess } from "./processes.mjs";
import { describeRelease } from "./release.mjs";
import { USERS } from "./users.mjs";
import { waitFor } from "./wait.mjs";

// Every lab has a network of its own, so all can use the same addresses.
const SUBNET = "10.77.0";
const UNSHARE = ["unshare", "--fork", "--kill-child", "--pid", "--mount", "--net"];

/** Hosts as namespaces over one Debian root, joined by a bridge with no uplink. Needs root. */
export async function namespaceSite(packages) {
  await ensureSystemPackages({ ip: "iproute2" });
  const debian = await ensureDebianRoot(packages);
  const { release, tools } = describeRelease("/usr", debian);
  const condorUid = /^condor:[^:]*:(\d+):/m.exec(await readFile(join(debian, "etc/passwd"), "utf8"))[1];

  const enter = (host, user, ...more) => [
    ...[findProgram("nsenter"), `--target=${host.pid}`, "--mount", "--net", "--uts", "--ipc", ...more],
    ...["setpriv", `--reuid=${user.uid}`, `--regid=${user.uid}`, "--init-groups"],
  ];
  return {
    mode: "namespaces",
    tools,
    enter: (host, user) => enter(host, user, "--pid"),
    // Joining a PID namespace takes a fork.
    enterInPlace: (host, user) => enter(host, user),
    ownerOf: (user) => `${user.uid}:${user.uid}`,
    daemonOwner: condorUid,

    async createHosts(labDir, declared) {
      const hosts = declared.map((host, index) => ({
        ...host,
        release,
        address: `${host.nat ? HIDDEN_SUBNET : SUBNET}.${index + 1}`,
        collector: host.manager,
        network: [],
      }));
      const hub = await startInit(labDir, [...UNSHARE, "bash", script("hub.sh")]);
      const forwarded = hosts.find((host) => host.nat === "forwarded");
      if (hosts.some((host) => host.nat)) await addNatRouter(hub, SUBNET, forwarded?.address);
      for (const [index, host] of hosts.entries()) {
        await writeEtc(host, hosts);
        const init = ["bash", script("host.sh"), debian, host.fqdn, host.dir, layout.shared(labDir)];
        host.pid = await startInit(host.dir, [
          "nsenter",
          `--target=${hub}`,
          "--pid",
          ...UNSHARE,
          "--uts",
          "--ipc",
          ...init,
        ]);
        await plugIn(host, hub, `port${index}`);
      }
      return hosts;
    },
  };
}

const script = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Starts the first process of some namespaces, and returns its id once they are set up. */
async function startInit(dir, command) {
  const logFile = join(dir, "init.log");
  const child = startProcess(dir, command, logFile);
  const readPid = async () => {
    const hasEnded = child.exitCode !== null;
    const log = await readFile(logFile, "utf8");
    if (hasEnded) throw new Error(`The lab's namespaces could not be set up:\n${log}`);
    return /^ready (\d+)\n/m.exec(log)?.[1];
  };
  return Number(await waitFor(`the namespaces of ${dir}`, readPid, { intervalMs: 20 }));
}

async function plugIn(host, hub, port) {
  const ip = (pid, ...commands) =>
    output("nsenter", [`--target=${pid}`, "--net", findProgram("ip"), "-batch", "-"], { input: commands.join("\n") });
  const bridge = host.nat ? HIDDEN_BRIDGE : "lab";
  await ip(hub, `link add ${port} type veth peer name eth0 netns ${host.pid}`, `link set ${port} master ${bridge} up`);
  await ip(host.pid, `address add ${host.address}/24 dev eth0`, "link set eth0 up");
  if (host.nat) await ip(host.pid, `route add ${SUBNET}.0/24 via ${HIDDEN_GATEWAY}`);
}

async function writeEtc(host, hosts) {
  const files = {
    hosts: ["127.0.0.1 localhost", ...hosts.map(({ address, fqdn, name }) => `${address} ${fqdn} ${name}`)],
    // Without DNS, an unknown name fails at once.
    "nsswitch.conf": ["passwd: files", "group: files", "hosts: files"],
    "passwd.lab": USERS.map(({ name, uid }) => `${name}:*:${uid}:${uid}::${layout.home(host, name)}:/bin/bash`),
    "group.lab": USERS.map(({ name, uid }) => `${name}:*:${uid}:`),
  };
  await mkdir(join(host.dir, "etc"));
  for (const [name, lines] of Object.entries(files)) {
    await writeFile(join(host.dir, "etc", name), `${lines.join("\n")}\n`);
  }
}
