import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { userWith } from "./pool-user.mjs";

test("the tools of 25.7.2 read all that an explanation needs, for a user who may only read", async (context) => {
  const tools = await orSkip(context, ensureReferenceTools());
  const config = ["NEGOTIATOR_JOB_CONSTRAINT = RequestMemory < 9999"];
  const lab = await orSkip(context, startLab("pool", { mode: "loopback", config }));
  onTestFinished(() => lab.stop());
  const token = await lab.output("sh", ["-c", 'cat "$_CONDOR_SEC_TOKEN_DIRECTORY"/*'], { user: "reader" });
  const tokens = temporaryFolder({ token });
  chmodSync(join(tokens, "token"), 0o600);
  const reader = userWith({
    PATH: join(tools, "bin"),
    CONDOR_CONFIG: (await lab.output("printenv", ["CONDOR_CONFIG"])).trim(),
    _CONDOR_SEC_TOKEN_DIRECTORY: tokens,
    _CONDOR_SEC_TOKEN_SYSTEM_DIRECTORY: tokens,
  });

  await expect
    .poll(async () => (await reader.json("why", "3.0")).value, { timeout: 60_000 })
    .toMatchObject({ cause: "lacking-resource", also: [{ cause: "ignored-by-negotiator" }], unchecked: [] });
});
