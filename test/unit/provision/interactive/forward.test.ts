import { expect, test } from "vitest";
import { editablePlan } from "../../../../server/src/provision/interactive/duty";
import { openVenue } from "../../../../server/src/provision/interactive/now/venue";
import { findQueue } from "../../../../server/src/provision/own-jobs";
import { classify } from "../../../../server/src/tools/classify";
import { scriptedPool } from "../../pools/scripted-pool";

const poolOf = (schedd, tools) =>
  scriptedPool((command) => [
    { Name: "ap", CondorVersion: `$CondorVersion: ${command === "condor_version" ? tools : schedd} $` },
  ]);

test("Run Now is refused beforehand where the tools cannot forward an edit", async () => {
  await expect(openVenue(poolOf("9.0.17", "9.0.17"), undefined, [])).rejects.toThrow(/9\.0\.17.*9\.7 or later/);
  await expect(openVenue(poolOf("9.0.17", "9.7.0"), undefined, [])).resolves.toMatchObject({ schedd: { name: "ap" } });
});

test("the tools beside a newer schedd are not asked, and are named if they fail", async () => {
  const pool = poolOf("9.7.0", "9.0.17");
  await openVenue(pool, undefined, []);
  expect(pool.commands).not.toContain("condor_version");
  const exit = { status: 1, stderr: "condor_qedit: -forward is not a valid option" };
  expect(classify({ program: "condor_qedit" }, exit).message).toContain("9.7 or later");
});

test("a controller with such tools warns, and tries no renewal", async () => {
  const plan = { renewals: [{ id: "1.0", until: 1 }], relays: [], notes: [] };
  const planWith = async (tools) => editablePlan({ shelf: await findQueue({ pool: poolOf("9.0.17", tools) }) }, plan);
  expect(await planWith("9.0.17")).toMatchObject({ renewals: [], notes: [{ code: "old-tools" }] });
  expect(await planWith("10.0.9")).toBe(plan);
});
