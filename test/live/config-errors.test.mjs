// A rule that says "error" claims that HTCondor refuses the file or that a daemon dies of it. This holds it to that.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CONFIG_RULES } from "../../server/src/rules/config/index.ts";
import { startLab } from "../lab/index.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

/** The example as files that a lab's host includes last. */
function included(example) {
  const files = typeof example === "string" ? { condor_config: example } : example;
  const here = (text) => text.replace(/\$\(CONFIG_ROOT\)|\/etc\/condor/g, "$(EXAMPLE)");
  const folder = temporaryFolder(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, here(text)])));
  chmodSync(folder, 0o755);
  return [`EXAMPLE = ${folder}`, `include : ${join(folder, Object.keys(files)[0])}`];
}

async function start(example) {
  const lab = await startLab("pool", { config: included(example), jobs: false, mode: "loopback" });
  onTestFinished(() => lab.stop());
  return lab;
}

test("a pool starts with a harmless file, so a failure below is the example's", async () => {
  expect(await (await start("OURS = 1\n")).output("condor_config_val", ["OURS"])).toBe("1\n");
});

test.each(CONFIG_RULES.filter(({ severity, evidence }) => severity === "error" && !evidence))(
  "$code: a pool does not start with its example",
  async ({ example }) => {
    await expect(start(example.wrong)).rejects.toThrow(/ died\.|Configuration Error/);
  },
);
