import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { userWith } from "./pool-user.mjs";

const DAEMONS = ["collector", "negotiator", "schedd", "startd"];

let lab;
beforeAll(async () => {
  // On loopback, where tools from outside the lab can reach it.
  lab = await startLab("pool", { mode: "loopback", jobs: false, config: ["MASTER_BACKOFF_CONSTANT = 1"] });
});
beforeEach(() => waitFor("every daemon to be listed", () => lab.isComplete()));
afterAll(() => lab?.stop());

test("a restart under a master replaces each daemon, the collector too, and not the master", async () => {
  const starts = () => ["master", ...DAEMONS].map((daemon) => lab.log(daemon).split("STARTING UP").length - 1);
  const [master, ...others] = starts();
  const { value } = await userWith(lab.env).json("restart", "--yes", lab.machine);
  expect(value).toMatchObject([{ target: `master/${lab.machine}`, result: "done" }]);
  await expect.poll(starts, { timeout: 60_000 }).toEqual([master, ...others.map((count) => count + 1)]);
});

test("the tools of 25.x drain and set factors, and what they lack is off, with the reason", async (context) => {
  const PATH = join(await orSkip(context, ensureReferenceTools()), "bin");
  // They run as this account, and take only a token that it owns.
  const tokens = temporaryFolder();
  const token = await lab.output("sh", ["-c", 'cat "$_CONDOR_SEC_TOKEN_DIRECTORY"/*']);
  writeFileSync(join(tokens, "admin"), token, { mode: 0o600 });
  const CONDOR_CONFIG = (await lab.output("printenv", ["CONDOR_CONFIG"])).trim();
  const admin = userWith({
    PATH,
    CONDOR_CONFIG,
    _CONDOR_SEC_TOKEN_DIRECTORY: tokens,
    _CONDOR_SEC_TOKEN_SYSTEM_DIRECTORY: tokens,
  });
  await lab.output("condor_userprio", ["-setfactor", "bob@lab.test", "10"]);

  for (const change of [
    ["drain", "--reason", "new disks", lab.machine],
    ["drain", "--escalate", "--fast", lab.machine],
    ["drain", "--cancel", lab.machine],
    ["priority-factor", "20", "bob@lab.test"],
  ]) {
    const { status, stderr } = await admin.run(...change, "--yes");
    expect(status, stderr).toBe(0);
  }
  expect(lab.log("startd")).toContain("Initiating fast draining");
  expect((await admin.json("users")).value).toMatchObject([{ name: "bob@lab.test", factor: 20 }]);

  // Where HTCondor is installed, its own admin tools are found.
  for (const action of ["off", "on", "restart", "reconfig"].filter((name) => !existsSync(`/usr/sbin/condor_${name}`))) {
    const message = expect.stringContaining(`condor_${action} was not found`);
    expect((await admin.json(action, "--yes", lab.machine)).value).toMatchObject([{ result: "failed", message }]);
  }
});
