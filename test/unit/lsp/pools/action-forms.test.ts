import { expect, test } from "vitest";
import { formOf, readAnswer } from "../../../../server/src/lsp/pools/action-forms";
import { jobActions } from "../../../../server/src/pools/actions/offers";

const keysOf = (action) => formOf(action).questions.map(({ key }) => key);

test("the editor asks, in order, for the inputs that have a prompt", () => {
  expect(keysOf("drain")).toEqual(["speed", "resume", "reason"]);
  expect(keysOf("release")).toEqual([]);
});

test("daemons that are off are not listed, so a master is chosen", () => {
  expect([formOf("on").noun, formOf("off").noun]).toEqual(["master", "daemon"]);
});

test("a suspended job is not offered for vacating, which the schedd refuses", () => {
  expect(jobActions("running")).toContain("vacate");
  expect(jobActions("suspended")).toEqual(["hold", "edit", "priority", "remove"]);
});

test.each([
  ["hold", "reason", "", undefined],
  ["priority", "priority", " -5 ", -5],
  ["priorityFactor", "factor", "1e3", 1000],
  ["edit", "attribute", " RequestMemory ", "RequestMemory"],
])("%s reads its %s from %j", async (action, key, text, value) => {
  expect(await readAnswer(action, key, text)).toEqual({ value });
});

test.each([
  ["priority", "priority", "", "error"],
  ["priority", "priority", "12.0", "error"],
  ["priority", "priority", "2147483648", "error"],
  ["priorityFactor", "factor", "0.5", "error"],
  ["priorityFactor", "factor", "1e999", "error"],
  ["edit", "attribute", "Request Memory", "error"],
  ["edit", "value", "1 +", "error"],
  ["edit", "value", "RequestMemroy * 2", "warning"],
])("%s remarks on the %s %j", async (action, key, text, severity) => {
  expect((await readAnswer(action, key, text)).remark).toMatchObject({ severity });
});
