import { expect, test } from "vitest";
import { readAds } from "../../../../server/src/classad/ad-reader";
import { slurmSchema } from "../../../../server/src/pools/settings/slurm";
import { isPilotNode, pilotEnding, toPilot } from "../../../../server/src/provision/slurm/pilot-job";
import { pilotSubmitText } from "../../../../server/src/provision/slurm/pilot-submit";
import common from "../../../../server/src/recipes/slurm/scripts/common.sh";

const ENTRY = { name: "guest", account: "pilot", partition: "guest", caps: { pilots: 4, cores: 16 } };
const SMALL = { cores: 1, memoryMiB: 512, gpus: 0, features: [] };
const GANG = { ...SMALL, gang: { job: "7", size: 2 } };

const settings = (changes = {}) => slurmSchema.parse({ ...ENTRY, ...changes });
const ad = (text) => readAds(`[ClusterId = 12; ProcId = 3; ${text}]`)[0];
const valuesOf = (key, text) =>
  [...text.matchAll(new RegExp(`^pilot_${key}_\\d+ = (.*)`, "gm"))].map(([, value]) => value);

test("a pilot waits longer than the controller, and one of a gang longer still", () => {
  const limits = (changes) => valuesOf("arguments", pilotSubmitText(settings(changes), [SMALL, GANG]));
  expect(limits({})).toEqual(["900 86400 259200", "2400 86400 259200"]);
  expect(limits({ makeRoom: { withinHours: 1 } })).toEqual(["900 86400 259200", "6300 86400 259200"]);
});

test("features and requirements are demanded, a rack only at first, and none passes to the next pilot", () => {
  const site = settings({ requirements: "A || B", features: { big: "Memory > 9" }, rackAttribute: "Rack" });
  const text = pilotSubmitText(site, [{ ...GANG, features: ["big"], rack: "r1" }, SMALL]);
  expect(valuesOf("requirements", text)).toEqual([
    'MY.NumJobStarts == 0 && (A || B) && (Memory > 9) && (string(TARGET.Rack) =?= "r1" || time() - MY.QDate >= 120)',
    "MY.NumJobStarts == 0 && (A || B)",
  ]);
  expect(valuesOf("PilotGangJob", text)).toEqual(['"7"', "undefined"]);
});

test("a rack's name stays text", () => {
  const requests = ['$ENV(HOME)"', "r\nqueue 9", "$$(Name)"].map((rack) => ({ ...SMALL, rack }));
  const text = pilotSubmitText(settings({ rackAttribute: "Rack" }), requests);
  expect(text.match(/^queue.*/gm)).toEqual(["queue 3"]);
  expect(text).not.toContain("(Name)");
  expect(text).not.toContain("$ENV");
});

test.for([
  ["JobStatus = 1; NumJobStarts = 0", "queued"],
  ["JobStatus = 1; NumJobStarts = 1", "leaving"],
  ["JobStatus = 2", "running"],
  ["JobStatus = 3", "leaving"],
  ["JobStatus = 5", "held"],
])("a pilot with %s is %s", ([text, state]) => {
  expect(toPilot(settings(), ad(text))).toMatchObject({ id: "12.3", node: "guest-12x3", state });
});

test("only a name of the pilots' form is a pilot's", () => {
  const names = ["guest-12x3", "guest-placeholder1", "guest2-1x0", "guest-1x0,other", "guest-1x0\n", "aguest-1x0"];
  expect(names.filter((name) => isPilotNode(settings(), name))).toEqual(["guest-12x3"]);
});

test.for([
  ["JobStatus = 4; ExitCode = 0", "clean"],
  ["JobStatus = 4; ExitCode = 127", "failed"],
  ["JobStatus = 4; NumJobStarts = 1; ExitBySignal = true", "killed"],
  ["JobStatus = 3; NumJobStarts = 1", "killed"],
  ["JobStatus = 3; NumJobStarts = 1; ChirpPilotStatus = 75", "evicted"],
  ["JobStatus = 3; NumJobStarts = 1; ExitBySignal = false; ExitCode = 75", "evicted"],
  ["JobStatus = 3; NumJobStarts = 0", "withdrawn"],
])("a pilot that ended with %s counts as %s", ([text, kind]) => {
  expect(pilotEnding(ad(text)).kind).toBe(kind);
});

test("every status that the scripts exit with has words of its own", () => {
  const statuses = [...common.matchAll(/\b[A-Z_]+=(\d+)/g)].map(([, status]) => status);
  expect(statuses.length).toBeGreaterThan(10);
  for (const status of statuses)
    expect(pilotEnding(ad(`JobStatus = 4; ExitCode = ${status}`)).cause).not.toContain("status");
});
