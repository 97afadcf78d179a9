import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { userWith } from "../../live/pool-user.mjs";
import { temporaryFolder } from "../../support/temporary-folder";

test.skipIf(process.platform === "win32")(
  "a request that the pool service dies under says so, and what to do",
  async () => {
    const tools = temporaryFolder();
    writeFileSync(join(tools, "condor_status"), "#!/bin/sh\nkill -KILL $PPID\n", { mode: 0o755 });
    const { ask } = await userWith({ PATH: tools }, [{ name: "a" }]).sidebar();
    await expect(ask("loadPool", { pool: "a" })).rejects.toThrow("has ended (SIGKILL). Refresh to start it again.");
  },
);
