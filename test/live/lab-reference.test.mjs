import { join } from "node:path";
import { expect, test } from "vitest";
import { output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";

test("the reference tools run, and are the release that the parsers follow", async (context) => {
  const prefix = await orSkip(context, ensureReferenceTools());
  const env = { CONDOR_CONFIG: "ONLY_ENV" };
  expect(await output(join(prefix, "bin/condor_version"), [], { env })).toContain("$CondorVersion: 25.7.2 ");
});
