// None of these tools contacts a daemon or any host that a snippet names.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { capture } from "../setup/command.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { CONFIG_SNIPPETS, JOB_FILES, SUBMIT_SNIPPETS } from "../support/snippets.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

/** What a tool prints in a folder that has a `condor_config`. It must not even warn. */
async function run(folder, tool, args, expectedStatus = 0) {
  const program = join(await ensureReferenceTools(), "bin", tool);
  const env = { CONDOR_CONFIG: join(folder, "condor_config") };
  const { status, stdout, stderr } = await capture(program, args, { cwd: folder, env, timeout: 60_000 });
  expect({ status, stderr }).toEqual({ status: expectedStatus, stderr: "" });
  return stdout;
}

describe("condor_config_val", () => {
  test.each(Object.entries(CONFIG_SNIPPETS))("reads %s to its end", async (_, text) => {
    const folder = temporaryFolder({ condor_config: `${text}LAST = reached\n` });
    expect(await run(folder, "condor_config_val", ["LAST"])).toBe("reached\n");
  });

  test.each([
    ["ALLOW_DAEMON = condor@example.org", "condor@example.org flock@cm.example.org\n"],
    ["ALLOW_ADVERTISE_SCHEDD = ap@example.org", "ap@example.org flock@cm.example.org\n"],
  ])("shows that flock from keeps the schedds allowed by %s", async (before, allowed) => {
    const folder = temporaryFolder({ condor_config: `${before}\n${CONFIG_SNIPPETS["flock from"]}` });
    expect(await run(folder, "condor_config_val", ["ALLOW_ADVERTISE_SCHEDD"])).toBe(allowed);
  });
});

test.each([
  ["job transform", ["-jobtransforms", "DefaultProject"], 'ProjectName = "general"'],
  ["job route", ["-jobroute", "Partner"], 'GridResource = "condor ap.other.example.org cm.other.example.org"'],
])("condor_transform_ads applies %s", async (prefix, args, line) => {
  const folder = temporaryFolder({ condor_config: CONFIG_SNIPPETS[prefix], "job.ad": "WantPartner = true\n" });
  // This tool exits with 1 after it has transformed an ad, whatever the rules are.
  expect(await run(folder, "condor_transform_ads", [...args, "job.ad"], 1)).toContain(line);
});

/** Something in the job ad that shows that the snippet did what it is for. */
const EFFECTS = {
  "vanilla job": 'Arguments="--seed 0"',
  "container job": "WantContainer=true",
  "gpu job": "RequireGPUs=Capability >= 7.5",
  "vm job": 'JobVMType="kvm"',
  "grid job": "JobUniverse=9",
  "queue in": 'Args="second 0"',
  "queue from": 'Args="second 2"',
  "queue matching": 'Args="input.dat 0"',
};

test.each(Object.entries(SUBMIT_SNIPPETS))("condor_submit accepts %s", async (prefix, text) => {
  const folder = temporaryFolder({ ...JOB_FILES, condor_config: "", "job.sub": text });
  chmodSync(join(folder, "run.sh"), 0o755);
  expect(await run(folder, "condor_submit", ["-dry-run", "-", "job.sub"])).toContain(EFFECTS[prefix]);
});
