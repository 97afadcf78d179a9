// A rule that says "error" claims that HTCondor refuses the file or that a daemon dies of it. This holds it to that.
import { expect, test } from "vitest";
import { Configuration } from "../../server/src/config/configuration.ts";
import { checkConfiguration } from "../../server/src/rules/config/index.ts";
import { startLab } from "../lab/index.mjs";

test.each([
  ["expression-syntax", "START = KeyboardIdle > 900 and LoadAvg < 0.3", /startd/i],
  ["config-syntax", "START true", /Configuration Error/],
])("%s: a pool does not start with %s", async (code, line, complaint) => {
  const findings = checkConfiguration(new Configuration({ path: "file", text: `${line}\n` }));
  expect(findings).toMatchObject([{ code, severity: "error" }]);
  await expect(startLab("pool", { config: [line], jobs: false })).rejects.toThrow(complaint);
});
