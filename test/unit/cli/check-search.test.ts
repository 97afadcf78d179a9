import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test, vi } from "vitest";
import { filesToCheck } from "../../../server/src/cli/check/files";
import { complain } from "../../../server/src/cli/output";
import { temporaryFolder } from "../../support/temporary-folder";

vi.mock("../../../server/src/cli/output");
// Modes do not hold root back, so the refusal is made up.
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const denied = Object.assign(new Error("EACCES"), { errno: -13 });
  function readdirSync(folder, options) {
    if (folder.endsWith("private")) throw denied;
    return fs.readdirSync(folder, options);
  }
  return { ...fs, readdirSync };
});

test("the search passes over secrets, and tells of a folder that it may not list", () => {
  const text = "use ROLE : Submit\n";
  const folder = temporaryFolder({ condor_config: text, "private/a": text, "tokens.d/a": text });
  expect(filesToCheck([folder]).map(({ name }) => basename(name))).toEqual(["condor_config"]);
  expect(complain).toHaveBeenCalledWith(expect.stringContaining("private: permission denied."));
});

test("a link to a folder is not taken for a file", () => {
  const folder = temporaryFolder({ "condor/config.d/a": "" });
  symlinkSync("..", join(folder, "condor/config.d/up"));
  expect(filesToCheck([folder]).map(({ name }) => basename(name))).toEqual(["a"]);
});
