import { readlinkSync } from "node:fs";
import { afterAll, beforeEach, expect, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { layout } from "../lab/layout.mjs";
import { processesOf, signalProcess } from "../lab/processes.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const TWO_POOLS = {
  hosts: {
    manager: { daemons: ["collector", "negotiator", "schedd"] },
    worker: { daemons: ["startd"], config: ['Rack = "r7"', "STARTD_ATTRS = Rack"] },
    partner: { daemons: ["collector", "startd"] },
  },
  jobs: [{ owner: "alice", state: "running" }],
};
const HOSTS = Object.keys(TWO_POOLS.hosts);

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startLab(TWO_POOLS)));
});
afterAll(() => lab?.stop());

const on = async (host, program, ...args) => (await lab.output(program, args, { host })).trim();

test("a job submitted on one host runs on another, as its owner", async () => {
  // The schedd calls a job running once its shadow starts, which is before the job's own process does.
  const soon = (probe) => expect.poll(probe, { timeout: 60_000 });
  await soon(() => on("manager", "condor_status", "-claimed", "-af", "Machine", "Rack")).toBe("worker.lab.test r7");
  await soon(() => on("worker", "ps", "-u", "alice", "-o", "comm=")).toBe("sleep");
  expect(await on("manager", "ps", "-u", "alice", "-o", "comm=")).toBe("condor_shadow");
});

test("a user of one pool can ask the other", async () => {
  expect(await on("manager", "condor_status", "-pool", "partner.lab.test", "-af", "Machine")).toBe("partner.lab.test");
});

test.for(["net", "mnt", "uts", "ipc", "pid"])("each host has a %s namespace of its own", async (kind) => {
  const link = `/proc/self/ns/${kind}`;
  const ofHosts = await Promise.all(HOSTS.map((host) => on(host, "readlink", link)));
  expect(new Set([readlinkSync(link), ...ofHosts]).size).toBe(HOSTS.length + 1);
});

test("a host's files are its own, except in the shared folder", async () => {
  await lab.output("touch", ["/etc/mine", `${lab.shared}/ours`], { host: "worker", user: "root" });
  expect((await lab.run("test", ["-e", "/etc/mine"], { host: "manager" })).status).toBe(1);
  expect(await on("manager", "ls", lab.shared)).toBe("ours");
});

test.for(HOSTS)("%s has no route but to the lab's own network", async (host) => {
  const routes = JSON.parse(await on(host, "ip", "-json", "route"));
  expect(routes.map((route) => route.dst)).toEqual(["10.77.0.0/24"]);
});

test("ending the outer namespace ends every host", async () => {
  const onHosts = () => processesOf(layout.host(lab.dir, "")).map(({ pid }) => pid);
  const inner = onHosts();
  expect(inner.length).toBeGreaterThan(HOSTS.length);
  for (const { pid } of processesOf(lab.dir)) if (!inner.includes(pid)) signalProcess(pid, "SIGKILL");
  await expect.poll(onHosts, { timeout: 30_000 }).toEqual([]);
});
