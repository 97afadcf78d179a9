import { join } from "node:path";
import { expect, test } from "vitest";
import { slurmSchema } from "../../server/src/pools/settings/slurm";
import { pilotSubmitText } from "../../server/src/provision/slurm/pilot-submit";
import { capture } from "../setup/command.mjs";
import { ensureOldTools, ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const env = { CONDOR_CONFIG: "ONLY_ENV", _CONDOR_ARCH: "X86_64", _CONDOR_OPSYS: "LINUX" };
const ENTRY = { name: "guest", account: "pilot", partition: "guest", caps: { pilots: 4, cores: 16 } };
const SETTINGS = slurmSchema.parse({ ...ENTRY, features: { big: "Mips > 9" }, rackAttribute: "Rack" });
const PILOTS = [
  { cores: 4, memoryMiB: 2048, gpus: 1, features: ["big"], rack: "$ENV(HOME), 1", gang: { job: "7", size: 2 } },
  { cores: 1, memoryMiB: 512, gpus: 0, features: [] },
];

test.each([
  ["10.1.0", ensureOldTools],
  ["25.7.2", ensureReferenceTools],
])("condor_submit %s makes unlike pilots of one file, with no warning", async (_version, ensureTools) => {
  const cwd = temporaryFolder({ "pilot.sub": pilotSubmitText(SETTINGS, PILOTS) });
  const program = join(await ensureTools(), "bin/condor_submit");
  const { status, stdout, stderr } = await capture(program, ["-dry-run", "-", "pilot.sub"], { cwd, env });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const valuesOf = (name) => [...stdout.matchAll(new RegExp(`^${name}=(.*)`, "gim"))].map(([, value]) => value);
  expect(valuesOf("RequestCpus")).toEqual(["4", "1"]);
  expect(valuesOf("RequestMemory")).toEqual(["2048", "512"]);
  expect(valuesOf("PilotRack")).toEqual(['"$ENV(HOME), 1"', "undefined"]);
  expect(valuesOf("Requirements").map((text) => text.includes("Mips > 9"))).toEqual([true, false]);
});
