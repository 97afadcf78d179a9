import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NEWEST } from "../../server/src/catalog/release.ts";
import { Configuration } from "../../server/src/config/configuration.ts";
import { Disk } from "../../server/src/tools/disk.ts";
import { systemHost } from "../../server/src/tools/system-host.ts";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { generateTree, KNOBS, MACROS } from "../support/generated-config.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const { POOLKEEPER_RUNS = 250, POOLKEEPER_SEED = 1 } = process.env;
const NAMES = [...MACROS, ...KNOBS];
/** Values can have several lines, so a marker is asked for after each. */
const MARKER = "WHICH";

function ours(root, { subsystem, localName }) {
  const surroundings = {
    files: new Disk(),
    host: systemHost(NEWEST),
    subsystem,
    localName,
    environment: () => undefined,
  };
  const configuration = new Configuration({ root }, surroundings);
  if (configuration.reading.faults.some(({ status }) => status === "active")) return "refused";
  return Object.fromEntries(NAMES.map((name) => [name, configuration.setting(name)?.value.text ?? ""]));
}

function theirs(prefix, root, { subsystem, localName }) {
  const who = ["-subsystem", subsystem, ...(localName ? ["-local-name", localName] : [])];
  const args = [...who, ...NAMES.flatMap((name) => [name, MARKER])];
  const options = { env: { CONDOR_CONFIG: root }, encoding: "utf8", timeout: 20_000 };
  const { stdout } = spawnSync(join(prefix, "bin/condor_config_val"), args, options);
  const values = stdout.split(/^ITEMS\n/m);
  if (values.length <= NAMES.length) return "refused";
  return Object.fromEntries(NAMES.map((name, index) => [name, values[index].replace(/^Not defined: .*|\n$/g, "")]));
}

test("generated trees resolve as condor_config_val resolves them", { timeout: 600_000 }, async () => {
  const prefix = await ensureReferenceTools();
  let refused = 0;
  for (let run = 0; run < Number(POOLKEEPER_RUNS); run++) {
    const tree = generateTree(Number(POOLKEEPER_SEED) * 1_000_000 + run);
    const root = join(temporaryFolder(tree.files), "condor_config");
    const expected = theirs(prefix, root, tree);
    expect(ours(root, tree), `run ${run}: ${JSON.stringify(tree, undefined, 1)}`).toEqual(expected);
    if (expected === "refused") refused++;
  }
  // Both outcomes must really have been compared.
  expect(refused / Number(POOLKEEPER_RUNS)).toSatisfy((share) => share > 0.05 && share < 0.6);
});
