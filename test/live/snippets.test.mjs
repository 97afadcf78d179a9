// Only snippets that name no other host, since these daemons are real.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { keyboardIdleOnNewSlot } from "../../server/src/rules/config/layout/keyboard-idle-on-new-slot.ts";
import { ensureLab, startLab } from "../lab/index.mjs";
import { orSkip } from "../setup/or-skip.mjs";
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

/** One partitionable desktop, whose owner left an hour ago, and a job for it. */
async function startDesktop(context, policy) {
  await orSkip(context, ensureLab({ hosts: 2 }));
  const desktop = [
    policy,
    CONFIG_SNIPPETS["partitionable slot"],
    "CONSOLE_DEVICES = shm/keyboard",
    "POLLING_INTERVAL = 1",
    "UPDATE_INTERVAL = 2",
    "StartIdleTime = 1",
    "KeyboardBusy = KeyboardIdle < 1",
    "BackgroundLoad = 1000",
  ];
  const hosts = {
    cm: { daemons: ["collector", "negotiator", "schedd"] },
    pc: { daemons: ["startd"], config: desktop },
  };
  const lab = await startLab({ hosts });
  onTestFinished(() => lab.stop());
  // A file's access time stands for the keyboard.
  const lastKey = (when) => lab.output("touch", ["-d", when, "/dev/shm/keyboard"], { host: "pc", user: "root" });
  const startdLog = () => lab.log("startd", { host: "pc" });

  await lastKey("-1 hour");
  const input = "executable = /bin/sleep\narguments = 600\nrequest_memory = 128\nrequest_disk = 1M\nqueue\n";
  await lab.output("condor_submit", ["-"], { user: "alice", input });
  return { lab, lastKey, startdLog };
}

test("under the desktop policy, a partitionable slot starts a job, and suspends it for the owner", async (context) => {
  const { lab, lastKey, startdLog } = await startDesktop(context, CONFIG_SNIPPETS["desktop policy"]);
  const running = () =>
    lab.output("condor_status", ["-constraint", "DynamicSlot && KeyboardIdle > 0", "-af", "Activity"]);
  await expect.poll(running, PATIENCE).toBe("Busy\n");
  expect(await startdLog()).not.toContain("Suspended");
  await lastKey("+1 hour");
  await expect.poll(startdLog, PATIENCE).toContain("Busy -> Suspended");
});

test("under the START that keyboard-idle-on-new-slot warns of, a new dynamic slot refuses its job", async (context) => {
  const { lab, startdLog } = await startDesktop(context, keyboardIdleOnNewSlot.example.wrong.condor_config);
  // Later releases may have the fault mended.
  expect(await lab.output("condor_version", [], { host: "pc" })).toContain(" 23.9.6 ");
  await expect.poll(startdLog, PATIENCE).toContain("Request to create dslot resource refused.");
  expect(await startdLog()).toContain("Slot Requirements not satisfied.");
  expect(await lab.output("condor_q", ["-allusers", "-af", "JobStatus", "NumJobStarts"])).toBe("1 0\n");
});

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
