// The Windows scripts under real PowerShell, with stand-ins for what only Windows has.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { launcherFiles } from "../../server/src/provision/vm/launch/launchers";
import { capture } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensurePowerShell } from "../setup/powershell.mjs";
import { configurationOf } from "../support/configuration.ts";
import { desktopFiles } from "../support/desktops.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZXN0In0.c2lnbmF0dXJl";
const WINDOWS = join(import.meta.dirname, "desktop-windows.ps1");

const PROGRAMS = {
  "msiexec.exe": `[ "$MSI_STATUS" = 0 ] || exit "$MSI_STATUS"
mkdir -p condor/bin && touch condor/bin/condor_master.exe && cp condor_*.exe condor/bin`,
  "qemu-setup.exe": "mkdir -p qemu && cp qemu-system-x86_64.exe qemu",
  "qemu-system-x86_64.exe": 'grep -q "${2%,*}" accelerators && exec sleep 600',
  "condor_reconfig.exe": "",
  "condor_config_val.exe": 'ls "condor/${CONFIG_DIR:-config}" && echo "$FETCHED"',
  "icacls.exe": "",
};

let pwsh;
beforeEach(async (context) => {
  pwsh = await orSkip(context, ensurePowerShell());
});

function desktop(answers) {
  const files = desktopFiles(answers);
  const home = temporaryFolder({
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`package/${name}`, text])),
    "condor 25.msi": "an installer",
    // As PowerShell 5.1 saves what is sent to a file.
    token: Buffer.from(`\uFEFF${TOKEN}\r\n`, "utf16le"),
    HypervisorPlatform: "Disabled",
    accelerators: "",
    booted: "",
  });
  const at = (name) => join(home, name);
  const read = (name) => readFileSync(at(name), "utf8");
  const write = (name, text) => writeFileSync(at(name), text);
  for (const [name, body] of Object.entries(PROGRAMS)) {
    const script = `#!/bin/sh\ncd "$DESKTOP"\necho "${name} $*" >> calls\n${body}\n`;
    writeFileSync(at(name), script, { mode: 0o755 });
  }

  async function run(script, parameters, env) {
    write("calls", "");
    const given = Object.entries({ CondorFolder: at("condor"), QemuFolder: at("qemu"), ...parameters });
    const args = given.flatMap(([name, value]) => (value === undefined ? [] : [`-${name}`, value]));
    const offline = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
    const PATH = [home, process.env.PATH].join(delimiter);
    const result = await capture(pwsh, ["-NoProfile", "-NonInteractive", "-File", WINDOWS, at(script), ...args], {
      env: { ...offline, HOME: home, DESKTOP: home, PATH, MSI_STATUS: "0", ...env },
    });
    return { ...result, calls: read("calls").replaceAll(home, "") };
  }
  const installers = { CondorMsi: at("condor 25.msi"), QemuInstaller: at("qemu-setup.exe"), TokenFile: at("token") };
  return {
    ...{ files, at, read, write },
    restartWindows() {
      write("booted", "again");
      write("HypervisorPlatform", "Enabled");
    },
    install: (parameters, env) => run("package/install.ps1", { ...installers, ...parameters }, env),
    refresh: () => run("condor/poolkeeper/refresh.ps1"),
    advertised() {
      const configuration = configurationOf(`STARTD_ATTRS =\n${read("condor/config/60-poolkeeper-qemu.conf")}`);
      const names = configuration.value("STARTD_ATTRS").text.match(/\w+/g) ?? [];
      return Object.fromEntries(names.map((name) => [name, configuration.value(name).text.replace(home, "")]));
    },
  };
}

/** Linux keeps the last eight bits of an exit status. */
const RESTART = 3010 % 256;

test("a desktop is installed, and offers guests once Windows has restarted", async () => {
  const pc = desktop({ served: true, url: "https://config.lab.test" });
  pc.write("accelerators", "whpx tcg");
  const first = await pc.install();
  expect(first).toMatchObject({ status: RESTART, stderr: "" });
  expect(first.calls.split("\n").filter((call) => !call.startsWith("qemu-system"))).toEqual([
    "icacls.exe /condor /inheritance:r /grant:r *S-1-5-18:(OI)(CI)F *S-1-5-32-544:(OI)(CI)F *S-1-5-32-545:(OI)(CI)RX",
    "icacls.exe /qemu /inheritance:r /grant:r *S-1-5-18:(OI)(CI)F *S-1-5-32-544:(OI)(CI)F *S-1-5-32-545:(OI)(CI)RX",
    "msiexec.exe /i /condor 25.msi /qn /norestart /l*v /condor/poolkeeper/msiexec.log INSTALLDIR=/condor " +
      "NEWPOOL=N POOLHOSTNAME=cm.lab.test RUNJOBS=C VACATEJOBS=Y SUBMITJOBS=N USEVMUNIVERSE=N",
    String.raw`set HKLM:\SOFTWARE\Microsoft\Windows\CurrentVersion\Run condor_kbdd "/condor/bin/condor_kbdd.exe"`,
    "qemu-setup.exe /S /D=/qemu",
    "enable HypervisorPlatform NoRestart=True",
    "stop condor",
    "icacls.exe /condor/tokens.d /inheritance:r /grant:r *S-1-5-18:(OI)(CI)F *S-1-5-32-544:(OI)(CI)F",
    "condor_config_val.exe -config",
    "task SYSTEM startup 60 powershell.exe -NoProfile -ExecutionPolicy Bypass -File /condor/poolkeeper/refresh.ps1 " +
      '-CondorFolder /condor -QemuFolder "/qemu"',
    "",
  ]);
  expect(pc.read("condor/tokens.d/poolkeeper-desktops")).toBe(`${TOKEN}\n`);
  expect(first.stdout + first.calls).not.toContain(TOKEN);
  expect(pc.read("condor/config/50-poolkeeper-desktop.conf")).toBe(pc.files["desktop.conf"]);
  expect(pc.read("condor/poolkeeper/fetched.conf")).toBe(pc.files["until-fetched.conf"]);

  pc.write("condor/poolkeeper/fetched.conf", "START = false\n");
  const second = await pc.install({ TokenFile: undefined });
  expect(second.status).toBe(RESTART);
  expect(second.calls).not.toMatch(/^(msiexec|qemu-setup|enable|restart)/m);
  expect(pc.read("condor/poolkeeper/fetched.conf")).toBe("START = false\n");
  expect(pc.advertised().PoolkeeperQemuAccelerator).toBe('"tcg"');

  pc.restartWindows();
  const refreshed = await pc.refresh();
  expect(refreshed).toMatchObject({ status: 0, calls: expect.stringMatching(/condor_reconfig.exe \n$/) });
  const [windows] = launcherFiles({ launcher: "qemu", platform: "windows" });
  expect(windows.text).toContain(`'${/-accel whpx\S*/.exec(refreshed.calls)}'`);
  expect(pc.advertised()).toEqual({
    PoolkeeperQemu: '"/qemu/qemu-system-x86_64.exe"',
    PoolkeeperQemuAccelerator: '"whpx"',
  });

  rmSync(pc.at("qemu"), { recursive: true });
  await pc.refresh();
  expect(pc.advertised()).toEqual({});
});

test("a failed installer's status is passed on, and the next run finishes, saying what is amiss", async () => {
  const pc = desktop();
  const failed = await pc.install({}, { MSI_STATUS: "67" });
  expect(failed).toMatchObject({ status: 67, stderr: expect.stringContaining("HTCondor ended with 67") });
  expect(failed.calls).not.toContain("qemu-setup");

  pc.write("HypervisorPlatform", "Enabled");
  pc.write("accelerators", "tcg");
  pc.write("condor/condor_config.local", "# From before.\r\nVM_TYPE = vmware\r\n");
  // Whoever is logged on is not seen yet, though the hypervisor needs no restart.
  const unseen = await pc.install();
  expect(unseen).toMatchObject({ status: RESTART, stdout: expect.stringContaining("overrides the policy") });
  expect(unseen.calls).not.toContain("restart condor");

  pc.restartWindows();
  const done = await pc.install({}, { FETCHED: "condor_urlfetch -TOOL URL condor_config.url_cache |" });
  expect(done).toMatchObject({ status: 0, stdout: expect.stringMatching(/still fetches[^]*can only emulate/) });
  const unread = await pc.install({}, { CONFIG_DIR: "bin" });
  expect(unread).toMatchObject({ status: 1, stderr: expect.stringContaining("LOCAL_CONFIG_DIR") });

  pc.write("condor 25.msi", "a newer installer");
  pc.write("accelerators", "");
  const upgraded = await pc.install();
  expect(upgraded).toMatchObject({ status: 1, stderr: expect.stringContaining("does not run") });
  expect(upgraded.calls).toMatch(/^msiexec[^]*^restart condor/m);
});

test.each([
  ["condor", "condor"],
  ["condor/config/99-mine.conf", "condor/config"],
  ["qemu/version.dll", "qemu"],
])("nothing is installed while a user owns %s", async (name, folder) => {
  const pc = desktop();
  mkdirSync(pc.at(folder), { recursive: true });
  if (name !== folder) pc.write(name, "");
  const { status, stderr, calls } = await pc.install({}, { PLANTED: pc.at(name) });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(`${name} belongs to S-1-5-21-`) });
  expect(calls).not.toContain("msiexec");
});

test.each([
  ["no token", () => ({ TokenFile: undefined }), "-TokenFile names no file"],
  ["a token in place of its file", () => ({ TokenFile: TOKEN }), "-TokenFile names no file"],
  ["a file that is no token", (pc) => ({ TokenFile: pc.at("HypervisorPlatform") }), "does not hold one token"],
  ["no installer", (pc) => ({ QemuInstaller: pc.at("none.exe") }), "-QemuInstaller names no file"],
])("with %s, nothing is changed", async (_, parameters, words) => {
  const pc = desktop();
  const result = await pc.install(parameters(pc));
  expect(result).toMatchObject({ status: 87, calls: "", stderr: expect.stringContaining(words) });
  expect(result.stderr).not.toContain(TOKEN);
  expect(existsSync(pc.at("condor"))).toBe(false);
});
