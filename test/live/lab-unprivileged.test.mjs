import { cp, mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { capture, output } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { findProgram, isRoot } from "../setup/system.mjs";
import { ensureUnpackedCondor } from "../setup/unpacked-condor.mjs";

const AS_NOBODY = isRoot() ? { uid: 65534, gid: 65534 } : {};
const FETCHED = "debian-13-unpacked-condor";

// Root's checkout and Node may be closed to others, so the user gets copies.
let home;
beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), "pk-user-"));
  for (const part of ["lab", "setup"]) await cp(join(PROJECT, "test", part), join(home, part), { recursive: true });
  await cp(process.execPath, join(home, "node"));
  if (isRoot()) await output("chown", ["-R", `${AS_NOBODY.uid}:${AS_NOBODY.gid}`, home]);
});
afterAll(() => rm(home, { recursive: true }));
beforeEach(async (context) => void (await orSkip(context, ensureUnpackedCondor())));

function node(args, variables) {
  const env = { ...process.env, HOME: home, TMPDIR: home, POOLKEEPER_LAB_MODE: "", ...variables };
  return capture(join(home, "node"), args, { cwd: home, env, ...AS_NOBODY });
}

const fetchInto = (cache, variables) =>
  node(["--eval", 'import("./setup/unpacked-condor.mjs").then((m) => m.ensureUnpackedCondor())'], {
    POOLKEEPER_CACHE: join(home, cache),
    ...variables,
  });

/** Starts the pool, and gives the path of the collector that it runs. */
async function runPool(variables) {
  const lab = (...args) => node(["lab/cli.mjs", ...args], variables);
  onTestFinished(() => lab("down"));
  expect(await lab("up")).toMatchObject({ status: 0, stdout: expect.stringContaining("(loopback)") });
  expect((await lab("exec", "condor_q", "-allusers", "-totals")).stdout).toContain("2 idle, 3 running, 2 held");
  return (await lab("exec", "condor_config_val", "COLLECTOR")).stdout.trim();
}

test("an ordinary user fetches the daemons and runs the pool", async () => {
  expect(await fetchInto("cache")).toMatchObject({ status: 0 });
  const collector = await runPool({ POOLKEEPER_CACHE: join(home, "cache") });
  expect(collector.startsWith(join(home, "cache", FETCHED))).toBe(!findProgram("condor_master"));
});

test("the machine's own HTCondor is used, and nothing is fetched", async () => {
  await fetchInto("cache");
  const own = join(home, "cache", FETCHED, "condor/sbin");
  const variables = { POOLKEEPER_CACHE: join(home, "other"), PATH: [own, process.env.PATH].join(delimiter) };
  expect(await runPool(variables)).toBe(join(own, "condor_collector"));
  expect(await readdir(join(home, "other"))).toEqual(["labs"]);
});

test("a mirror without Debian's signature is refused", async () => {
  const suite = join(home, "mirror/dists/trixie");
  await mkdir(suite, { recursive: true });
  await writeFile(join(suite, "Release"), "Suite: trixie\nComponents: main\n");
  const variables = { POOLKEEPER_DEBIAN_MIRROR: `file:${home}/mirror`, LC_ALL: "C" };
  expect(await fetchInto("unsigned", variables)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is not signed"),
  });
});

test("a missing system package is named, and not installed", async () => {
  const script =
    'import("./setup/system.mjs").then((m) => m.ensureSystemPackages({ sh: "dash", "no-such": "its-package" }))';
  expect((await node(["--eval", script])).stderr).toContain("Not installed: no-such. In Debian: its-package.\n");
});
