import { expect, test } from "vitest";
import { analysis, partitionable } from "./pool";

const advice = (...ads) => analysis(...ads).suggestions.map(({ text }) => text);
const wanting = (megabytes) => `RequestMemory = ${megabytes}; Requirements = TARGET.Memory >= RequestMemory`;

test("the largest round request that matches", () => {
  const slots = [partitionable(64_200, 64_200), partitionable(63_900, 63_900), partitionable(8000, 8000)];
  expect(advice(wanting(70_000), ...slots)).toEqual(["request_memory of 62 GB or less matches 2 slots"]);
});

test("what would match later, and what would now", () => {
  expect(advice(wanting(70_000), partitionable(2048, 65_536))).toEqual([
    "request_memory of 64 GB or less matches 1 slot once running jobs leave",
    "request_memory of 2 GB or less matches 1 slot",
  ]);
});

test("the commonest value in place of one that no slot has", () => {
  const slots = ['OpSys = "WINDOWS"', 'OpSys = "LINUX"', 'OpSys = "LINUX"'];
  expect(advice('Requirements = TARGET.OpSys == "LINUS"', ...slots)[0]).toBe(
    'TARGET.OpSys == "LINUX" in place of TARGET.OpSys == "LINUS" matches 2 slots',
  );
});

test.each([
  ["Requirements = TARGET.Cpus > 64", "Cpus = 32", "TARGET.Cpus > 31 in place of TARGET.Cpus > 64 matches 1 slot"],
  ["Requirements = TARGET.HasMagic", "", "leaving out TARGET.HasMagic matches 1 slot"],
  ["RequestCpus = 8; Requirements = TARGET.Cpus >= RequestCpus", "Cpus = 1", "request_cpus of 1 matches 1 slot"],
  [
    'FileSystemDomain = "a"; Requirements = TARGET.FileSystemDomain == MY.FileSystemDomain',
    'FileSystemDomain = "b"; HasFileTransfer = true',
    "should_transfer_files = YES matches 1 slot",
  ],
  ["Requirements = true", "Start = TARGET.IsJupyter =?= true", "+IsJupyter = true matches 1 slot"],
  ["Hours = 9; Requirements = true", "Start = Idle || TARGET.Hours < 4", "+Hours = 3 or less matches 1 slot"],
  [
    `${wanting(9000)} && TARGET.HasMagic`,
    partitionable(4096, 4096),
    "request_memory of 4 GB or less, with leaving out TARGET.HasMagic, matches 1 slot",
  ],
])("%s against %s", (job, slot, text) => {
  expect(advice(job, slot)).toEqual([text]);
});

test("the machine whose name is nearest to the one that was typed", () => {
  const slots = [1, 2, 3, 4, 5].map((n) => `Machine = "node${n}.example.org"`);
  expect(advice('Requirements = TARGET.Machine == "node5"', ...slots)[0]).toContain("node5.example.org");
});

test("no second change where the first is enough", () => {
  const slots = [partitionable(4096, 4096), `${partitionable(4096, 4096)}; Start = TARGET.IsJupyter`];
  expect(advice(wanting(9000), ...slots)).toEqual(["request_memory of 4 GB or less matches 1 slot"]);
});

test("passes over a nearer slot that would refuse the job anyway", () => {
  const slots = [`${partitionable(8192, 8192)}; Start = false`, partitionable(4096, 4096)];
  expect(advice(wanting(9000), ...slots)).toEqual(["request_memory of 4 GB or less matches 1 slot"]);
});

test.each([
  ["it can start now", wanting(1), partitionable(1, 1)],
  ["only a smaller measured size would do", "DiskUsage = 900; Requirements = true", "Start = TARGET.DiskUsage < 100"],
  ["only another owner would do", 'Owner = "ann"; Requirements = true', 'Start = TARGET.Owner == "bob"'],
  ["the slot's reason is its own", "Requirements = true", "Idle = 0; Start = Idle > 60"],
])("none if %s", (_, job, slot) => {
  expect(advice(job, slot)).toEqual([]);
});
