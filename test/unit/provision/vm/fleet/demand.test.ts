import { expect, test } from "vitest";
import { NEWEST } from "../../../../../server/src/catalog/release";
import { Evaluator } from "../../../../../server/src/classad/evaluator";
import { EVERYONE } from "../../../../../server/src/provision/vm/demand/flocking";
import { newSlot } from "../../../../../server/src/provision/vm/demand/new-slot";
import { amongOffered } from "../../../../../server/src/provision/vm/demand/waiting";
import { systemHost } from "../../../../../server/src/tools/system-host";
import { adOf, settingsOf } from "./world";

const JOB = { User: '"alice@ap.test"', JobCount: 10, JobIds: '"7.0 ... 7.9"', RequestCpus: 1, RequestMemory: 100 };

function waiting(jobs, offered = { alice: 99 }, settings = {}) {
  const kinds = jobs.map((job) => ({ ad: adOf({ ...JOB, Requirements: true, ...job }), passedOver: false }));
  const flocker = { schedd: "ap", offered: new Map(Object.entries(offered)) };
  return amongOffered(kinds, flocker, newSlot(settingsOf(settings)), new Evaluator(systemHost(NEWEST)));
}

test("a job takes what a partitionable slot would give it", () => {
  const sizes = waiting([{}, { RequestMemory: "TARGET.Memory", RequestCpus: "1 + 1" }]);
  expect(sizes).toMatchObject([
    { example: "7.0", count: 10, cores: 1, memoryMiB: 128 },
    { cores: 2, memoryMiB: 7744 },
  ]);
});

test.each([
  [/only 4 cores and 7744 MiB/, { RequestMemory: 8192 }],
  [/requirement TARGET.OpSys == "WINDOWS"/, { Requirements: 'TARGET.Cpus > 0 && TARGET.OpSys == "WINDOWS"' }],
  [/would refuse.*RequestGPUs/, { RequestGPUs: 1 }],
])("a job that no guest could run is explained: %s", (obstacle, job) => {
  expect(waiting([job])[0].obstacle).toMatch(obstacle);
});

test("a job that needs something of the image is told of the setting, which lets it call for a guest", () => {
  const job = {
    Least: 1.5,
    Requirements: '(TARGET.OpSysAndVer == "Debian13" || HasSingularity) && TARGET.Level > Least',
  };
  const obstacle = (advertises) => waiting([job], undefined, { advertises })[0].obstacle;
  expect(obstacle(undefined)).toMatch(/gives guests OpSysAndVer.* HasSingularity, say so in the fleet's "advertises"/);
  expect(obstacle({ HasSingularity: true })).toMatch(/gives guests Level, say/);
  expect(obstacle({ OpSysAndVer: "Debian13", Level: -1 })).toBe(
    "No guest would meet the requirement TARGET.Level > Least.",
  );
  expect(obstacle({ OpSysAndVer: "Debian13", Level: 2 })).toBeUndefined();
});

test("only as many count as the schedd offers for each submitter", () => {
  const jobs = [{}, { User: '"bob@ap.test"' }, { AccountingGroup: '"Physics.alice"' }];
  const counts = (offered) => waiting(jobs, offered).map(({ submitter, count }) => `${submitter} ${count}`);
  expect(counts({ alice: 3, "physics.alice": 99 })).toEqual(["alice 3", "Physics.alice 10"]);
  expect(counts({ [EVERYONE]: 15 })).toEqual(["alice 10", "bob 5"]);
});

test("where not all are offered, those that ask to flock are the ones", () => {
  expect(waiting([{}, { FlockTo: '"vms.test"', RequestCpus: 2 }], { alice: 10 })).toMatchObject([{ cores: 2 }]);
});
