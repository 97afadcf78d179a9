import { expect, test } from "vitest";
import { NEWEST, OLDEST, release } from "../../../server/src/catalog/release";
import { findTemplate } from "../../../server/src/catalog/templates";

test("a template is found in any case, with its statements and its link", () => {
  expect(findTemplate("role", "EXECUTE", NEWEST)).toMatchObject({
    category: "ROLE",
    name: "Execute",
    text: expect.stringMatching(/^DAEMON_LIST.*STARTD/),
    manual: expect.stringMatching(/#ROLE:EXECUTE$/),
  });
});

test("templates come, change and go", () => {
  expect(findTemplate("FEATURE", "StaticSlots", OLDEST)).toBeUndefined();
  expect(findTemplate("FEATURE", "GPUs", OLDEST)?.text).not.toBe(findTemplate("FEATURE", "GPUs", NEWEST)?.text);
  expect(findTemplate("FEATURE", "VMWARE", OLDEST)?.removed).toBe(release(9, 12));
  expect(findTemplate("FEATURE", "VMWARE", NEWEST)).toBeUndefined();
});
