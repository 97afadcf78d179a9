import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { processesOf } from "../lab/processes.mjs";
import { waitFor } from "../lab/wait.mjs";
import { capture, output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureSystemPackages, findProgram } from "../setup/system.mjs";

const lines = (text) => text.trim().split("\n").sort();

describe.each(["namespaces", "loopback"])("the one-machine pool, in %s mode", (mode) => {
  let starting, lab;
  beforeEach(async (context) => {
    lab = await orSkip(context, (starting ??= startLab("pool", { mode })));
  });
  afterAll(() => lab?.stop());

  // As the product does it: a plain name, found on PATH.
  const query = async (program, ...args) => lines(await output(program, args, { env: lab.env }));
  const claims = () => query("condor_status", "-constraint", "DynamicSlot", "-af", "Activity");
  const claimsBecome = (activity) =>
    waitFor(`three ${activity} slots`, async () => String(await claims()) === String(Array(3).fill(activity)));

  test("starts with a partitionable slot, and running, idle and held jobs", async () => {
    expect(await query("condor_status", "-constraint", "PartitionableSlot", "-af", "Machine")).toEqual([lab.machine]);
    expect(await claims()).toEqual(["Busy", "Busy", "Busy"]);
    expect(await query("condor_q", "-allusers", "-af", "JobStatus", "Owner")).toEqual([
      ...["1 alice", "1 alice"],
      ...["2 alice", "2 alice", "2 bob"],
      ...["5 bob", "5 bob"],
    ]);
  });

  test("answers to its collector's name, and names its schedd after the machine", async () => {
    expect(await query("condor_status", "-pool", lab.collector, "-schedd", "-af", "Name")).toEqual([lab.machine]);
  });

  test("keeps its jobs through a graceful drain that is cancelled", async () => {
    await query("condor_drain", "-graceful", lab.machine);
    await claimsBecome("Retiring");
    await query("condor_drain", "-cancel", lab.machine);
    await claimsBecome("Busy");
    expect(await query("condor_q", "-allusers", "-constraint", "NumVacates > 0", "-af", "ClusterId")).toEqual([""]);
  });

  test.each(["reader", "alice"])("lets %s read, and not drain", async (user) => {
    const env = lab.envFor(user);
    expect(await output("condor_status", ["-af", "Machine"], { env })).toContain(lab.machine);
    expect(await capture("condor_drain", [lab.machine], { env })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Failed to start DRAIN_JOBS"),
    });
  });

  test("tells nothing to a tool without a token", async () => {
    // On loopback, tools share the daemons' account, and would sign a token for themselves.
    const secrets = ["SEC_TOKEN_DIRECTORY", "SEC_PASSWORD_DIRECTORY"].map((knob) => `_CONDOR_${knob}=/nonexistent`);
    const result = await lab.run("env", [...secrets, "condor_status"], { user: "bob" });
    expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("AUTHENTICATE") });
  });

  test("opens no socket on the machine, except on 127.0.0.1", async (context) => {
    await orSkip(context, ensureSystemPackages({ ss: "iproute2" }));
    const sockets = lines(
      await output(findProgram("ss"), ["--listening", "--tcp", "--udp", "--numeric", "--processes"]),
    );
    const processes = processesOf(lab.dir);
    const ours = sockets.filter((line) => processes.some(({ pid }) => line.includes(`pid=${pid},`)));
    const addresses = ours.map((line) => line.split(/\s+/)[4].replace(/:\d+$/, ""));
    expect(new Set(addresses)).toEqual(new Set(mode === "loopback" ? ["127.0.0.1"] : []));
  });

  test("passes arguments, input and exit status through untouched", async () => {
    const result = await lab.run("sh", ["-c", 'cat; echo "$0" >&2; exit 3', "a 'b' $(c)"], { input: "typed" });
    expect(result).toEqual({ status: 3, stdout: "typed", stderr: "a 'b' $(c)\n" });
  });

  test("lets a caller kill a tool that hangs on a stopped collector", async () => {
    const tools = () => processesOf(lab.dir).filter(({ program }) => program === "condor_status");
    await lab.signal("collector", "SIGSTOP");
    try {
      const child = spawn("condor_status", { env: lab.env });
      await waitFor("the tool itself to have the caller's process id", () => tools()[0]?.pid === child.pid);
      child.kill("SIGKILL");
      await once(child, "close");
      expect(tools()).toEqual([]);
    } finally {
      await lab.signal("collector", "SIGCONT");
    }
  });

  test("loses its collector and gets it back", async () => {
    await lab.stopDaemon("collector");
    expect(await lab.run("condor_status")).toMatchObject({ status: 1, stderr: expect.stringContaining("CEDAR:6001") });
    await expect(lab.signal("collector", "SIGKILL")).rejects.toThrow("The collector is not running");
    await lab.startDaemon("collector");
    expect(await query("condor_status", "-af", "Machine")).toContain(lab.machine);
  });

  test("names the choices when given an unknown user, host or daemon", async () => {
    expect(() => lab.envFor("eve")).toThrow("Choose from: admin, alice, bob, reader, pilot, root.");
    await expect(lab.run("true", [], { host: "node9" })).rejects.toThrow("Choose from: node1.");
    await expect(lab.signal("credd", "SIGSTOP")).rejects.toThrow("No credd is declared on node1.");
  });
});

describe("extra configuration", () => {
  test("reaches the daemons, here of a pool with no jobs", async ({ onTestFinished }) => {
    const lab = await startLab("pool", { config: ["NUM_CPUS = 7"], jobs: false });
    onTestFinished(() => lab.stop());
    expect(await lab.output("condor_status", ["-af", "Cpus"])).toBe("7\n");
    expect(await lab.output("condor_q", ["-allusers", "-af", "ClusterId"])).toBe("");
  });

  test.each([
    ["START = (Cpus >", "startd", "START"],
    ["use nonsense:Nothing", "master", "nonsense"],
  ])("%s kills the %s, whose log says why", async (line, daemon, cause) => {
    await expect(startLab("pool", { config: [line], jobs: false })).rejects.toMatchObject({
      name: "DaemonDied",
      daemon,
      log: expect.stringContaining(cause),
    });
  });
});

test.each([
  ["nope", 'There is no scenario "nope". Choose from: '],
  [{ hosts: { a: { daemons: ["startd"] } } }, 'needs a host with "collector"'],
  [{ hosts: { "A B": { daemons: ["collector"] } } }, '"A B" cannot name a host'],
  [{ hosts: { a: { daemons: ["collector"] }, b: { manager: "c" } } }, '"c", runs no collector. Choose from: a.'],
])("the scenario %j is refused", async (scenario, message) => {
  await expect(startLab(scenario)).rejects.toThrow(message);
});
