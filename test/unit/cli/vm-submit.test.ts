import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { BUNDLE } from "../../support/command";
import { temporaryFolder } from "../../support/temporary-folder";

const disk = Buffer.concat([Buffer.alloc(440, 0x90), Buffer.alloc(70), Buffer.from([0x55, 0xaa])]);
const fleet = { name: "desk", account: "pilot", pool: "hosts", vmPool: "guests", image: "/g.img", caps: { guests: 9 } };
const settings = { version: 1, pools: [{ name: "hosts" }, { name: "guests" }], vms: [{ ...fleet, cores: 3 }] };
const odd = { ...settings, vms: [{ ...fleet, advertises: { "Has Java": true } }] };
const FILES = {
  "guest.img": disk,
  "ware/a.vmx": "x",
  "ware/a.vmdk": "x",
  "s.jsonc": JSON.stringify(settings),
  "odd.jsonc": JSON.stringify(odd),
};

/** With a shell, and with an HTCondor that knows no pool. */
function submit(line) {
  const cwd = temporaryFolder(FILES);
  const env = { HOME: cwd, PATH: "/usr/bin:/bin", CONDOR_CONFIG: "ONLY_ENV" };
  const args = [BUNDLE, "vm", "submit", ...line.split(" ").filter(Boolean)];
  return { cwd, ...spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" }) };
}

test("prints the VMware form for an old release, with no pool, and writes nothing", () => {
  const { status, stdout, cwd } = submit("--print --condor-version 9.0.17 --launcher vmware --image ware --count 5000");
  expect(status).toBe(0);
  expect(stdout.split("\n")).toEqual(
    expect.arrayContaining(["vm_type = vmware", `vmware_dir = ${cwd}/ware`, "queue 5000"]),
  );
  expect(readdirSync(cwd).sort()).toEqual(["guest.img", "odd.jsonc", "s.jsonc", "ware"]);
});

test("a fleet gives the defaults, and --no-fleet does without", () => {
  const line = "--print --condor-version 24.0 --settings s.jsonc --image guest.img --memory 1G --format json";
  const { submitFile } = JSON.parse(submit(line).stdout);
  expect(submitFile).toMatch(/request_cpus = 3\n[^]*Memory = 1024\n[^]*PoolkeeperName = "desk"/);
  expect(submit(`${line} --no-fleet`).stdout).toMatch(/request_cpus = 1.*queue 1/);
});

test.each([
  ["--print --condor-version 24.0", 2, "Give --image"],
  ["--print --condor-version 24.0 --image guest.img --memory 10", 2, "--memory: Give 256 or more, in MiB."],
  ["--print --condor-version 24.0 --image ware --launcher vmware", 1, "refused VMware jobs"],
  ["--print --condor-version 24.0 --image absent.img", 1, "is not there"],
  ["--settings odd.jsonc", 1, `"Has Java": Give an attribute's name.`],
  ["--settings s.jsonc --count 0", 2, "Give a whole number of 1 or more"],
  ["--settings s.jsonc --pool guests", 2, "run in pool hosts"],
  ["--settings s.jsonc --name other", 2, "There is no fleet"],
  ["--settings s.jsonc --print --condor-version 24.0 --network none", 1, "cannot join a pool"],
])("refuses %s", (line, status, words) => {
  expect(submit(line)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(words) });
});
