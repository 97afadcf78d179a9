import { expect, test } from "vitest";
import { Configuration } from "../../../server/src/config/configuration";
import { complete } from "../../../server/src/editor/completion";
import { cursorIn, unmark } from "../../support/marks";

const offered = (marked) =>
  complete(new Configuration({ path: "file", text: unmark(marked) }), cursorIn(marked)).map(({ label }) => label);

test.each([
  ["A = 1\nNEGOTIATOR_INT‸", "NEGOTIATOR_INTERVAL", "KeyboardIdle"],
  ["SCHEDD.MAX‸ = 1", "MAX_JOBS_RUNNING", "KeyboardIdle"],
  ["START = ‸", "KeyboardIdle", "NEGOTIATOR_INTERVAL"],
  ["START = true && \\\n  Key‸", "KeyboardIdle", "NEGOTIATOR_INTERVAL"],
  ["START = TARGET.‸", "RequestMemory", "KeyboardIdle"],
  ["START = my.Key‸", "KeyboardIdle", "RequestMemory"],
  ["SYSTEM_PERIODIC_HOLD = Job‸", "JobStatus", "KeyboardIdle"],
  ["OURS = 1\nSTART = $(O‸)", "OURS", "KeyboardIdle"],
])("%j offers %s and not %s", (marked, wanted, unwanted) => {
  expect(offered(marked)).toContain(wanted);
  expect(offered(marked)).not.toContain(unwanted);
});

test.each(["# STA‸", 'START = Owner == "a‸', "CONDOR_ADMIN = ro‸"])("%j offers nothing", (marked) => {
  expect(offered(marked)).toEqual([]);
});
