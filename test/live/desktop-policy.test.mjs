// The recipe's files on real daemons. They run on Linux, where a file's access time can stand for the keyboard.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ensureLab, startLab } from "../lab/index.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { desktopFiles } from "../support/desktops.mjs";

const PATIENCE = { timeout: 90_000, interval: 300 };
const ON_DESKTOP = { host: "pc", user: "root" };
const KEYBOARD = "/dev/shm/keyboard";

const JOB = `#!/bin/sh
trap 'echo asked to go >> "$1"; exit' TERM
echo started >> "$1"
sleep 600 & wait
`;

test("a desktop joins with its token, and suspends and then vacates a job when its owner returns", async (context) => {
  await orSkip(context, ensureLab({ hosts: 2 }));
  const files = desktopFiles({ manager: "cm.lab.test" });
  const desktop = [
    files["desktop.conf"],
    "DAEMON_LIST = MASTER STARTD",
    "CONSOLE_DEVICES = shm/keyboard",
    "POLLING_INTERVAL = 1",
    "DESKTOP_IDLE_MINUTES = 0.1",
    "DESKTOP_SUSPEND_MINUTES = 0.05",
    "DESKTOP_MOST_LOAD = 1000",
  ];
  const lab = await startLab({
    hosts: {
      cm: { daemons: ["collector", "negotiator", "schedd"], config: files["99-poolkeeper-desktops.conf"] },
      pc: { daemons: ["startd"], config: desktop },
    },
  });
  onTestFinished(() => lab.stop());

  const rights = ["-authz", "ADVERTISE_STARTD", "-authz", "ADVERTISE_MASTER"];
  const input = await lab.output("condor_token_create", ["-identity", "desktop@cm.lab.test", ...rights], {
    host: "cm",
    user: "root",
  });
  const holdOnlyThatToken = `tokens=$(condor_config_val SEC_TOKEN_SYSTEM_DIRECTORY)
    rm "$(condor_config_val SEC_TOKEN_POOL_SIGNING_KEY_FILE)" && cat > "$tokens/cm.lab.test"`;
  await lab.output("sh", ["-c", holdOnlyThatToken], { ...ON_DESKTOP, input });
  await lab.signal("startd", "SIGKILL", { host: "pc" });
  const slots = () => lab.output("condor_status", ["-af", "AuthenticatedIdentity", "SlotType", "TotalSlotMemory"]);
  await expect.poll(slots, PATIENCE).toBe("desktop@cm.lab.test Partitionable 2048\n");

  const [job, said] = [join(lab.shared, "job"), join(lab.shared, "said")];
  writeFileSync(job, JOB, { mode: 0o755 });
  const submit = `executable = ${job}\narguments = ${said}\nrequest_memory = 128\nrequest_disk = 1M\nqueue\n`;
  await lab.output("condor_submit", ["-"], { user: "alice", input: submit });
  const heard = async () => (await lab.run("cat", [said], { user: "alice" })).stdout;
  await expect.poll(heard, PATIENCE).toBe("started\n");

  // A time that is yet to come is a key that stays pressed.
  await lab.output("touch", ["-d", "+1 hour", KEYBOARD], ON_DESKTOP);
  await expect.poll(heard, PATIENCE).toBe("started\nasked to go\n");
  expect(await lab.log("startd", { host: "pc" })).toMatch(/Busy -> Suspended[^]*PREEMPT is TRUE[^]*Vacating/);
  await expect.poll(() => lab.output("condor_status", ["-af", "State"]), PATIENCE).toBe("Owner\n");

  await lab.output("touch", ["-d", "-1 hour", KEYBOARD], ON_DESKTOP);
  await expect.poll(heard, PATIENCE).toBe("started\nasked to go\nstarted\n");
});
