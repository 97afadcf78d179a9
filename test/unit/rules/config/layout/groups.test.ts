import { expect, test } from "vitest";
import { expectFindings } from "../check";

const [STATIC, DYNAMIC] = ["GROUP_QUOTA_", "GROUP_QUOTA_DYNAMIC_"];
const TREE = "GROUP_NAMES = a, b, a.x, a.y\n";

test.each([
  `${TREE}${DYNAMIC}a = 60`,
  `${TREE}${DYNAMIC}a = 0.5\n${DYNAMIC}b = 0.5\n${DYNAMIC}a.x = 0.9\n${DYNAMIC}a.y = 0.1`,
  `${TREE}${DYNAMIC}a = 0.5\n${DYNAMIC}a.x = 0.9\n«${DYNAMIC}A.y» = 1.0 / 4`,
  `${TREE}${DYNAMIC}a = 0.9\n${DYNAMIC}b = 0.9\n${STATIC}b = 10`,
  `${TREE}${DYNAMIC}a = 0.9\n${DYNAMIC}b = $(ELSEWHERE)`,
  `${TREE}${DYNAMIC}a = 0.9\n${DYNAMIC}unlisted = 0.9`,
  `${DYNAMIC}a = 0.9\n«${DYNAMIC}b» = 0.9`,
  `${TREE}${STATIC}a = 10\n${STATIC}a.x = 8\n«${STATIC}a.y» = 8`,
  `${TREE}${STATIC}a = 10\n${STATIC}a.x = 18\nNEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = true`,
])("group-quotas: %j", (text) => {
  expectFindings("group-quotas", text);
});

test.each([
  ["", "information", "that group has. Lower"],
  ["NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false", "warning", "scales them all down"],
])("with %j, static quotas over their parent's are reported as %s", (line, severity, words) => {
  const found = expectFindings("group-quotas", `${TREE}${STATIC}a = 10\n«${STATIC}a.x» = 18\n${line}`);
  expect(found).toMatchObject([{ severity, message: expect.stringContaining(words) }]);
});

test.each(["GROUP_NAMES = a, A.x, «b.x»", "GROUP_NAMES = $(GROUP_NAMES), b.x"])("missing-parent-group: %s", (text) => {
  expectFindings("missing-parent-group", text);
});
