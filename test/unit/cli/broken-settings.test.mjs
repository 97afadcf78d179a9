// Every door to the settings, with a file that cannot be used.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { userWith } from "../../live/pool-user.mjs";

const RECIPE = { recipe: "slurm", answers: { head: "slurm.example.org" } };

describe.each([
  ["broken", '{\n  "version": 1\n  "pools": []\n}\n', "not valid JSON: comma expected.", "3:3"],
  ["newer", '{\n  "version": 2,\n  "novel": true\n}\n', "Update Poolkeeper.", "2:14"],
])("%s settings are refused with their place, and kept", (_, text, cause, place) => {
  function start() {
    const user = userWith({}, []);
    const file = join(user.home, "config/poolkeeper/poolkeeper.jsonc");
    writeFileSync(file, text);
    return { ...user, message: `${cause} (${file}:${place})`, settings: () => readFileSync(file, "utf8") };
  }

  test.each([
    "pools",
    "run --once",
    "add-pool new --snapshot .",
    "recipe slurm --head slurm.example.org --out out --add-to-settings --overwrite --yes",
  ])("by poolkeeper %s", async (line) => {
    const { run, message, settings } = start();
    const { status, stderr } = await run(...line.split(" "));
    expect(status).toBeGreaterThan(0);
    expect(stderr).toContain(message);
    expect(settings()).toBe(text);
  });

  test("by the editor's views, Add Pool and recipes", async () => {
    const { sidebar, home, message, settings } = start();
    const { ask, rows } = await sidebar();
    for (const view of ["pools", "slots", "queues", "slurm", "vms", "placeholders"]) {
      expect((await rows(view))[0].tooltip, view).toContain(message);
    }
    await expect(ask("addPool", { name: "new", snapshot: home })).rejects.toThrow(message);
    await expect(ask("writeRecipeSettings", { ...RECIPE, existing: text })).rejects.toThrow(message);
    expect(settings()).toBe(text);
  });
});
