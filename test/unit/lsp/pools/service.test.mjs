import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { userWith } from "../../../live/pool-user.mjs";
import { temporaryFolder } from "../../../support/temporary-folder";

const userWithNoTools = (pools) => userWith({ PATH: temporaryFolder() }, pools);

test.each([".", "out", "~/out"])("output is not fetched to %s, which is no full path", async (folder) => {
  const { ask } = await userWithNoTools([{ name: "a" }]).sidebar();
  await expect(ask("planFetch", { pool: "a", job: "1", folder })).rejects.toThrow("Give the full path");
});

test("the editor hears of the first pool, though no view is visible", async () => {
  const user = userWithNoTools();
  const { ask, connection } = await user.sidebar();
  let empty;
  connection.onNotification("poolkeeper/dutiesChanged", (leeway) => ({ empty } = leeway));
  await ask("refresh");
  await expect.poll(() => empty).toBe(true);
  writeFileSync(join(user.home, "poolkeeper.jsonc"), JSON.stringify({ version: 1, pools: [{ name: "a" }] }));
  await ask("refresh");
  await expect.poll(() => empty).toBe(false);
});
