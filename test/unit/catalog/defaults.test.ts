import { expect, test } from "vitest";
import { defaultOf, namesWithDefaults } from "../../../server/src/catalog/defaults";
import { NEWEST, OLDEST, release } from "../../../server/src/catalog/release";

test("a default is raw, and belongs to the exact name", () => {
  expect(defaultOf("master", NEWEST)).toBe("$(SBIN)/condor_master");
  expect(defaultOf("SCHEDD.IsSchedd", NEWEST)).toBe("true");
  expect(defaultOf("IsSchedd", NEWEST)).toBe("false");
  expect(defaultOf("SCHEDD.MASTER", NEWEST)).toBeUndefined();
  expect(defaultOf("MASTER_ENVIRONMENT", NEWEST)).toBe("");
});

test("defaults follow the release", () => {
  expect(defaultOf("RELEASE_DIR", release(8, 8, 13))).toBe("/usr");
  expect(defaultOf("RELEASE_DIR", release(8, 8, 12))).not.toBe("/usr");
  expect(namesWithDefaults(OLDEST)).toContain("KeyboardBusy");
  expect(namesWithDefaults(NEWEST)).not.toContain("KeyboardBusy");
  expect(defaultOf("CONDOR_VERSION", release(24, 0, 3))).toBe("24.0.3");
});
