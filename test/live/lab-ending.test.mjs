import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ensureLab } from "../lab/index.mjs";
import { tracesOf } from "../lab/traces.mjs";
import { waitFor } from "../lab/wait.mjs";
import { capture } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const CLI = join(PROJECT, "test/lab/cli.mjs");
const NAME = ["--name", `ending-${process.pid}`];
const LAB_MODULE = new URL("../lab/index.mjs", import.meta.url).href;
const HOLD_A_LAB = `import(${JSON.stringify(LAB_MODULE)}).then((m) => m.startLab("pool")).then(() => process.stdin.resume())`;

/** An environment whose labs go in a folder of their own. `prefix` starts every such lab's path. */
async function isolated(context, mode) {
  await orSkip(context, ensureLab({ mode }));
  const parent = await mkdtemp(join(tmpdir(), "pk-"));
  await capture("chmod", ["711", parent]);
  onTestFinished(() => rm(parent, { recursive: true }));
  return {
    env: { ...process.env, TMPDIR: parent, POOLKEEPER_LAB_MODE: mode },
    traces: () => tracesOf(join(parent, "poolkeeper-lab-")),
    folders: () => readdir(parent),
  };
}

describe.each(["namespaces", "loopback"])("nothing is left of a lab in %s mode", (mode) => {
  test("after up, exec and down", async (context) => {
    const { env, traces, folders } = await isolated(context, mode);
    const lab = (verb, ...args) => capture(process.execPath, [CLI, verb, ...NAME, ...args], { env });
    onTestFinished(() => lab("down"));

    expect(await lab("up")).toMatchObject({ status: 0 });
    expect(await lab("up")).toMatchObject({ status: 1, stderr: expect.stringContaining("is up already") });
    expect(await lab("exec", "--user", "bob", "condor_q", "bob", "-af", "JobStatus")).toMatchObject({
      status: 0,
      stdout: "2\n5\n5\n",
    });
    expect(await lab("exec", "sh", "-c", "exit 7")).toMatchObject({ status: 7 });
    expect(traces()).toContainEqual(expect.stringContaining("/bin/sleep"));

    expect(await lab("down")).toMatchObject({ status: 0, stdout: "The lab is down.\n" });
    expect([traces(), await folders()]).toEqual([[], []]);
    expect(await lab("exec", "true")).toMatchObject({ status: 1, stderr: expect.stringContaining("is not up") });
  });

  test.for([
    { how: "Ctrl-C during up", args: [CLI, "up", ...NAME], once: "condor_collector", signal: "SIGINT" },
    { how: "its test is killed", args: ["--eval", HOLD_A_LAB], once: "/bin/sleep", signal: "SIGKILL" },
  ])("after $how", async ({ args, once: program, signal }, context) => {
    const { env, traces, folders } = await isolated(context, mode);
    const owner = spawn(process.execPath, args, { env, detached: true, stdio: ["pipe", "ignore", "inherit"] });
    onTestFinished(() => owner.kill("SIGKILL"));
    await waitFor(`${program} to run`, () => traces().some((trace) => trace.includes(program)));

    process.kill(-owner.pid, signal); // The whole group, as a terminal or a CI runner does it.
    expect(await once(owner, "exit")).toEqual([null, signal]);
    await expect.poll(async () => [traces(), await folders()], { timeout: 30_000 }).toEqual([[], []]);
  });
});

test.each([
  [[], "Name a command."],
  [["sideways"], 'There is no command "sideways".'],
  [["exec"], "Name a program to run."],
  [["down", "now"], '"now" is not expected here.'],
  [["up", "--name", "../x"], "A lab's name is made of"],
  [["up", "--fast"], "--fast"],
])("npm run lab -- %j is wrong usage", async (args, message) => {
  const { status, stderr } = await capture(process.execPath, [CLI, ...args]);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).toContain("Usage:");
});
