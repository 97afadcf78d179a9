// Only snippets that name no other host, since these daemons are real.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { CONFIG_SNIPPETS } from "../support/snippets.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const PREFIXES = [
  "desktop policy",
  "partitionable slot",
  "reserved slot",
  "machine attribute",
  "startd cron",
  "submit requirement",
  "job transform",
  "group quotas",
];
const PATIENCE = { timeout: 60_000, interval: 500 };

function healthProbe() {
  const folder = temporaryFolder({ probe: "#!/bin/sh\necho 'Healthy = true'\n" });
  const probe = join(folder, "probe");
  for (const path of [folder, probe]) chmodSync(path, 0o755);
  return probe;
}

test("a pool does what its snippets say", async () => {
  const config = [
    ...PREFIXES.map((prefix) => CONFIG_SNIPPETS[prefix]),
    `STARTD_CRON_HEALTH_EXECUTABLE = ${healthProbe()}`,
  ];
  const lab = await startLab("pool", { config, jobs: false, mode: "loopback" });
  onTestFinished(() => lab.stop());

  const slots = (...args) => lab.output("condor_status", args);
  await expect
    .poll(() => slots("-af", "SlotType", "Cpus", "Memory", "Rack", "Healthy"), PATIENCE)
    .toBe("Partitionable 3 2048 r1 true\nPartitionable 1 2048 r1 true\n");
  const [general, reserved] = (await slots("-af:r", "Start")).split("\n");
  expect(general).toMatch(/KeyboardIdle > 15 \* 60/);
  expect(reserved).toBe(`(${general}) && TARGET.InteractiveJob =?= true`);

  const submit = (line) => {
    const input = `executable = /bin/true\naccounting_group = group_physics\n${line}\nqueue\n`;
    return lab.run("condor_submit", ["-"], { user: "alice", input });
  };
  expect((await submit("request_memory = 65 GB")).stderr).toContain("Ask for at most 64 GB of memory.");
  expect(await submit("requirements = false")).toMatchObject({ status: 0 });
  expect(await lab.output("condor_q", ["-allusers", "-af", "ProjectName"])).toBe("general\n");

  const quotas = () => lab.output("condor_userprio", ["-quotas", "-allusers"]);
  await expect.poll(quotas, PATIENCE).toMatch(/group_physics +2\.40 +0\.60 +ByQuota/);
});
