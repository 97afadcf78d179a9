import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect } from "vitest";
import { processesOf, startProcess } from "../lab/processes.mjs";
import { waitFor } from "../lab/wait.mjs";
import { output } from "../setup/command.mjs";

const PATIENT = { timeoutMs: 600_000, intervalMs: 1000 };

export const GUEST_POOL = {
  hosts: {
    manager: {
      daemons: ["collector", "negotiator", "schedd"],
      config: ["STARTD", "MASTER"].map((daemon) => `ALLOW_ADVERTISE_${daemon} = $(ALLOW_DAEMON), guest@lab.test`),
    },
  },
};

/** The devices that each launcher gives a guest. */
const DEVICES = {
  qemu: { card: "virtio-net-pci", seed: "if=virtio" },
  vm: { card: "rtl8139", seed: "if=ide,index=2,media=cdrom" },
};

/** A seed for the lab's pool, with a token as the controller would mint it. */
export async function seedFor(lab, name, changes) {
  const asRoot = (program, ...args) => lab.output(program, args, { user: "root" }).then((text) => text.trim());
  const rights = ["-authz", "ADVERTISE_STARTD", "-authz", "ADVERTISE_MASTER"];
  return {
    ...{ name, fleet: "desks", cores: 1, memoryMiB: 768, idleSeconds: 3600, joinSeconds: 600 },
    collector: await asRoot("hostname", "-i"),
    token: await asRoot("condor_token_create", "-identity", "guest@lab.test", "-lifetime", "7200", ...rights),
    tokenExpires: Date.now() / 1000 + 7200,
    ...changes,
  };
}

/** Boots a guest with this machine's QEMU, in the network of the lab's manager. It ends with the lab at the latest. */
export async function bootGuest(lab, { name, memoryMiB }, image, disk, launcher) {
  const { pid } = processesOf(lab.dir).find(({ program }) => program === "condor_collector");
  const inLab = [`--target=${pid}`, "--net"];
  expect(await output("nsenter", [...inLab, "ip", "route", "show", "default"]), "a way out of the lab").toBe("");

  const file = (ending) => join(lab.dir, `${name}.${ending}`);
  writeFileSync(file("seed"), disk, { mode: 0o600 });
  await output("qemu-img", ["create", "-f", "qcow2", "-F", "qcow2", "-b", image, file("qcow2")]);
  const { card, seed } = DEVICES[launcher];
  const qemu = [
    ...[
      "qemu-system-x86_64",
      "-accel",
      "tcg",
      "-m",
      String(memoryMiB),
      "-nodefaults",
      "-display",
      "none",
      "-no-reboot",
    ],
    ...["-serial", "stdio", "-monitor", `unix:${file("monitor")},server,nowait`, "-nic", `user,ipv6=off,model=${card}`],
    ...["-drive", `file=${file("qcow2")},if=virtio`, "-drive", `file=${file("seed")},format=raw,readonly=on,${seed}`],
  ];
  const child = startProcess(lab.dir, ["nsenter", ...inLab, ...qemu], file("console"));
  const screen = () => readFileSync(file("console"), "utf8");
  const isOff = () => child.exitCode !== null;
  const slots = (...args) => lab.output("condor_status", ["-constraint", `PoolkeeperGuest == "${name}"`, ...args]);
  return {
    screen,
    slots,
    poweredOff: () => waitFor(`${name} to power off`, isOff, PATIENT),
    joined: () =>
      waitFor(`${name} to join`, () => (isOff() ? Promise.reject(new Error(screen())) : slots("-long")), PATIENT),
    async pressPowerButton() {
      await once(connect(file("monitor")).end("system_powerdown\n").resume(), "close");
    },
  };
}

/** Runs a script as a job of alice's, and gives what it printed. */
export async function runPayload(lab, name, script) {
  const file = (ending) => join(lab.shared, `${name}.${ending}`);
  writeFileSync(file("sh"), `#!/bin/sh\nPATH=/usr/sbin:/usr/bin\nexec 2>&1\n${script}\n`, { mode: 0o755 });
  const lines = [
    ...[`executable = ${file("sh")}`, `output = ${file("out")}`, `log = ${file("log")}`],
    ...["should_transfer_files = yes", `requirements = PoolkeeperGuest == "${name}"`, "queue"],
  ];
  await lab.output("condor_submit", [], { user: "alice", input: lines.join("\n") });
  await waitFor(`the job in ${name}`, () => readFileSync(file("log"), "utf8").includes("Job terminated"), PATIENT);
  return readFileSync(file("out"), "utf8");
}
