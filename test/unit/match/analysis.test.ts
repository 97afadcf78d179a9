import { expect, test } from "vitest";
import { analysis, partitionable } from "./pool";

const MEMORY_JOB = "RequestMemory = 8000; Requirements = TARGET.Memory >= RequestMemory";

test("counts each clause alone and with those before it, through parentheses and the job's own attributes", () => {
  const job = "Ours = TARGET.A && TARGET.B; Requirements = (Ours) && TARGET.C";
  const { clauses, matching } = analysis(job, "A = true; B = true; C = true", "A = false; B = true; C = 0", 'C = "x"');
  expect(matching).toBe(1);
  expect(clauses).toMatchObject([
    { text: "TARGET.A", matching: 1, cumulative: 1, undefined: 1, error: 0 },
    { text: "TARGET.B", matching: 2, cumulative: 1, undefined: 1, error: 0 },
    { text: "TARGET.C", matching: 1, cumulative: 1, undefined: 0, error: 1 },
  ]);
});

test.each([
  ["TARGET.Gpus > 0", ["Gpus"]],
  ["TARGET.Memory >= ifThenElse(MemoryUsage =!= undefined, MemoryUsage, 1)", ["Memory"]],
  ["(TARGET.New ?: TARGET.Old) > 1", ["New", "Old"]],
  ["TARGET.Derived > 1", ["Base"]],
])("%s is undefined for want of %j", (clause, names) => {
  const [{ missing }] = analysis(`Requirements = ${clause}`, "Derived = Base * 2").clauses;
  expect(missing).toEqual(names.map((attribute) => ({ attribute, slots: 1 })));
});

test("names the clauses of START by which slots refuse, the commonest first", () => {
  const desktop = 'Idle = 5; Start = Idle > 60 && TARGET.Project == "optics"';
  expect(analysis("Requirements = true", desktop, desktop.replace("5", "99"), "Start = false", "").refusals).toEqual([
    {
      ...{ attribute: "START", text: 'TARGET.Project == "optics"', slots: 2, names: ["s0", "s1"] },
      ...{ undefined: 2, missing: [{ attribute: "Project", slots: 2 }] },
    },
    { attribute: "START", text: "Idle > 60", slots: 1, names: ["s0"], undefined: 0, missing: [] },
    { attribute: "START", text: "false", slots: 1, names: ["s2"], undefined: 0, missing: [] },
  ]);
});

test("tells slots that fit now from those that would once their jobs leave", () => {
  const slots = [partitionable(9000, 9000), partitionable(100, 9000), partitionable(100, 4000)];
  const others = ['Memory = 9000; RemoteUser = "bob"', "Memory = 9000; DynamicSlot = true"];
  expect(analysis(MEMORY_JOB, ...slots, ...others)).toMatchObject({
    slots: 4,
    rejectedByJob: 1,
    fitsNow: 1,
    fitsLater: 2,
  });
});

test("a cycle is an error for that slot alone", () => {
  expect(analysis("Requirements = true", "Start = Start", "")).toMatchObject({ rejectedBySlot: 1, matching: 1 });
});

test("refuses a pattern that backtracks for ever, naming the slot", () => {
  const job = 'Requirements = regexp("(a+)+$", TARGET.Label)';
  expect(() => analysis(job, 'Label = "a"', `Label = "${"a".repeat(50)}!"`)).toThrow(/with s1\. This takes too long/);
});
