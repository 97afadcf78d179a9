import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseRelease } from "../../../../../server/src/catalog/release";
import { guestConfig } from "../../../../../server/src/provision/vm/guest/config";
import { seedDisk, userData } from "../../../../../server/src/provision/vm/guest/seed";
import { guestSlot } from "../../../../../server/src/provision/vm/guest/slot";
import type { Seed } from "../../../../../server/src/provision/vm/model";
import { checkFile } from "../../../../../server/src/recipes/check";
import { judgeBy } from "../../../../../server/src/recipes/judge";
import { findProgram } from "../../../../../server/src/tools/find-program";

const SEED: Seed = {
  ...{ name: "desks-7", fleet: "desks", collector: "vm.example.org:9620", cores: 2, memoryMiB: 2048 },
  ...{ token: "it's $(secret)", tokenExpires: 2_000_000_000, idleSeconds: 600, joinSeconds: 900 },
};

/** One of the script's variables, as a real shell reads it. The script's commands are not run. */
function variable(seed: Seed, name: string): string {
  const [assignments] = userData(seed).split("\n# Makes this machine a guest");
  expect(assignments).not.toContain("systemctl");
  return execFileSync("sh", { input: `${assignments}\nprintf %s "$${name}"`, encoding: "utf8" });
}

const blkid = findProgram("blkid", process.env);

test.runIf(blkid)("blkid takes the seed for a NoCloud disk", () => {
  const folder = mkdtempSync(join(tmpdir(), "poolkeeper-seed-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "seed"), seedDisk(SEED));
  const said = execFileSync(blkid ?? "", ["--probe", join(folder, "seed")], { encoding: "utf8" });
  expect(said).toMatch(/LABEL="CIDATA".*TYPE="iso9660"/);
});

test("the token and the configuration reach the shell as they are, and the token is in nothing else", () => {
  expect(variable(SEED, "token")).toBe(SEED.token);
  expect(variable(SEED, "config")).toBe(guestConfig(SEED));
  expect(userData(SEED).split("secret")).toHaveLength(2);
});

test("any name gives a host name, with room for the boot's suffix", () => {
  expect(variable({ ...SEED, name: `a_b.${"c".repeat(80)}` }, "host_prefix")).toMatch(/^a-b-c{50}$/);
});

test.each(["a\nDAEMON_LIST = SCHEDD", "$(LOG)", "a\\"])("%j cannot change the configuration", (collector) => {
  expect(() => seedDisk({ ...SEED, collector })).toThrow("cannot go into a guest's configuration");
});

test.each(["23.9.6", "25.7.2"])("the checker finds no fault in the configuration for %s", (release) => {
  const file = { machine: "guest", path: "/condor_config", language: "config", text: guestConfig(SEED) } as const;
  expect(checkFile(file, {}, judgeBy(undefined, parseRelease(release)))).toEqual([]);
});

test("the guest stops taking jobs five minutes before its token expires", () => {
  expect(guestConfig(SEED)).toContain("PoolkeeperWorkEnds = 1999999700\n");
});

test("the smallest guest still has memory for jobs", () => {
  expect(guestSlot({ cores: 1, memoryMiB: 256 }, "desks").number("Memory")).toBe(56);
});
