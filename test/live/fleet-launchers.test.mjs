// Both launchers, with no HTCondor. The one for Windows runs under pwsh, with a stand-in for its calls to Windows.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { LAUNCHERS } from "../../server/src/provision/vm/launch/launchers.ts";
import { waitFor } from "../lab/wait.mjs";
import { capture } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensurePowerShell } from "../setup/powershell.mjs";
import { ensureQemu } from "../setup/qemu.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { TINY_WORDS, tinyGuest } from "../support/tiny-guest.mjs";

const CHIRP = '#!/bin/sh\necho "$2 = $3" >>chirped\n';
const PROGRAMS = {
  "bin/condor_chirp": CHIRP,
  "bin/condor_chirp.exe": CHIRP,
  "Program Files/qemu": '#!/bin/sh\necho $$ >pid\necho "$@" >arguments\n. ./behaviour\n',
};
const WITHOUT_WINDOWS = `
class PoolkeeperEviction {
  static [void] Listen() {}
  static [bool] IsAsked() { return [IO.File]::Exists('evict') }
}
& ./${LAUNCHERS.windows.name} @args
exit $LASTEXITCODE`;

const PLATFORMS = {
  linux: {
    accelerator: "kvm",
    command: async () => ["sh", LAUNCHERS.linux.name],
    evict: (child) => child.kill("SIGTERM"),
  },
  windows: {
    accelerator: "whpx",
    command: async () => [await ensurePowerShell(), "-NoProfile", "-NonInteractive", "-File", "without-windows.ps1"],
    evict: (_child, folder) => writeFileSync(join(folder, "evict"), ""),
  },
};

/** With `guest`, the stand-in for QEMU becomes the real one. Otherwise it does as `behaviour` says. */
async function launch(context, platform, options) {
  const { guest, behaviour = "", image = "guest.img", network = "none", seconds = 60, qemu } = options;
  const { mode = guest ? "emulate" : "accelerate", accelerator = guest ? "tcg" : PLATFORMS[platform].accelerator } =
    options;
  const [program, ...first] = await orSkip(context, PLATFORMS[platform].command());
  const folder = temporaryFolder({
    ...PROGRAMS,
    [LAUNCHERS[platform].name]: LAUNCHERS[platform].text,
    "without-windows.ps1": WITHOUT_WINDOWS,
    behaviour: guest ? `exec ${await orSkip(context, ensureQemu())} "$@"` : behaviour,
    "guest.img": guest ?? "",
    "seed.iso": Buffer.alloc(2048),
  });
  const at = (name) => join(folder, name);
  for (const name of Object.keys(PROGRAMS)) chmodSync(at(name), 0o755);
  chmodSync(at("guest.img"), 0o444);
  const ad = `PoolkeeperQemu = "${qemu ?? at("Program Files/qemu")}"\nPoolkeeperQemuAccelerator = "${accelerator}"\n`;
  writeFileSync(at(".machine.ad"), ad);
  const env = {
    PATH: "/usr/bin:/bin",
    HOME: folder,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    _CONDOR_BIN: at("bin"),
    _CONDOR_MACHINE_AD: at(".machine.ad"),
  };
  const args = [...first, image, "raw", "2", "64", network, mode, String(seconds), "seed.iso"];
  const child = spawn(program, args, { cwd: folder, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const said = { stdout: "", stderr: "" };
  for (const stream of Object.keys(said)) child[stream].on("data", (data) => (said[stream] += data));
  const read = (name) => (existsSync(at(name)) ? readFileSync(at(name), "utf8").trim() : "");
  const qemuRuns = () => read("pid") !== "" && isAlive(read("pid"));
  onTestFinished(() => {
    if (isAlive(child.pid) || qemuRuns()) process.kill(-child.pid, "SIGKILL");
  });
  const closed = once(child, "close");
  return {
    ...{ child, at, read, qemuRuns },
    evict: () => PLATFORMS[platform].evict(child, folder),
    up: () => waitFor("the console to show", () => said.stdout.includes(TINY_WORDS)),
    async ends(status, words) {
      expect((await closed)[0], said.stderr).toBe(status);
      expect(read("chirped")).toMatch(new RegExp(`^ChirpVmWords = "[^"\\\\]*"\nChirpVmStatus = ${status}$`));
      expect(read("chirped")).toContain(words);
      expect(qemuRuns()).toBe(false);
    },
  };
}

/** A zombie is not. */
function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe.each(Object.keys(PLATFORMS))("the launcher for %s", (platform) => {
  const { accelerator } = PLATFORMS[platform];

  test("runs a guest until it powers off, on a copy that it can write", async (context) => {
    const job = await launch(context, platform, { guest: tinyGuest("brief"), network: "nat" });
    await job.ends(0, `"${TINY_WORDS}"`);
    expect(readFileSync(job.at("guest.img")).readUInt16LE(1022)).toBe(0xaa55);
    expect(statSync(job.at("guest.img")).mode & 0o200).not.toBe(0);
  });

  test("shows the console, takes orders by no name, and turns eviction into a power-down", async (context) => {
    const job = await launch(context, platform, { guest: tinyGuest("polite") });
    await job.up();
    const open = `/proc/${job.read("pid")}/fd`;
    expect(readlinkSync(`${open}/0`)).toMatch(/^pipe:|\(deleted\)$/);
    expect(readdirSync(open).filter((fd) => readlinkSync(join(open, fd)).startsWith("socket:"))).toEqual([]);
    job.evict();
    await job.ends(75, TINY_WORDS);
  });

  test("kills a guest that ignores the power button", async (context) => {
    const job = await launch(context, platform, { guest: tinyGuest("deaf"), seconds: 1 });
    await job.up();
    job.evict();
    await job.ends(76, TINY_WORDS);
  });

  test("presses the button again for a guest that missed it", async (context) => {
    const behaviour = `echo "${TINY_WORDS}" >>console.txt; grep -m 2 system_powerdown >presses`;
    const job = await launch(context, platform, { behaviour });
    await job.up();
    job.evict();
    await job.ends(75, TINY_WORDS);
    expect(job.read("presses").split("\n")).toHaveLength(2);
  });

  test.for([
    ["crashes", tinyGuest("crashing")],
    ["does not boot", Buffer.alloc(2 ** 20)],
  ])("fails for a guest that %s, though QEMU exits 0", async ([, guest], context) => {
    await (await launch(context, platform, { guest })).ends(68, "");
  });

  test("fails when someone else ends QEMU, though it exits 0", async (context) => {
    const job = await launch(context, platform, { guest: tinyGuest("deaf") });
    await job.up();
    process.kill(Number(job.read("pid")), "SIGTERM");
    await job.ends(69, "terminating on signal 15");
  });

  test("uses the hypervisor, and emulates only if asked", async (context) => {
    const accelerators = async (mode) => {
      const job = await launch(context, platform, { mode, network: "nat" });
      await job.ends(0, '""');
      expect(job.read("arguments")).toMatch(/-smp 2 -m 64 .*-nic user,.*file=seed.iso,format=raw,\S*readonly=on/);
      return job.read("arguments").match(/(?<=-accel )\w+/g);
    };
    expect(await accelerators("accelerate")).toEqual([accelerator]);
    expect(await accelerators("emulate")).toEqual([accelerator, "tcg"]);
  });

  test.for([
    [64, "No copy of ../guest.img", { image: "../guest.img" }],
    [65, "'/nowhere/qemu', which is no program", { qemu: "/nowhere/qemu" }],
    [66, "emulation was not asked for", { accelerator: "tcg" }],
    [
      66,
      "Permission denied",
      { behaviour: `echo "failed to initialize ${accelerator}: Permission denied" >&2; exit 1` },
    ],
    [67, "a 'b' /c (d)", { behaviour: String.raw`printf '%s\n' 'a "b" \c $(d)' >&2; exit 1` }],
  ])("exits %i, and says: %s", async ([status, words, options], context) => {
    await (await launch(context, platform, options)).ends(status, words);
  });
});

test("QEMU goes when the launcher for Linux is killed alone", async (context) => {
  const job = await launch(context, "linux", { guest: tinyGuest("deaf") });
  await job.up();
  job.child.kill("SIGKILL");
  await expect.poll(job.qemuRuns, { timeout: 60_000 }).toBe(false);
});

test("the launcher for Windows has no syntax that PowerShell 5.1 and its C# 5 lack", async (context) => {
  const { text } = LAUNCHERS.windows;
  expect(text).toMatch(/^[\n -~]*$/);
  const script = `
    $ErrorActionPreference = 'Stop'
    $tokens = $faults = $null
    $null = [Management.Automation.Language.Parser]::ParseFile("$pwd/launch.ps1", [ref] $tokens, [ref] $faults)
    $faults
    $tokens | Where-Object { "$($_.Kind)" -match '^(Question|AndAnd$|OrOr$|Clean$)' }
    Add-Type -CompilerOptions '-langversion:5' -TypeDefinition ($tokens | Where-Object Kind -eq HereStringLiteral).Value
    [PoolkeeperEviction].GetMethods('Public,Static').Name`;
  const cwd = temporaryFolder({ "launch.ps1": text, "check.ps1": script });
  const pwsh = await orSkip(context, ensurePowerShell());
  const env = { HOME: cwd, POWERSHELL_TELEMETRY_OPTOUT: "1" };
  expect(await capture(pwsh, ["-NoProfile", "-File", "check.ps1"], { cwd, env })).toEqual({
    status: 0,
    stdout: "Listen\nIsAsked\n",
    stderr: "",
  });
});
