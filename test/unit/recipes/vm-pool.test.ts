import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { terminalLogins } from "../../../server/src/cli/pools/reach/prompt";
import { openPool } from "../../../server/src/pools/pool";
import { parseSettings } from "../../../server/src/pools/settings/parse";
import { openGuests } from "../../../server/src/provision/slurm/guest";
import { planSettings } from "../../../server/src/recipes/output/settings-entry";
import { vmPoolRecipe } from "../../../server/src/recipes/vm";
import { temporaryFolder } from "../../support/temporary-folder";

const NEEDED = { manager: "cm.example.org", image: "/srv/guest.qcow2" };
const VM_POOL = { name: "vmpool", collector: "cm.example.org" };
const make = (answers = {}) => vmPoolRecipe.make(vmPoolRecipe.options.parse({ ...NEEDED, ...answers }));

test.each([
  { before: [], after: [{ name: "local" }, VM_POOL] },
  { before: [{ name: "campus", ssh: "ap" }], added: { ...VM_POOL, ssh: "ap" } },
  { before: [{ name: "a" }, { name: "b", ssh: "ap" }], pool: "b", added: { ...VM_POOL, ssh: "ap" } },
  { before: [{ name: "a" }, { name: "vmpool", collector: "mine" }] },
])("the VM pool is added beside $before, once", ({ before, pool, added, after }) => {
  const file = join(temporaryFolder(), "poolkeeper.jsonc");
  const { settings } = make({ pool });
  if (!settings) throw new Error("It has no entry.");
  writeFileSync(file, JSON.stringify({ version: 1, pools: before }));
  const { text } = planSettings(file, settings);
  expect(parseSettings(text, file)).toMatchObject({
    pools: after ?? [...before, ...(added ? [added] : [])],
    vms: [{ vmPool: "vmpool", manager: "pilot@cm.example.org" }],
  });
  writeFileSync(file, text);
  expect(planSettings(file, settings).state).toBe("same");
});

test("a Slurm guest that names no pool keeps its own", () => {
  const slurm = [{ name: "guest", account: "pilot", partition: "guest", caps: { pilots: 1, cores: 1 } }];
  const text = JSON.stringify({
    version: 1,
    pools: [{ name: "campus" }, VM_POOL],
    slurm,
    vms: [make().settings?.entry],
  });
  const settings = parseSettings(text, "settings");
  const logins = terminalLogins({});
  const pools = (settings.pools ?? []).map((pool) => openPool(pool, {}, logins));
  expect(openGuests(settings, pools, {}, logins).map(({ pool }) => pool.name)).toEqual(["campus"]);
});

test("the manager opens nothing to everyone, and has sockets for its guests", () => {
  const text = make({ guests: 5000 }).files[0]?.text;
  expect(text).not.toMatch(/^ALLOW_.*\*/m);
  expect(text).toContain("COLLECTOR_MAX_FILE_DESCRIPTORS = 40000\n");
});

test.each([
  ["platform", { launcher: "vm", platform: "windows" }],
  ["emulate", { launcher: "vm", emulate: true }],
  ["vmPool", { vmPool: "local" }],
  ["account", { account: "ALL" }],
  ["manager", { manager: "cm; reboot" }],
])("a bad %s is refused", (field, answers) => {
  const { error } = vmPoolRecipe.options.safeParse({ ...NEEDED, ...answers });
  expect(error?.issues.map(({ path }) => path)).toEqual([[field]]);
});
