// test/trials/refreshes.mjs in small. Each answer is large, so that keeping any would soon show.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { userWith } from "../../live/pool-user.mjs";
import { footprintOf, measurable } from "../../support/footprint.mjs";
import { temporaryFolder } from "../../support/temporary-folder";

const ANSWER_MB = 1;
const REFRESHES = 30;

test.runIf(process.platform === "linux")("refreshing a changing pool leaves nothing behind", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "condor_status"), `#!/bin/sh\nexec /bin/cat '${folder}/ads'\n`, { mode: 0o755 });
  writeFileSync(join(folder, "ads"), "");
  const { ask, rows, show, pid } = await userWith({ PATH: folder, ...measurable(folder) }, [{ name: "a" }]).sidebar();
  let round = 0;

  async function footprintAfter(refreshes) {
    await show("slots");
    for (const last = round + refreshes; round < last; round++) {
      const machine = `n${round}.test`;
      const slot = `MyType = "Machine"\nName = "slot1@${machine}"\nMachine = "${machine}"\nCpus = 1\n`;
      writeFileSync(join(folder, "ads"), `${slot}RemoteUser = "${round}${"x".repeat(ANSWER_MB * 1e6)}"\n\n`);
      await ask("refresh");
      expect((await rows("slots")).map(({ label }) => label)).toContain(machine);
    }
    // A hidden view is not polled, so no tool starts while it is measured.
    await show();
    await ask("refresh");
    return footprintOf(pid, folder);
  }

  const before = await footprintAfter(3);
  const after = await footprintAfter(REFRESHES);
  expect(after.processes).toBe(2);
  expect(after.descriptors).toBeLessThan(before.descriptors + REFRESHES / 3);
  expect(after.heldMB).toBeLessThan(before.heldMB + (REFRESHES * ANSWER_MB) / 3);
});
