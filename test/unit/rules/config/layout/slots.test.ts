import { describe, expect, test } from "vitest";
import { expectFindings } from "../check";

const ONE = "NUM_SLOTS_TYPE_1 = 1\n";

describe("slot-type-syntax", () => {
  test.each([
    "SLOT_TYPE_1 = «4»",
    "SLOT_TYPE_1 = 25% # was 4",
    "SLOT_TYPE_1 = «150%»",
    "SLOT_TYPE_1 = cpus=1, «memory=»",
    "SLOT_TYPE_1 = «cpus=1/0»",
    "SLOT_TYPE_1 = «cpus=8-1», disk=auto",
    "SLOT_TYPE_1 = «cpus=1 memory=512», disk=10%",
    "SLOT_TYPE_1 = «cpus:2»",
    "SLOT_TYPE_1 = c=1 r=25% 1/4",
    "SLOT_TYPE_1 = cpus = 2, memory = 4 GB, minimal",
    "SLOT_TYPE_1 = cpus=$(DETECTED_CPUS), $(REST)",
    "SLOT_TYPE_1 @=end\n  cpus = 2\n  GPUs = 1 : Capability >= 8.0\n@end",
  ])("%s", (text) => {
    expectFindings("slot-type-syntax", `${text}\n${ONE}`);
  });

  test.each([
    ["24.0.0", ONE, "error"],
    ["24.0.0", "NUM_SLOTS_TYPE_1 = 0\n", "warning"],
    ["25.0.0", ONE, "warning"],
    ["25.0.0", `${ONE}SLOT_CONFIG_FAILURE_MODE = abort\n`, "error"],
    ["25.0.0", `${ONE}ENABLE_STARTD_DAEMON_AD = false\n`, "error"],
  ])("is an error only where the startd exits: %s with %j", (release, rest, severity) => {
    expect(expectFindings("slot-type-syntax", `SLOT_TYPE_1 = «4»\n${rest}`, { release })).toMatchObject([{ severity }]);
  });
});

describe("unknown-slot-resource", () => {
  test.each([
    "SLOT_TYPE_1 = «cores»=2, «gpu»=1, «dsik»=5%",
    "SLOT_TYPE_1 = cpu=1, mem=10%, v=1%, d=1%, gpus=1",
    "MACHINE_RESOURCE_Cores = 4\nSLOT_TYPE_1 = cores=1",
    "MACHINE_RESOURCE_INVENTORY_Tapes = /bin/tapes\nSLOT_TYPE_1 = tapes=1, «tapez»=1",
    "SLOT_TYPE_1 = licences=1",
    { condor_config: "SLOT_TYPE_1 = «licences»=1, fpgas=0, tapes=50%\n" },
  ])("%j", (example) => {
    expectFindings("unknown-slot-resource", example);
  });

  test("fixes a slip in the macro where it was typed", () => {
    const found = expectFindings("unknown-slot-resource", "SHAPE = «memry»=10%\nSLOT_TYPE_1 = cpus=1, $(SHAPE)\n");
    expect(found).toMatchObject([{ fix: { text: "memory" } }]);
  });
});

describe("slots-exceed-machine", () => {
  const two = (first, second) => `SLOT_TYPE_1 = ${first}\nSLOT_TYPE_2 = ${second}\n${ONE}NUM_SLOTS_TYPE_2 = 2\n`;

  test.each([
    two("1/2", "«1/3»"),
    two("1/3", "1/3"),
    two("cpus=100%", "«c=1»"),
    two("cpus=100%", "memory=10%"),
    two("ram=60%", "«mem=25%»"),
    two("cpus=64", "cpus=64"),
    `${two("cpus=4", "«cpus=3»")}NUM_CPUS = 8\n`,
    `${two("tapes=1", "«tapes=1»")}MACHINE_RESOURCE_Tapes = 2\n`,
    `${two("100%", "50%")}SLOT_TYPE_2_BACKFILL = true\n`,
    `${two("disk=100%", "disk=100%")}SLOT2_EXECUTE = /second\n`,
    "SLOT_TYPE_1 = 75%\nNUM_SLOTS_TYPE_1 = $(DETECTED_CPUS)\n",
  ])("%j", (text) => {
    expectFindings("slots-exceed-machine", text);
  });

  test("judges amounts against an example machine", () => {
    const machine = { DETECTED_MEMORY: "8192" };
    const [{ message }] = expectFindings("slots-exceed-machine", two("memory=50%", "«memory=3GB»"), { machine });
    expect(message).toContain("10240");
  });
});

test.each([
  { condor_config: "«SLOT_TYPE_1» = 25%\n" },
  { condor_config: "SLOT_TYPE_1 = 25%\nNUM_SLOTS_TYPE_1 = 0\n" },
  { condor_config: "«NUM_SLOTS_TYPE_1» = 2\n" },
  { condor_config: `${ONE}SLOT_TYPE_1_PARTITIONABLE = true\n` },
  { condor_config: "SLOT_TYPE_11 = 25%\n«NUM_SLOTS_TYPE_11» = 1\n" },
  "SLOT_TYPE_1 = 25%\n",
  `SLOT_TYPE_1 = 25%\n«SLOT_TYPE_2» = 25%\n${ONE}`,
])("slot-type-count: %j", (example) => {
  expectFindings("slot-type-count", example);
});

describe("keyboard-idle-on-new-slot", () => {
  const check = (text, release = "23.9.6") =>
    expectFindings("keyboard-idle-on-new-slot", { condor_config: text }, { release });
  const SPLIT = "use FEATURE : PartitionableSlot\n";

  test.each([
    "use POLICY : «Desktop»",
    `${SPLIT}use POLICY : «Desktop»`,
    "«START» = KeyboardIdle > 15 * 60 && LoadAvg < 0.3",
    "use POLICY : Desktop\n«START» = ($(START)) && TARGET.RequestCpus < 4",
    `${SPLIT}«SLOT_TYPE_1_START» = KeyboardIdle > 900`,
    "NUM_SLOTS_TYPE_1 = 0\nuse POLICY : «Desktop»",
    "use POLICY : Desktop\nSTART = (DynamicSlot =?= true && KeyboardIdle == -1) || ($(START))",
    'START = KeyboardIdle > 900 || SlotType == "Dynamic"',
    'START = KeyboardIdle > 900 || TARGET.Owner == "ann"',
    "START = KeyboardIdle > 900 && false",
    "START = KeyboardIdle > 900 &&",
    "use FEATURE : StaticSlots\nuse POLICY : Desktop",
    "SLOT_TYPE_0_PARTITIONABLE = false\nuse POLICY : Desktop",
    `${SPLIT}use POLICY : Desktop\nSLOT_TYPE_1_START = true`,
    "use POLICY : Desktop\nSLOT1_START = true",
    `${SPLIT}use POLICY : Desktop\ninclude command : /bin/policy`,
  ])("%j", (text) => {
    check(text);
  });

  test.each([
    ["8.8.17", false],
    ["9.0.17", true],
    ["23.0.28", true],
    ["23.10.18", true],
    ["23.10.19", false],
    ["24.0.1", true],
    ["24.0.2", false],
    ["24.1.1", true],
    ["24.2.1", false],
  ])("%s has the fault: %s", (release, hasFault) => {
    check(`${SPLIT}use POLICY : ${hasFault ? "«Desktop»" : "Desktop"}`, release);
  });

  test("slots are static by default before 23.0", () => {
    expect(check("use POLICY : Desktop", "10.0.9")).toEqual([]);
  });

  test("the line that it advises is the cure", () => {
    const [{ message }] = check("use POLICY : «Desktop»");
    expect(check(`use POLICY : Desktop\n${message.slice(message.indexOf("START ="))}`)).toEqual([]);
  });
});
